import type { Settings } from '@mien/client';
import type { Profile } from '../../model/profile.js';
import { Choice } from '../../ui/controls.js';

export function presetChoice(profile: Profile): { element: HTMLElement; show(settings: Settings): void } {
  const choice = new Choice((preset) => profile.change({ preset }));
  let shown: Settings | undefined;
  const show = (settings: Settings): void => {
    if (settings === shown) return;
    shown = settings;
    const options = settings.presets.map((name) => ({ id: name, label: name }));
    // A preset can be replaced but not taken away, short of a reset.
    choice.show(settings.preset ? options : [{ id: '', label: 'None chosen' }, ...options], settings.preset);
  };
  return { element: choice.element, show };
}
