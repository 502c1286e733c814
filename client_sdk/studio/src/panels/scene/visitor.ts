import type { Studio } from '../../studio.js';
import { button, checkbox, hint, row } from '../../ui/controls.js';
import type { Section } from '../../ui/panel.js';

export function visitorSection({ visitor, voice, cameras }: Studio): Section {
  return {
    title: 'You',
    content: [
      row(
        button('Cough', () => voice.cough(), { title: 'A sound of 0.2 s, which should turn no heads' }),
        button('Interrupt', () => voice.interrupt(), { title: 'A sentence over whoever is speaking' }),
      ),
      checkbox('Be in the room as a player', visitor.present),
      checkbox('Characters see you at the camera', visitor.seenAtCamera),
      checkbox('Close-up follows the speaker', cameras.followsSpeaker),
      hint('Walk with W A S D or tap the floor. Drag to look around. Hold V to talk.'),
    ],
  };
}
