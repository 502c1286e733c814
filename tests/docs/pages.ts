import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../web/support/paths.js';

/** A page's fenced blocks, in order. */
export function blocksOf(page: string): { language: string; text: string }[] {
  return [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, language, text]) => ({ language, text }));
}
