import { build } from 'esbuild';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, normalize } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { ROOT } from './paths.js';

const HTML = `<!doctype html><link rel="icon" href="data:,">
<script type="module">import * as api from '/page.js'; globalThis.api = api;</script>`;

/** Serves a TypeScript module as a page on loopback, with the files that it is to load. */
export interface Site {
  origin: string;
  /** The address of a file. Those beside it are served too, as a .gltf needs. */
  share(path: string): string;
  open(browser: Browser): Promise<ModulePage>;
  close(): void;
}

export interface ModulePage {
  page: Page;
  /** Calls one of the module's exports. */
  call<Result>(name: string, ...args: unknown[]): Promise<Result>;
}

export async function serveModule(entry: string): Promise<Site> {
  const bundle = await build({ entryPoints: [join(ROOT, entry)], bundle: true, format: 'esm', write: false });
  const folders = new Map([['draco', join(ROOT, 'node_modules/three/examples/jsm/libs/draco/gltf')]]);
  const content = async (path: string): Promise<[string, string | Buffer]> => {
    if (path === '/') return ['text/html', HTML];
    if (path === '/page.js') return ['text/javascript', bundle.outputFiles[0].text];
    const [, name, ...rest] = normalize(decodeURIComponent(path)).split('/');
    const folder = folders.get(name);
    if (!folder) throw new Error(`${path} is not shared`);
    return ['application/octet-stream', await readFile(join(folder, ...rest))];
  };
  // Isolation gives the page a fine clock.
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
  const server = createServer((request, response) => {
    content(request.url ?? '/').then(
      ([type, body]) => response.writeHead(200, { ...headers, 'Content-Type': type }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    share(path) {
      const name = String(folders.size);
      folders.set(name, dirname(path));
      return `/${name}/${encodeURIComponent(basename(path))}`;
    },
    open: (browser) => openPage(browser, origin),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function openPage(browser: Browser, origin: string): Promise<ModulePage> {
  const page = await browser.newPage();
  page.on('pageerror', (error) => console.error(error));
  await page.goto(origin, { timeout: 120_000 });
  type Api = Record<string, (...args: unknown[]) => never>;
  return {
    page,
    call: (name, ...args) =>
      page.evaluate(([name, args]) => (globalThis as unknown as { api: Api }).api[name](...args), [name, args] as const),
  };
}
