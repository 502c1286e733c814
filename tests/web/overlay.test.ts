import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Measures, Trial } from './overlay_page.js';
import { openModule, type ModulePage } from './support/page.js';
import { dataPath, hasData } from './support/paths.js';
import { startServer, type Server } from './support/server.js';

let server: Server;
let page: ModulePage;
beforeAll(async () => {
  [server, page] = await Promise.all([startServer(), openModule('tests/web/overlay_page.ts')]);
});
afterAll(() => Promise.all([page.close(), server.stop()]));

test.skipIf(!hasData()).each<[string, Partial<Trial>]>([
  ['rocketbox_female.glb', {}],
  ['valid_male_meshopt.glb', { toward: [-0.6, -0.2, 0.7] }],
  ['rigify_mannequin.glb', { clip: 'Idle_Talking_Loop' }],
  ['vrm0_robot.vrm', { withThreeVrm: true }],
])("an overlay goes on top of AnimationMixer's pose of %s", async (file, more) => {
  const trial: Trial = { wsUrl: server.wsUrl, url: page.share(dataPath(`avatars/${file}`)), toward: [1.5, 0.2, 1.5], ...more };
  const measures = await page.call<Measures>('measure', trial);
  console.log(file, measures);
  expect(measures.eyeError).toBeLessThan(1);
  expect(measures.headTravel).toBeGreaterThan(5);
  expect(measures.headTurn).toBeGreaterThan(20);
  expect(measures.buildUp).toBeLessThan(0.01);
  expect(measures.leftOver).toBeLessThan(0.01);
  expect(measures.untouched).toBe(true);
});
