import { readFile } from 'node:fs/promises';
import { afterAll, expect, test } from 'vitest';
import { parseFlags } from './render/flags.js';
import { render } from './render/render.js';
import { Scratch } from './support/scratch.js';

const scratch = new Scratch();
afterAll(() => scratch.remove());

async function draw(flags: string) {
  const out = scratch.path('sheet.png');
  await render(parseFlags([...flags.split(' '), '--out', out])!);
  return readFile(out);
}

test('a strip has a tile for each view and time, and is the same on every run', async () => {
  const flags = '--view face,room --start 2 --step 0.5 --count 3 --size 96 --gaze --ground --bones';
  const png = await draw(flags);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([3 * 96, 2 * (96 + 32)]);
  // Labels on an empty stage come to a third of this.
  expect(png.length).toBeGreaterThan(40_000);
  expect(png.equals(await draw(flags))).toBe(true);
});

test.each([
  ['--view nose', 'there is no "nose"'],
  ['--times soon', '--times: needs a number'],
  ['--times 1 --count 2', 'cannot go with'],
  ['--times 99', "past the scenario's end"],
  ['--character Di', '["Ada","Bo","Cy"]'],
  ['--preset none-such', 'none-such'],
  ['--avatar missing.glb', 'missing.glb'],
])('%s is refused with the cause', async (flags, cause) => {
  await expect(draw(flags)).rejects.toThrow(cause);
});
