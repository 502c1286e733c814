import { USAGE, parseFlags } from './flags.js';
import { render } from './render.js';

try {
  const request = parseFlags(process.argv.slice(2));
  if (request) await render(request);
  console.log(request?.out ?? USAGE);
} catch (error) {
  console.error(`render: ${(error as Error).message}`);
  process.exitCode = 1;
}
