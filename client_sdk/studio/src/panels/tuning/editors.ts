import { toJson, type JsonValue } from '@bufbuild/protobuf';
import { ValueSchema, type Value } from '@bufbuild/protobuf/wkt';
import type { Setting } from '@mien/client';
import { capitalized, messageOf, words } from '../../model/words.js';
import { Choice, slider } from '../../ui/controls.js';
import { el } from '../../ui/dom.js';

/** The controls for one setting. The first goes beside its name, and any others below. */
export interface Editor {
  controls: HTMLElement[];
  show(setting: Setting): void;
}

type OnChange = (value: JsonValue) => void;

export function jsonOf(value: Value | undefined): JsonValue {
  return value ? toJson(ValueSchema, value) : null;
}

/** An enum's values share a prefix, such as "EYE_CONTACT_", which says nothing. */
function choiceLabels(choices: string[]): string[] {
  let prefix = choices[0].replace(/[^_]*$/, '');
  while (!choices.every((choice) => choice.startsWith(prefix))) prefix = prefix.replace(/[^_]*_$/, '');
  return choices.map((choice) => capitalized(words(choice.slice(prefix.length))));
}

export function choiceEditor(onChange: OnChange): Editor {
  const choice = new Choice(onChange);
  let shown: Setting | undefined;
  const show = (setting: Setting): void => {
    if (setting === shown) return;
    shown = setting;
    const options = choiceLabels(setting.choices).map((label, i) => ({ id: setting.choices[i], label }));
    choice.show(options, jsonOf(setting.value) as string);
  };
  return { controls: [choice.element], show };
}

function switchEditor(onChange: OnChange): Editor {
  const box = el('input', { type: 'checkbox' });
  box.addEventListener('change', () => onChange(box.checked));
  return { controls: [box], show: ({ value }) => (box.checked = jsonOf(value) === true) };
}

/** Returns a function that shows the server's value, unless the user is in the middle of typing another. */
function typedInto(box: HTMLInputElement | HTMLTextAreaElement, commit: () => void): (text: string) => void {
  let typing = false;
  box.addEventListener('input', () => (typing = true));
  box.addEventListener('blur', () => (typing = false));
  box.addEventListener('change', () => {
    typing = false;
    commit();
  });
  return (text) => {
    if (!typing) box.value = text;
  };
}

function numberEditor({ min, max }: Setting, onChange: OnChange): Editor {
  const box = el('input', { type: 'number', min, max, step: 'any' });
  const showText = typedInto(box, () => onChange(Number.isNaN(box.valueAsNumber) ? null : box.valueAsNumber));
  const range = slider(min, max, min, (value) => {
    showText(String(value));
    onChange(value);
  });
  const show = ({ value }: Setting): void => {
    if (range.matches(':active')) return;
    range.valueAsNumber = jsonOf(value) as number;
    showText(String(Number((jsonOf(value) as number).toPrecision(6))));
  };
  return { controls: [box, range], show };
}

function textEditor(onChange: OnChange): Editor {
  const box = el('input', { type: 'text' });
  const showText = typedInto(box, () => onChange(box.value));
  return { controls: [box], show: ({ value }) => showText(jsonOf(value) as string) };
}

/** For lists and maps. */
function jsonEditor(onChange: OnChange): Editor {
  const box = el('textarea', { rows: 3, spellcheck: 'false' });
  const showText = typedInto(box, () => {
    try {
      box.setCustomValidity('');
      onChange(JSON.parse(box.value) as JsonValue);
    } catch (error) {
      box.setCustomValidity(`This is not JSON: ${messageOf(error)}`);
      box.reportValidity();
    }
  });
  const show = ({ value }: Setting): void => {
    if (box.validity.valid) showText(JSON.stringify(jsonOf(value)));
  };
  return { controls: [box], show };
}

export function editorFor(setting: Setting, onChange: OnChange): Editor {
  if (setting.choices.length > 0) return choiceEditor(onChange);
  switch (setting.defaultValue?.kind.case) {
    case 'numberValue':
      return numberEditor(setting, onChange);
    case 'boolValue':
      return switchEditor(onChange);
    case 'stringValue':
      return textEditor(onChange);
    default:
      return jsonEditor(onChange);
  }
}
