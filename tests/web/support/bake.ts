import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MIEN, ROOT } from './paths.js';
import type { Server } from './server.js';

/** A short conversation of three. */
export const DEFAULT_SCENARIO = join(ROOT, 'tests/web/render/scenario.vtt');

/** Runs `mien` to its end and returns what it printed. A failure throws its message. */
export async function mien(...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(MIEN, args)).stdout;
  } catch (error) {
    const { stderr, message } = error as { stderr?: string; message: string };
    throw new Error(stderr?.trim() || message);
  }
}

/** Files that last until `remove`. */
export class Scratch {
  private readonly folder = mkdtempSync(join(tmpdir(), 'mien-'));
  private count = 0;

  path(name: string): string {
    return join(this.folder, `${this.count++}-${name}`);
  }

  async write(name: string, content: string | Uint8Array): Promise<string> {
    const path = this.path(name);
    await writeFile(path, content);
    return path;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** `name` is such as "builtin/0". */
export async function fetchAvatar(server: Server, name: string): Promise<Uint8Array> {
  const response = await fetch(`${server.url}/avatars/${name}`);
  if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
  return new Uint8Array(await response.arrayBuffer());
}
