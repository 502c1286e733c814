import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Files that last until `remove`. */
export class Scratch {
  readonly folder = mkdtempSync(join(tmpdir(), 'mien-'));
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
