import { CommandStatus, ParticipantKind, SpeechState, type Event, type MienClient, type Room } from '@mien/client';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fetchAvatar } from '../web/support/avatars.js';
import { connect } from '../web/support/fixtures.js';
import { openModule, type ModulePage } from '../web/support/page.js';
import { ROOT } from '../web/support/paths.js';
import { bash } from '../web/support/programs.js';
import { Scratch } from '../web/support/scratch.js';
import { startServer, type Server } from '../web/support/server.js';
import { blocksIn } from './pages.js';

/** Another client of the snippet's room, and the events that it has heard. */
interface Witness {
  client: MienClient;
  room: Room;
  events: Event['kind'][];
}

const GIVEN = join(ROOT, 'tests/docs/web_snippets_page.ts');
const CHEEK_PUFF = 19;
const snippets = blocksIn('ts').map((block, index) => ({ ...block, index }));
const scratch = new Scratch();
let server: Server;
let module: ModulePage;

beforeAll(async () => {
  server = await startServer();
  const write = (name: string, text: string) => writeFileSync(join(scratch.folder, name), text);
  symlinkSync(join(ROOT, 'node_modules'), join(scratch.folder, 'node_modules'));
  for (const { index, text } of snippets) write(`${index}.ts`, `${text.replace('ws://localhost:8080/ws', server.wsUrl)}export {};`);
  const loaders = snippets.map(({ index }) => `() => import('./${index}.js')`);
  write('page.ts', `export * from ${JSON.stringify(GIVEN.replace(/ts$/, 'js'))}; export const run = (index: number) => [${loaders}][index]();`);
  write('tsconfig.json', JSON.stringify({ extends: join(ROOT, 'tsconfig.json'), include: ['*.ts'] }));
  module = await openModule(join(scratch.folder, 'page.ts'));
  const body = Buffer.from(await fetchAvatar(server, 'builtin/0'));
  await module.page.route('**/ada.glb', (route) => route.fulfill({ body }));
});
afterAll(async () => {
  await Promise.all([module?.close(), server.stop()]);
  scratch.remove();
});

const inPage = (read: () => unknown) => expect.poll(() => module.page.evaluate(read));
const heard = (events: Witness['events'], name: string, value: object) =>
  expect.poll(() => events).toContainEqual({ case: name, value: expect.objectContaining(value) });

/** What each snippet must have brought about. */
const OUTCOMES: Record<string, (witness: Witness) => Promise<unknown>> = {
  'docs/web-sdk.md#animate-your-own-avatar': () => inPage(() => scene.children[0].visible && renderer.info.render.frame > 0).toBe(true),
  'docs/web-sdk.md#the-client': ({ events }) => heard(events, 'caption', { speaker: 'me', text: 'Hello, Bo' }),
  'docs/web-sdk.md#commands': ({ events }) => heard(events, 'commandUpdate', { status: CommandStatus.COMPLETED }),
  async 'docs/web-sdk.md#rooms'({ client }) {
    await client.send('lobby', { transcript: { id: 'bo', text: 'Hello' } });
    await inPage(() => line.textContent).toBe('bo: Hello');
  },
  async 'docs/web-sdk.md#threejs'({ client }) {
    await client.send('lobby', [{ join: { id: 'cy' } }, { join: { id: 'di' } }]);
    await inPage(() => scene.children.length).toBe(2);
  },
  'docs/web-sdk.md#over-your-own-animator': () => inPage(() => room.pose('ada')?.overlay && avatar.root.visible && mixer.time > 0).toBe(true),
  'docs/body.md#body': ({ room }) => expect.poll(() => (room.update(), room.pose('ada')?.position[0])).toBeCloseTo(2, 1),
  'docs/face.md#face': ({ room }) => expect.poll(() => (room.update(), room.pose('ada')?.face[CHEEK_PUFF])).toBeGreaterThan(0.9),
  'docs/speech.md#speech': ({ events }) =>
    expect.poll(() => events.filter((kind) => kind.case === 'speechUpdate' && kind.value.state === SpeechState.ENDED)).toHaveLength(3),
};

test("the manual's TypeScript passes the strict compiler", async () => {
  expect(snippets.map(({ place }) => place).sort()).toEqual(Object.keys(OUTCOMES).sort());
  expect(await bash(`${ROOT}/node_modules/.bin/tsc`, scratch.folder)).toBe('');
});

test.each(snippets.map(({ place, index }) => [place, index] as const))('%s runs in a browser', async (place, index) => {
  await module.page.reload();
  const client = connect(server);
  await client.send('lobby', { join: { id: 'ada' } });
  // That ends whatever the snippet before has left there.
  await client.closeRoom('lobby');
  const witness: Witness = { client, room: client.subscribe('lobby'), events: [] };
  witness.room.on('event', ({ kind }) => witness.events.push(kind));
  await client.send('lobby', [
    { join: { id: 'ada' } },
    { join: { id: 'bo', placement: { position: { x: -1, z: 2 } } } },
    { join: { id: 'door', kind: ParticipantKind.OBJECT, placement: { position: { x: 3, y: 1, z: 3 } } } },
  ]);
  await module.call('give', server.wsUrl);
  await module.call('run', index);
  await OUTCOMES[place](witness);
});
