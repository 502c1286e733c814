import { CommandStatus, type Command, type Outcome } from '@mien/client';
import type { Session } from '../model/session.js';
import { words } from '../model/words.js';
import { el, setText } from './dom.js';

const MOST_SHOWN = 3;

export function describeOutcome({ status, cause }: Outcome): string {
  return words(CommandStatus[status]) + (cause ? ` (${words(cause)})` : '');
}

/** Sends commands, and lists the latest few with what became of each. */
export class CommandLog {
  readonly element = el('ul', { class: 'log', 'aria-live': 'polite', 'aria-label': 'Results' });

  constructor(private readonly session: Session) {
    session.room.watch(() => this.element.replaceChildren());
  }

  /** `start` is given the watched room and the selected character. */
  async send(label: string, start: (roomId: string, id: string) => Promise<Command>): Promise<void> {
    const { session } = this;
    const id = session.selected.value;
    const outcome = el('span', { class: 'aside' }, 'sent');
    const item = el('li', {}, el('span', {}, `${session.nameOf(id)}: ${label}`), outcome);
    this.element.prepend(item);
    this.element.children[MOST_SHOWN]?.remove();
    const command = await session.attempt((roomId) => start(roomId, id));
    if (!command) return item.remove();
    if (await command.settled) setText(outcome, 'settled');
    setText(outcome, describeOutcome(await command.ended));
  }
}
