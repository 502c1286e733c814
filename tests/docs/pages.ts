import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../web/support/paths.js';

/** A page's fenced blocks, in order. */
export function blocksOf(page: string): { language: string; text: string }[] {
  return [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, language, text]) => ({ language, text }));
}

/** Returns what it printed. A failure throws with all of its output. */
export async function bash(script: string, cwd: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
  try {
    return (await promisify(execFile)('bash', ['-ec', script], { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 26 })).stdout;
  } catch (error) {
    const { stdout, stderr } = error as { stdout: string; stderr: string };
    throw new Error(`${script}\n${stdout.slice(-3000)}\n${stderr.slice(-3000)}`);
  }
}
