import type { MienClient } from '@mien/client';
import { capitalized } from '../model/words.js';
import { textForm } from './controls.js';
import { el, setText } from './dom.js';

/** Says what is wrong with the connection, and asks for a token if that is the cause. */
export function connectionBanner(client: MienClient): HTMLElement[] {
  const banner = el('p', { class: 'banner', role: 'status' }, 'Connecting to the server…');
  const form = textForm('Access token', 'Sign in', (token) => client.setToken(token).then(() => true), { type: 'password' });
  form.classList.add('notice');
  form.hidden = true;
  let wasOpen = false;
  client.on('status', (status, cause) => {
    if (status === 'open') {
      // The socket opens before the token is judged.
      client.ping().then(
        () => {
          wasOpen = form.hidden = true;
          setText(banner, '');
        },
        () => undefined,
      );
      return;
    }
    const refused = cause.includes('token');
    form.hidden &&= !refused;
    const trouble = wasOpen ? 'The connection to the server is lost.' : 'The server cannot be reached.';
    setText(banner, refused ? `${capitalized(cause)}.` : `${trouble} Trying again…`);
  });
  return [banner, form];
}
