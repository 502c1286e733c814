import { Signal } from '../../model/signal.js';
import type { Studio } from '../../studio.js';
import { CommandLog } from '../../ui/commands.js';
import { button, checkbox, field, row, slider } from '../../ui/controls.js';
import type { Section } from '../../ui/panel.js';
import { TargetChoice } from '../../ui/target_choice.js';

export function gazeSection(studio: Studio): Section {
  const { session } = studio;
  const { client } = session;
  const log = new CommandLog(session);
  const choice = new TargetChoice(studio);
  const engagement = slider(0, 1, 1);
  const turnBody = new Signal(false);

  const look = (): Promise<void> =>
    log.send(`look at ${choice.name}`, (room, id) =>
      client.gazeAt(room, id, choice.target, { engagement: engagement.valueAsNumber, turnBody: turnBody.value }),
    );
  const glance = (): Promise<void> =>
    log.send(`glance at ${choice.name}`, (room, id) => client.glanceAt(room, id, choice.target));
  const release = (): Promise<boolean> => session.send({ releaseGaze: { id: session.selected.value } });

  return {
    title: 'Gaze',
    content: [
      field('Target', choice.element),
      field('Head joins in', engagement),
      checkbox('Turn the body', turnBody),
      row(button('Look', look), button('Glance', glance), button('Release', release)),
      log.element,
    ],
    refresh: () => choice.refresh(),
  };
}
