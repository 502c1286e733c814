import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../web/support/paths.js';

export interface Block {
  /** The page and the heading above it, as a link would give them: "docs/gaze.md#commands". */
  place: string;
  language: string;
  text: string;
}

const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' });
export const PAGES = ['README.md', ...inDocs.filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];

export function read(page: string): string {
  return readFileSync(join(ROOT, page), 'utf8');
}

export function anchorOf(heading: string): string {
  return heading.replace(/^#+ |[^\w -]/g, '').toLowerCase().replaceAll(' ', '-');
}

/** A page's fenced blocks, in order. */
export function blocksOf(page: string): Block[] {
  let place = page;
  return [...read(page).matchAll(/^#+ .*|^```(\w*)\n([^]*?)^```/gm)].flatMap(([match, language, text]) => {
    if (text !== undefined) return { place, language, text };
    place = `${page}#${anchorOf(match)}`;
    return [];
  });
}

export function blocksIn(language: string): Block[] {
  return PAGES.flatMap(blocksOf).filter((block) => block.language === language);
}

/** The first block of a language on a page, or under one heading of it. */
export function blockAt(place: string, language: string): string {
  const block = blocksIn(language).find((block) => block.place.startsWith(place));
  if (!block) throw new Error(`${place} has no block of "${language}"`);
  return block.text;
}
