import { validateBytes } from 'gltf-validator';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fetchAvatar } from './support/avatars.js';
import { startServer, type Server } from './support/server.js';

let server: Server;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

test.each([0, 1, 2, 3, 4, 5, 6, 7])('builtin/%i passes the Khronos validator without a warning', async (variant) => {
  const { issues, info } = await validateBytes(await fetchAvatar(server, `builtin/${variant}`), { maxIssues: 0 });
  expect(issues.messages.filter(({ severity }: { severity: number }) => severity <= 1).slice(0, 5)).toEqual([]);
  expect(info).toMatchObject({ hasSkins: true, hasMorphTargets: true });
});
