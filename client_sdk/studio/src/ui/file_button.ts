import { openFiles } from '../actions/files.js';
import type { Studio } from '../studio.js';
import { button, row } from './controls.js';
import { el } from './dom.js';

export function fileButton(studio: Studio, label: string): HTMLElement {
  const input = el('input', { type: 'file', multiple: true, hidden: true });
  input.addEventListener('change', () => {
    void openFiles(studio, [...(input.files ?? [])]);
    // Otherwise the same file, once mended, could not be picked again.
    input.value = '';
  });
  return row(
    button(label, () => input.click()),
    input,
  );
}
