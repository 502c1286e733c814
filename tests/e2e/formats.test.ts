import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testScratch } from '../web/support/fixtures.js';
import { ROOT } from '../web/support/paths.js';
import { mien } from '../web/support/programs.js';

test('files of format version 1 open whole', async () => {
  const scratch = testScratch();
  const [log, recording, profile, set] = ['log.jsonl', 'recording.jsonl', 'profile.json', 'set.json'].map((name) => join(ROOT, 'tests/formats/1', name));
  const speakers = async (...flags: string[]) => {
    const trace = scratch.path('trace');
    await mien('bake', ...flags, '--trace', trace);
    return new Set(readFileSync(trace, 'utf8').match(/(?<="floor":")\w+/g));
  };
  expect(await speakers(log, '--profile', profile, '--animations', set)).toEqual(new Set(['you', 'ann']));
  expect(await speakers(recording)).toEqual(new Set(['you', 'ann']));
  expect(await mien('inspect', set)).toContain('greet');
});
