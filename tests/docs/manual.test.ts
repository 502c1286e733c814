import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../web/support/paths.js';
import { mien } from '../web/support/programs.js';
import { PAGES, anchorOf, read } from './pages.js';

test.each(PAGES)('%s: its links lead somewhere, and its commands have the flags that it gives them', async (page) => {
  for (const [link, path, anchor] of read(page).matchAll(/\]\((?!http)([^)# ]*)#?([^) ]*)\)/g)) {
    const target = path ? join(dirname(page), path) : page;
    expect(existsSync(join(ROOT, target)), link).toBe(true);
    if (anchor) expect(read(target).match(/^#+ .*/gm)?.map(anchorOf), link).toContain(anchor);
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
