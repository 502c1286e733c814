import type { LayerWeight } from '@mien/client';
import { words } from '../../model/words.js';
import type { Studio } from '../../studio.js';
import { hint } from '../../ui/controls.js';
import { el, keyedList, setColour, setText, type ItemView } from '../../ui/dom.js';
import type { Section } from '../../ui/panel.js';

type Layer = LayerWeight & { id: string };

function layerRow({ layer }: Layer): ItemView<Layer> {
  const [wanted, granted] = ['wanted', 'final'].map((kind) => el('progress', { 'aria-label': `${words(layer)}, ${kind}` }));
  const update = (weight: Layer): void => {
    wanted.value = weight.wanted;
    granted.value = weight.granted;
  };
  return { element: el('div', { class: 'layer' }, el('span', {}, words(layer)), wanted, granted), update };
}

export function layersSection({ session }: Studio): Section {
  const heading = el('div', { class: 'layer aside' }, ...['', 'wanted', 'final'].map((text) => el('span', {}, text)));
  const rows = el('div');
  const show = keyedList<Layer>(rows, layerRow);
  const playing = hint();
  const refresh = (): void => {
    const body = session.selectedReport?.body;
    setColour(rows, session.colourOf(session.selected.value));
    show(body?.layers.map((weight) => ({ ...weight, id: weight.layer })) ?? []);
    const parts = body ? [`Idle: ${body.idle}`, body.gesture, body.action, `${body.speed.toFixed(1)} m/s`] : ['The body is off'];
    setText(playing, parts.filter(Boolean).join(' · '));
  };
  return { title: 'Layers', content: [heading, rows, playing], refresh };
}
