import { basename } from 'node:path';
import { DEFAULT_SCENARIO, Scratch, fetchAvatar, mien } from '../support/bake.js';
import { launchBrowser } from '../support/browser.js';
import { serveModule } from '../support/page.js';
import { dataPath, hasData } from '../support/paths.js';
import { startServer } from '../support/server.js';
import { codecVectors } from '../support/vectors.js';
import type { Case, Result } from './page.js';

const USUAL_AVATARS = ['avatars/rocketbox_female.glb', 'avatars/ue_names_female.glb'];
/** The vectors teleport after this many records. */
const SMOOTH_VECTORS = 17;

const scratch = new Scratch();
const server = await startServer();
const builtin = await scratch.write('builtin.glb', await fetchAvatar(server, 'builtin/0'));
await server.stop();
const named = process.argv.slice(2);
const files = named.length > 0 ? named : [builtin, ...(hasData() ? USUAL_AVATARS.map(dataPath) : [])];
const busy = codecVectors()[0].slice(0, SMOOTH_VECTORS).map(({ record }) => [...Buffer.from(record, 'hex')]);

const site = await serveModule('tests/web/bench/page.ts');
const browser = await launchBrowser();
try {
  const page = await site.open(browser);
  console.log(`Chromium ${browser.version()}; microseconds per character and drawn frame; 30 Hz stream\n`);
  console.log('| avatar | motion | tracks | draw rate | characters | Mien | AnimationMixer | ratio |');
  console.log('|---|---|---|---|---|---|---|---|');
  for (const file of files) {
    const stream = scratch.path('stream.binpb');
    await mien('bake', DEFAULT_SCENARIO, '--avatar', file, '--stream', stream);
    for (const [motion, records] of [['conversation'], ['everything', busy]] as const) {
      const trial: Case = { avatarUrl: site.share(file), streamUrl: site.share(stream), records };
      for (const { tracks, drawHz, characters, mienUs, mixerUs } of await page.call<Result[]>('measure', trial)) {
        const name = file === builtin ? 'builtin/0' : basename(file);
        const figures = [mienUs.toFixed(2), mixerUs.toFixed(2), `${(mixerUs / mienUs).toFixed(1)}×`];
        console.log(`| ${[name, motion, tracks, `${drawHz} Hz`, characters, ...figures].join(' | ')} |`);
      }
    }
  }
} finally {
  await browser.close();
  site.close();
  scratch.remove();
}
