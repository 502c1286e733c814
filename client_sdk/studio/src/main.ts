import { MienClient } from '@mien/client';
import { Session } from './model/session.js';
import { TABS } from './panels/index.js';
import { createStudio, drawFrame } from './studio.js';
import { captions } from './ui/captions.js';
import { connectionBanner } from './ui/connection_banner.js';
import { el } from './ui/dom.js';
import { dropZone } from './ui/drop_zone.js';
import { nameTags } from './ui/name_tags.js';
import { Notices } from './ui/notices.js';
import { Panel } from './ui/panel.js';
import { steer } from './ui/steering.js';
import { talkBar } from './ui/talk_bar.js';
import { topBar } from './ui/top_bar.js';

/** The browser stops this loop while the tab is hidden. */
function animate(maxFps: number, draw: (seconds: number) => void): void {
  let lastMs = performance.now();
  const frame = (nowMs: number): void => {
    requestAnimationFrame(frame);
    if (nowMs - lastMs < 1000 / maxFps) return;
    draw(Math.min((nowMs - lastMs) / 1000, 1));
    lastMs = nowMs;
  };
  requestAnimationFrame(frame);
}

function start(notices: Notices): void {
  const query = new URLSearchParams(location.search);
  const client = new MienClient(new URL('/ws', location.href).href.replace(/^http/, 'ws'), { maxRetryMs: 2000 });
  const studio = createStudio(new Session(client, notices, query.get('room') || undefined));
  const panel = new Panel(studio, TABS);
  document.body.append(
    el(
      'main',
      { class: 'stage' },
      studio.stage.canvas,
      nameTags(studio),
      el('div', { class: 'top' }, topBar(studio, panel.open), ...connectionBanner(client), notices.element),
      el('div', { class: 'bottom' }, captions(studio), talkBar(studio)),
    ),
    panel.element,
    dropZone(studio),
  );
  steer(studio);
  animate(Number(query.get('fps')) || Infinity, (seconds) => drawFrame(studio, seconds));
  // For the browser's console.
  Object.assign(window, { studio });
}

const notices = new Notices();
try {
  start(notices);
} catch (error) {
  document.body.append(notices.element);
  notices.error('The studio could not start. It needs WebGL 2', error);
  throw error;
}
