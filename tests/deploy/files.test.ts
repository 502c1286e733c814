import { expect, test } from 'vitest';
import { bash } from '../docs/pages.js';
import { ROOT, hasProgram } from '../web/support/paths.js';
import { mien } from './support.js';

function expectKnownSettings(rendered: string): void {
  const known = mien('serve', '--help').match(/MIEN_\w+|--[\w-]+/g);
  expect(rendered).toMatch(/MIEN_KEY|--key=/);
  for (const [name] of rendered.matchAll(/MIEN_\w+|--[\w-]+(?==)/g)) expect(known).toContain(name);
}

test.runIf(hasProgram('helm'))('the chart is sound, and names real settings', async () => {
  const values = '--set tlsSecret=tls,assetsClaim=assets,allowHosts={a.example},allowOrigins={https://b.example}';
  await bash('helm lint --strict deploy/helm/mien', ROOT);
  const rendered = await bash(`set +B; helm template mien deploy/helm/mien ${values}`, ROOT);
  expect(rendered.match(/(?<=^kind: )\w+/gm)?.sort()).toEqual(['Deployment', 'HorizontalPodAutoscaler', 'PodDisruptionBudget', 'Service']);
  expectKnownSettings(rendered);
});

test.runIf(hasProgram('docker-compose'))('so is the Compose file', async () => {
  expectKnownSettings(await bash('docker-compose -f deploy/compose.yaml config', ROOT));
});
