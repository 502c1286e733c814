// Finishes what `buf generate` wrote: shrinks it, and gives it an index.
import { Buffer } from 'node:buffer';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';

// Profiles travel as JSON, so clients need no types for them.
const modules = readdirSync('src/gen/mien/v1').filter((name) => name.endsWith('.js') && !/profile|tuning/.test(name));

for (const name of modules) {
  const path = `src/gen/mien/v1/${name}`;
  // Base64 hides from gzip that a descriptor is mostly names which repeat.
  const plain = (_, base64) => `fileDesc(/*@__PURE__*/ btoa(${JSON.stringify(Buffer.from(base64, 'base64').toString('latin1'))})`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/fileDesc\("([^"]*)"/, plain));
}

const index = modules.map((name) => `export * from './mien/v1/${name}';\n`).join('');
for (const name of ['index.js', 'index.d.ts']) writeFileSync(`src/gen/${name}`, index);
