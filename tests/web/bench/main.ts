import { basename } from 'node:path';
import { fetchAvatar } from '../support/avatars.js';
import { openModule } from '../support/page.js';
import { DEFAULT_SCENARIO, dataPath, hasData } from '../support/paths.js';
import { mien } from '../support/programs.js';
import { Scratch } from '../support/scratch.js';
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

const page = await openModule('tests/web/bench/page.ts');
try {
  console.log(`Chromium ${page.page.context().browser()?.version()}. Microseconds per character and draw: Mien / AnimationMixer\n`);
  console.log('| avatar | Mien plays | the mixer plays | 10 at 60 Hz | 200 at 60 Hz | 10 at 30 Hz | 200 at 30 Hz |');
  console.log('|---|---|---|---|---|---|---|');
  for (const { file, records, clip } of cases) {
    const stream = scratch.path('stream.binpb');
    await mien('bake', DEFAULT_SCENARIO, '--avatar', file, '--stream', stream);
    const trial: Case = { avatarUrl: page.share(file), streamUrl: page.share(stream), records, clip };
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
  await page.close();
  scratch.remove();
}
