import type { Signal } from '../model/signal.js';
import { el, keyedList, setText, type Attributes, type Child } from './dom.js';

export function button(label: Child, onClick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const element = el('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', () => void onClick());
  return element;
}

export function row(...children: Child[]): HTMLElement {
  return el('div', { class: 'row' }, ...children);
}

export function hint(text = ''): HTMLElement {
  return el('p', { class: 'hint' }, text);
}

/** A control with its label in front. */
export function field(label: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = label;
  return el('label', { class: 'field' }, el('span', {}, label), control);
}

export function checkbox(label: string, signal: Signal<boolean>): HTMLElement {
  const box = el('input', { type: 'checkbox' });
  box.addEventListener('change', () => signal.set(box.checked));
  signal.watch((checked) => (box.checked = checked));
  return el('label', { class: 'check' }, box, label);
}

export function slider(min: number, max: number, value: number, onInput?: (value: number) => void): HTMLInputElement {
  const step = 10 ** Math.floor(Math.log10((max - min) / 50));
  const element = el('input', { type: 'range', min, max, step, value });
  element.addEventListener('input', () => onInput?.(element.valueAsNumber));
  return element;
}

/** A text box and a button. The box is emptied once `onSubmit` has resolved to something true. */
export function textForm(
  label: string,
  action: string,
  onSubmit: (text: string) => unknown,
  attributes: Attributes = {},
): HTMLFormElement {
  const box = el('input', { type: 'text', placeholder: label, 'aria-label': label, autocomplete: 'off', ...attributes });
  const form = el('form', { class: 'row' }, box, el('button', { type: 'submit' }, action));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const text = box.value;
    box.value = '';
    void Promise.resolve(onSubmit(text.trim())).then((done) => {
      if (!done) box.value ||= text;
    });
  });
  return form;
}

export interface Option {
  id: string;
  label: string;
}

/** A drop-down list whose options may change while it is open. */
export class Choice {
  readonly element = el('select');
  private readonly list = keyedList<Option>(this.element, ({ id }) => {
    const element = el('option', { value: id });
    return { element, update: ({ label }) => setText(element, label) };
  });

  constructor(onChange: (id: string) => unknown = () => undefined) {
    this.element.addEventListener('change', () => void onChange(this.value));
  }

  get value(): string {
    return this.element.value;
  }

  /** Without `value`, the user's choice stands. */
  show(options: readonly Option[], value?: string): this {
    this.list(options);
    if (value !== undefined && value !== this.value) this.element.value = value;
    return this;
  }
}
