import { Signal } from '../../model/signal.js';
import type { Studio } from '../../studio.js';
import { CommandLog } from '../../ui/commands.js';
import { Choice, button, checkbox, field, row, slider } from '../../ui/controls.js';
import type { Section } from '../../ui/panel.js';

/** No participant has an empty id. */
const CAMERA = '';

export function gazeSection({ session, stage, visitor }: Studio): Section {
  const log = new CommandLog(session);
  const choice = new Choice();
  const engagement = slider(0, 1, 1, () => undefined);
  const turnBody = new Signal(false);
  const targetName = (): string => choice.element.selectedOptions[0].text;
  const target = () => ({
    kind:
      choice.value === CAMERA
        ? { case: 'point' as const, value: { ...stage.camera.position } }
        : { case: 'id' as const, value: choice.value },
  });
  const look = (): Promise<void> =>
    log.send(`look at ${targetName()}`, (id, handle) => ({
      gazeAt: { id, handle, target: target(), engagement: engagement.valueAsNumber, turnBody: turnBody.value },
    }));
  const glance = (): Promise<void> =>
    log.send(`glance at ${targetName()}`, (id, handle) => ({ glanceAt: { id, handle, target: target() } }));
  const release = (): Promise<boolean> => session.send({ releaseGaze: { id: session.selected.value } });
  const refresh = (): void => {
    const others = session.participants.filter(({ id }) => id !== session.selected.value);
    const options = others.map(({ id, name }) => ({ id, label: id === visitor.id ? 'you' : name }));
    choice.show([...options, { id: CAMERA, label: 'where the camera is now' }]);
  };
  return {
    title: 'Gaze',
    content: [
      field('Target', choice.element),
      field('Head joins in', engagement),
      checkbox('Turn the body', turnBody),
      row(button('Look', look), button('Glance', glance), button('Release', release)),
      log.element,
    ],
    refresh,
  };
}
