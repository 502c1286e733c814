import { CommandStatus, type CommandUpdate, type InputInit } from '@mien/client';
import type { Session } from '../model/session.js';
import { words } from '../model/words.js';
import { el, setText } from './dom.js';

const MOST_SHOWN = 3;

export function describeOutcome({ status, cause }: CommandUpdate): string {
  return words(CommandStatus[status]) + (cause ? ` (${words(cause)})` : '');
}

/** Sends commands, and lists the latest few with what became of each. */
export class CommandLog {
  readonly element = el('ul', { class: 'log', 'aria-live': 'polite', 'aria-label': 'Results' });

  constructor(private readonly session: Session) {
    session.room.watch(() => this.element.replaceChildren());
    session.on('commandUpdate', (update) => {
      const outcome = this.element.querySelector(`[data-handle="${update.handle}"]`);
      if (outcome) setText(outcome, describeOutcome(update));
    });
  }

  /** `command` makes the input from the selected character's id and a fresh handle. */
  async send(label: string, command: (id: string, handle: number) => InputInit): Promise<void> {
    const { session } = this;
    const [id, handle] = [session.selected.value, session.newHandle()];
    const outcome = el('span', { class: 'aside', 'data-handle': handle }, 'sent');
    const item = el('li', {}, el('span', {}, `${session.nameOf(id)}: ${label}`), outcome);
    this.element.prepend(item);
    this.element.children[MOST_SHOWN]?.remove();
    if (!(await session.send(command(id, handle)))) item.remove();
  }
}
