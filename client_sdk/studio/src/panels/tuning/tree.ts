import type { Setting } from '@mien/client';
import type { Profile } from '../../model/profile.js';
import { capitalized, words } from '../../model/words.js';
import { button, hint } from '../../ui/controls.js';
import { el, keyedList, setText, type ItemView } from '../../ui/dom.js';
import { editorFor, jsonOf } from './editors.js';

/** A setting, or a group of all the settings whose paths start with `id`. */
interface Branch {
  id: string;
  settings: Setting[];
  /** Whether groups should open by themselves, to show the results of a search. */
  unfold: boolean;
}

export function isChanged({ value, defaultValue }: Setting): boolean {
  return JSON.stringify(jsonOf(value)) !== JSON.stringify(jsonOf(defaultValue));
}

/** "gaze.commitS" in seconds is "Commit (s)". */
function labelOf(path: string, unit = ''): string {
  const name = words(path.slice(path.lastIndexOf('.') + 1));
  return capitalized(unit ? `${name.replace(/( (deg|m|mm|ms|hz|per|s\d?))+$/, '')} (${unit})` : name);
}

function settingRow(profile: Profile, first: Setting): ItemView<Branch> {
  const { path, unit, doc, defaultValue } = first;
  const editor = editorFor(first, (value) => profile.set(path, value));
  for (const control of editor.controls) control.ariaLabel = path;
  const reset = button('↺', () => profile.set(path, null), {
    class: 'plain',
    'aria-label': `Reset ${path}`,
    title: `Remove the override. The default is ${JSON.stringify(jsonOf(defaultValue))}.`,
  });
  const name = el('span', { title: path }, labelOf(path, unit));
  const element = el('div', { class: 'setting' }, name, reset, ...editor.controls, hint(doc));
  const update = ({ settings: [setting] }: Branch): void => {
    editor.show(setting);
    element.classList.toggle('changed', isChanged(setting));
  };
  return { element, update };
}

/** Its rows are made when it is first opened. */
function group(profile: Profile, path: string): ItemView<Branch> {
  const [count, body] = [el('span', { class: 'aside' }), el('div', { class: 'branch' })];
  const element = el('details', {}, el('summary', {}, labelOf(path), count), body);
  const show = settingsTree(profile, body, `${path}.`);
  let latest: Branch | undefined;
  const update = (branch: Branch): void => {
    if (branch.unfold !== (latest?.unfold ?? false)) element.open = branch.unfold;
    latest = branch;
    const changed = branch.settings.filter(isChanged).length;
    setText(count, `${changed ? `${changed} changed of ` : ''}${branch.settings.length}`);
    show(element.open || body.hasChildNodes() ? branch.settings : [], branch.unfold);
  };
  element.addEventListener('toggle', () => latest && update(latest));
  return { element, update };
}

/** Returns a function that shows settings in `parent`, grouped by the parts of their paths after `prefix`. */
export function settingsTree(
  profile: Profile,
  parent: HTMLElement,
  prefix = '',
): (settings: Setting[], unfold: boolean) => void {
  const show = keyedList<Branch>(parent, ({ id, settings: [first] }) =>
    first.path === id ? settingRow(profile, first) : group(profile, id),
  );
  return (settings, unfold) => {
    const branches = new Map<string, Branch>();
    for (const setting of settings) {
      const id = prefix + setting.path.slice(prefix.length).split('.')[0];
      if (!branches.has(id)) branches.set(id, { id, settings: [], unfold });
      branches.get(id)?.settings.push(setting);
    }
    show([...branches.values()]);
  };
}
