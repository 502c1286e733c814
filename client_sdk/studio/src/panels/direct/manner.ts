import { Profile } from '../../model/profile.js';
import type { Studio } from '../../studio.js';
import { field } from '../../ui/controls.js';
import type { Section } from '../../ui/panel.js';
import { presetChoice } from '../tuning/presets.js';
import { choiceEditor } from '../tuning/editors.js';

const EYE_CONTACT = 'attention.eyeContact';

/** The two settings that change a character most, out of the many under Tuning. */
export function mannerSection({ session }: Studio): Section {
  const profile = new Profile(session, () => session.selected.value);
  const presets = presetChoice(profile);
  const eyeContact = choiceEditor((value) => profile.set(EYE_CONTACT, value));
  const refresh = (): void => {
    const settings = profile.read();
    const setting = settings?.settings.find(({ path }) => path === EYE_CONTACT);
    if (settings) presets.show(settings);
    if (setting) eyeContact.show(setting);
  };
  return {
    title: 'Manner',
    content: [field('Personality', presets.element), field('Eye contact', eyeContact.controls[0])],
    refresh,
  };
}
