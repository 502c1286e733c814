import { Signal } from '../../model/signal.js';
import { capitalized } from '../../model/words.js';
import type { Studio } from '../../studio.js';
import { CommandLog } from '../../ui/commands.js';
import { button, checkbox, field, row, slider } from '../../ui/controls.js';
import type { Section } from '../../ui/panel.js';
import { TargetChoice } from '../../ui/target_choice.js';

const ACTIONS = ['wave', 'nod', 'shake', 'shrug', 'bow', 'clap', 'beckon', 'sit', 'stand'];
/** From the middle of the cast, in metres. */
const REACH = 2.4;

export function bodyCommandsSection(studio: Studio): Section {
  const { session, stage } = studio;
  const { client } = session;
  const log = new CommandLog(session);
  const choice = new TargetChoice(studio);
  const hold = new Signal(false);
  const anchored = new Signal(false);
  const sideways = slider(-REACH, REACH, 1.8);
  const nearness = slider(-REACH, REACH, 1);
  const place = () => ({ x: stage.centre.x + sideways.valueAsNumber, z: stage.centre.z + nearness.valueAsNumber });

  const act = (name: string): Promise<void> =>
    log.send(name, (room, id) =>
      client.playAction(room, id, name, { hold: hold.value, anchor: anchored.value ? { position: place() } : undefined }),
    );
  const point = (): Promise<void> =>
    log.send(`point at ${choice.name}`, (room, id) => client.pointAt(room, id, choice.target, { holdS: hold.value ? 0 : undefined }));
  const mover = (label: string, options: { speed?: number; teleport?: boolean }): HTMLElement =>
    button(capitalized(label), () =>
      log.send(label, (room, id) => client.moveTo(room, id, place(), { face: choice.target, ...options })),
    );
  const stopper = (label: string, hard: boolean): HTMLElement =>
    button(capitalized(label), () => log.send(label, (room, id) => client.stop(room, id, { hard })));

  return {
    title: 'Commands',
    content: [
      row(...ACTIONS.map((name) => button(capitalized(name), () => act(name)))),
      checkbox('Hold until stopped', hold),
      checkbox('Act at the place', anchored),
      field('Point at, or face', choice.element),
      field('Place: across', sideways),
      field('Place: forward', nearness),
      row(button('Point', point), mover('walk', {}), mover('jog', { speed: 2.6 }), mover('teleport', { teleport: true })),
      row(stopper('stop', false), stopper('halt', true)),
      log.element,
    ],
    refresh: () => choice.refresh(),
  };
}
