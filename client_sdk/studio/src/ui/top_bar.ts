import type { Signal } from '../model/signal.js';
import { CAMERA_MODES, type CameraMode } from '../scene/cameras.js';
import type { Studio } from '../studio.js';
import { button } from './controls.js';
import { el, setText } from './dom.js';

export function topBar({ session, cameras, sound }: Studio, panelOpen: Signal<boolean>): HTMLElement {
  const roomName = el('span', { class: 'room-name' });
  session.room.watch(({ id }) => setText(roomName, id));
  const modes = (Object.keys(CAMERA_MODES) as CameraMode[]).map((mode) => {
    const choose = button(CAMERA_MODES[mode], () => cameras.mode.set(mode));
    cameras.mode.watch((current) => (choose.ariaPressed = String(current === mode)));
    return choose;
  });
  const toggle = button('Panel', () => panelOpen.set(!panelOpen.value), { 'aria-controls': 'panel' });
  panelOpen.watch((open) => (toggle.ariaExpanded = String(open)));
  const listen = button('Sound', () => sound.on.set(!sound.on.value));
  sound.on.watch((on) => (listen.ariaPressed = String(on)));
  return el(
    'header',
    { class: 'top-bar' },
    el('h1', {}, 'Mien', roomName),
    el('div', { class: 'pill', role: 'group', 'aria-label': 'Camera' }, ...modes),
    el('div', { class: 'pill' }, listen, toggle),
  );
}
