import { Code, CommandStatus, GazeTargetKind, ParticipantKind } from '@mien/client';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { connect, serve } from './support/fixtures.js';
import { startServer, type Server } from './support/server.js';

let server: Server;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

async function scene(id: string, host = server) {
  const client = connect(host);
  const room = client.subscribe(id);
  await client.send(id, [
    { join: { id: 'ada' } },
    { join: { id: 'cup', kind: ParticipantKind.OBJECT, placement: { position: { x: 1, y: 1, z: 2 } } } },
  ]);
  return { client, room };
}

const interrupted = (cause: string) => ({ status: CommandStatus.INTERRUPTED, cause });

test('a look settles, and holds until it alone is released', async () => {
  const { client, room } = await scene('look');
  const [changed, saccade, waitingEnded] = [vi.fn(), vi.fn(), vi.fn()];
  room.on('gazeChanged', changed);
  room.on('saccade', saccade);
  const waiting = await client.gazeAt('look', 'ada', { x: -2, y: 2, z: 3 }, { priority: -1 });
  void waiting.ended.then(waitingEnded);
  const look = await client.gazeAt('look', 'ada', 'cup');
  expect(await look.settled).toBe(true);
  expect(changed.mock.lastCall?.[0]).toMatchObject({ kind: GazeTargetKind.SCRIPTED, target: 'cup' });
  expect(saccade).toHaveBeenCalled();
  await client.releaseGaze(look);
  expect(await look.ended).toEqual({ status: CommandStatus.COMPLETED, cause: '' });
  expect(waitingEnded).not.toHaveBeenCalled();
  await client.releaseGaze({ room: 'look', character: 'ada' });
  expect((await waiting.ended).status).toBe(CommandStatus.COMPLETED);
});

test('a glance says why it was cut short', async () => {
  const { client } = await scene('glance');
  const glance = () => client.glanceAt('glance', 'ada', 'cup', { durationS: 60 });
  const [first, second] = await Promise.all([glance(), glance()]);
  expect(await first.ended).toEqual(interrupted('replaced'));
  await client.send('glance', { leave: { id: 'cup' } });
  expect(await second.ended).toEqual(interrupted('target_left'));
});

test('the body walks, points, acts and stops', async () => {
  const { client, room } = await scene('body');
  const completed = { status: CommandStatus.COMPLETED, cause: '' };
  const walk = await client.moveTo('body', 'ada', { x: 0, y: 0, z: 1 }, { face: 'cup' });
  expect(await walk.ended).toEqual(completed);
  room.seek(Infinity);
  expect(room.pose('ada')?.position[2]).toBeCloseTo(1, 1);
  const point = await client.pointAt('body', 'ada', 'cup', { holdS: 0 });
  const wave = await client.playAction('body', 'ada', 'wave', { hold: true });
  expect(await Promise.all([point.settled, wave.settled])).toEqual([true, true]);
  const stop = await client.stop('body', 'ada');
  expect(await Promise.all([point.ended, wave.ended, stop.ended])).toEqual([completed, completed, completed]);
});

test('a view and a candidate steer the eyes', async () => {
  const { client, room } = await scene('view');
  const [changed, looking] = [vi.fn(), vi.fn()];
  room.on('gazeChanged', changed);
  room.on('playerLooking', looking);
  await client.send('view', [
    { join: { id: 'me', kind: ParticipantKind.PLAYER, placement: { position: { z: 2 } } } },
    { view: { id: 'me', view: { position: { y: 1.6, z: 2 }, rotation: { y: 1 } } } },
    { gazeCandidate: { name: 'fire', target: { kind: { case: 'id', value: 'cup' } }, priority: 99, relevance: 1 } },
  ]);
  await expect.poll(() => changed.mock.calls.map(([{ kind }]) => kind as GazeTargetKind)).toContain(GazeTargetKind.CANDIDATE);
  await expect.poll(() => looking.mock.lastCall?.[0] as unknown).toMatchObject({ player: 'me', looking: true });
});

test('it needs the events of its room, a handle and a request that is accepted', async () => {
  const { client, room } = await scene('bad');
  await expect(client.gazeAt('bad', 'ada', 'nobody')).rejects.toThrow('unknown id "nobody"');
  await expect(client.start('bad', { releaseGaze: { id: 'ada' } })).rejects.toThrow('a command is one of gazeAt');
  const look = await client.gazeAt('bad', 'ada', 'cup');
  client.subscribe('bad', { omitEvents: true });
  expect(await look.ended).toEqual(interrupted('unsubscribed'));
  await expect(client.gazeAt('bad', 'ada', 'cup')).rejects.toMatchObject({ code: Code.FAILED_PRECONDITION });
  client.subscribe('bad');
  const next = await client.gazeAt('bad', 'ada', 'cup');
  client.unsubscribe(room);
  expect(await next.ended).toEqual(interrupted('unsubscribed'));
  await expect(client.gazeAt('bad', 'ada', 'cup')).rejects.toThrow('subscribe');
});

test('a lost or closed connection ends it', async () => {
  const doomed = await serve();
  const [lost, closed] = [await scene('end', doomed), await scene('end')];
  const looks = await Promise.all([lost, closed].map(({ client }) => client.gazeAt('end', 'ada', 'cup')));
  closed.client.close();
  await doomed.stop('SIGKILL');
  for (const look of looks) expect(await look.ended).toEqual(interrupted('connection_lost'));
});
