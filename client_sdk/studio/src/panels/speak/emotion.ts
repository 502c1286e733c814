import { EmotionKind } from '@mien/client';
import { capitalized } from '../../model/words.js';
import type { Studio } from '../../studio.js';
import { Choice, button, field, hint, row, slider } from '../../ui/controls.js';
import { el, setColour, setText } from '../../ui/dom.js';
import type { Section } from '../../ui/panel.js';

const EMOTIONS = ['joy', 'trust', 'fear', 'surprise', 'sadness', 'disgust', 'anger', 'anticipation'];
const KINDS = [
  { id: String(EmotionKind.PASSING), label: 'a few seconds' },
  { id: String(EmotionKind.MOOD), label: 'as a mood' },
  { id: String(EmotionKind.LOCK), label: 'locked' },
];

export function emotionSection({ session }: Studio): Section {
  const intensity = slider(0, 1, 0.8);
  const kind = new Choice().show(KINDS);
  const feel = (label: string, kinds = [kind.value]): Promise<boolean> => {
    const common = { id: session.selected.value, label, intensity: intensity.valueAsNumber };
    return session.send(kinds.map((each) => ({ emotion: { ...common, kind: Number(each) } })));
  };
  const clear = (): Promise<boolean> => feel('neutral', KINDS.map(({ id }) => id).reverse());
  const meters = EMOTIONS.map(() => el('progress'));
  const bars = el('div', { class: 'bars emotions' });
  bars.append(...EMOTIONS.map((name, i) => el('label', { class: 'bar' }, el('bdi', {}, name), meters[i])));
  const affect = hint();
  const refresh = (): void => {
    const id = session.selected.value;
    const read = (name: string): number => session.room.value.pose(id)?.parameter(name) ?? 0;
    setColour(bars, session.colourOf(id));
    EMOTIONS.forEach((name, i) => (meters[i].value = read(name)));
    setText(affect, `Valence ${read('valence').toFixed(2)}, arousal ${read('arousal').toFixed(2)}`);
  };
  return {
    title: 'Emotion',
    content: [
      row(...EMOTIONS.map((name) => button(capitalized(name), () => feel(name))), button('Neutral', clear)),
      field('Intensity', intensity),
      field('Lasts', kind.element),
      bars,
      affect,
    ],
    refresh,
  };
}
