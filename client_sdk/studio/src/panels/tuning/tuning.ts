import type { Setting, Settings } from '@mien/client';
import { Profile } from '../../model/profile.js';
import { words } from '../../model/words.js';
import type { Studio } from '../../studio.js';
import { Choice, button, field, hint, row } from '../../ui/controls.js';
import { el, setText } from '../../ui/dom.js';
import type { Section } from '../../ui/panel.js';
import { presetChoice } from './presets.js';
import { settingsTree } from './tree.js';

/** A search with more results leaves their groups closed. */
const MOST_UNFOLDED = 40;

function matches({ path, doc }: Setting, query: string): boolean {
  const text = `${path} ${words(path)} ${doc}`.toLowerCase();
  return query.split(/\s+/).every((word) => text.includes(word));
}

/** Everything here comes from the server's declarations, so a new setting needs no code. */
export function tuningSection({ session }: Studio): Section {
  const scope = new Choice();
  const profile = new Profile(session, () => scope.value);
  const presets = presetChoice(profile);
  const search = el('input', { type: 'search', placeholder: 'Search settings', 'aria-label': 'Search settings' });
  const [tree, nothing] = [el('div', { class: 'tree' }), hint()];
  const show = settingsTree(profile, tree);
  let shown: { reply?: Settings; query?: string } = {};

  const refresh = (): void => {
    scope.show([{ id: '', label: 'The whole room' }, ...session.characters.map(({ id, name }) => ({ id, label: name }))]);
    const reply = profile.read();
    const query = search.value.trim().toLowerCase();
    if (!reply || (reply === shown.reply && query === shown.query)) return;
    shown = { reply, query };
    presets.show(reply);
    const settings = reply.settings.filter((setting) => !(scope.value && setting.roomOnly) && matches(setting, query));
    show(settings, query !== '' && settings.length <= MOST_UNFOLDED);
    setText(nothing, settings.length > 0 ? '' : 'No setting matches.');
  };
  const reset = button('Reset all', () => profile.change({ reset: true }));
  return {
    title: 'Profile',
    content: [field('For', scope.element), field('Preset', presets.element), row(search, reset), tree, nothing],
    refresh,
  };
}
