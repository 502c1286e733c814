import { basename } from 'node:path';
import { DEFAULT_SCENARIO, Scratch, fetchAvatar, mien } from '../support/bake.js';
import { launchBrowser } from '../support/browser.js';
import { serveModule } from '../support/page.js';
import { dataPath, hasData } from '../support/paths.js';
import { startServer } from '../support/server.js';
import { codecVectors } from '../support/vectors.js';
import type { Case, Result } from './page.js';

/** The vectors teleport after this many records. */
const SMOOTH_VECTORS = 17;

const scratch = new Scratch();
const server = await startServer();
const builtin = await scratch.write('builtin.glb', await fetchAvatar(server, 'builtin/0'));
await server.stop();
const busy = codecVectors()[0].slice(0, SMOOTH_VECTORS).map(({ record }) => [...Buffer.from(record, 'hex')]);

const cases: { file: string; records?: number[][]; clip?: string }[] = [{ file: builtin }, { file: builtin, records: busy }];
if (hasData()) {
  const file = dataPath('avatars/rigify_mannequin.glb');
  cases.unshift({ file, clip: 'Idle_Talking_Loop' }, { file }, { file, records: busy });
}

const site = await serveModule('tests/web/bench/page.ts');
const browser = await launchBrowser();
try {
  const page = await site.open(browser);
  console.log(`Chromium ${browser.version()}. Microseconds per character and draw: Mien / AnimationMixer\n`);
  console.log('| avatar | Mien plays | the mixer plays | 10 at 60 Hz | 200 at 60 Hz | 10 at 30 Hz | 200 at 30 Hz |');
  console.log('|---|---|---|---|---|---|---|');
  for (const { file, records, clip } of cases) {
    const stream = scratch.path('stream.binpb');
    await mien('bake', DEFAULT_SCENARIO, '--avatar', file, '--stream', stream);
    const trial: Case = { avatarUrl: site.share(file), streamUrl: site.share(stream), records, clip };
    const results = await page.call<Result[]>('measure', trial);
    const cells = [
      file === builtin ? 'builtin/0' : basename(file),
      records ? 'every channel' : 'a conversation',
      `${clip ?? 'the same'}, ${results[0].tracks} tracks`,
      ...results.map(({ mienUs, mixerUs }) => `${mienUs.toFixed(1)} / ${mixerUs.toFixed(1)} = **${(mixerUs / mienUs).toFixed(1)}×**`),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
} finally {
  await browser.close();
  site.close();
  scratch.remove();
}
