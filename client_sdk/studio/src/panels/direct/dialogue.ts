import { DialogueState, DialogueStateSchema } from '@mien/client';
import { capitalized, words } from '../../model/words.js';
import type { Studio } from '../../studio.js';
import { Choice, field } from '../../ui/controls.js';
import type { Section } from '../../ui/panel.js';

export function dialogueSection({ session }: Studio): Section {
  /** What this page has set, by character. */
  const stated = new Map<string, string>();
  session.room.watch(() => stated.clear());
  session.on('left', ({ id }) => stated.delete(id));
  const choice = new Choice(async (state) => {
    const id = session.selected.value;
    stated.set(id, state);
    if (!(await session.send({ dialogueState: { id, state: Number(state) } }))) stated.delete(id);
  });
  const refresh = (): void => {
    const id = session.selected.value;
    const now = words(DialogueState[session.participant(id)?.state ?? DialogueState.IDLE]);
    const options = DialogueStateSchema.values.map(({ number, localName }) => ({
      id: String(number),
      label: number ? capitalized(words(localName)) : `Auto: ${now}`,
    }));
    choice.show(options, stated.get(id) ?? '0');
  };
  return { title: 'Dialogue', content: [field('State', choice.element)], refresh };
}
