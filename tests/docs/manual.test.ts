import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { testScratch } from '../web/support/fixtures.js';
import { ROOT } from '../web/support/paths.js';
import { mien } from '../web/support/programs.js';
import { blocksOf } from './pages.js';

const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' });
const pages = ['README.md', ...inDocs.filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');
const anchors = (page: string) =>
  read(page).match(/^#+ .*/gm)?.map((heading) => heading.replace(/^#+ |[^\w -]/g, '').toLowerCase().replaceAll(' ', '-'));

test.each(pages)('%s: its links lead somewhere, and its commands have the flags that it gives them', async (page) => {
  for (const [link, path, anchor] of read(page).matchAll(/\]\((?!http)([^)# ]*)#?([^) ]*)\)/g)) {
    const target = path ? join(dirname(page), path) : page;
    expect(existsSync(join(ROOT, target)), link).toBe(true);
    if (anchor) expect(anchors(target), link).toContain(anchor);
  }
  for (const [line, command] of read(page).matchAll(/\bmien (serve|demo|play|bake|inspect|load|token) [^`|)\n]*/g)) {
    const flags = (await mien(command, '--help')).match(/--[\w-]+/g);
    for (const flag of line.match(/--[\w-]+/g) ?? []) expect(flags, line).toContain(flag);
  }
  if (page !== 'README.md') expect(read('README.md')).toContain(`(${page})`);
});

test('the server page has every setting', async () => {
  for (const [flag] of (await mien('serve', '--help')).matchAll(/--(?!help)[\w-]+/g)) expect(read('docs/server.md')).toContain(flag);
});

test('the event logs and profiles in the manual can be baked', async () => {
  const scratch = testScratch();
  const blocks = pages.flatMap(blocksOf).filter(({ language }) => language === 'json');
  const logs = blocks.filter(({ text }) => text.startsWith('{"version":1}'));
  const profiles = blocks.filter(({ text }) => text.startsWith('{"version": 1, "preset"'));
  expect(Math.min(logs.length, profiles.length)).toBeGreaterThan(0);
  for (const log of logs) {
    for (const profile of profiles) await mien('bake', await scratch.write('log', log.text), '--profile', await scratch.write('profile', profile.text));
  }
});
