import { Code, DialogueState, ParticipantKind, TranscriptKind, type InputInit, type Room } from '@mien/client';
import { readFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { connect, serve } from './support/fixtures.js';
import { DEFAULT_SCENARIO } from './support/paths.js';
import { startProxy } from './support/proxy.js';
import { startServer, type Server } from './support/server.js';

let server: Server;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

async function proxyTo(port: number, idleMs?: number) {
  const proxy = await startProxy(port, idleMs);
  onTestFinished(() => proxy.close());
  return proxy;
}

async function ticks(room: Room, count: number) {
  await expect.poll(() => room.tick).toBeGreaterThan(0);
  await expect.poll(() => room.tick).toBeGreaterThan(room.tick + count);
}

const ADA = { join: { id: 'ada' } };
const LEFT_UPPER_ARM_W = 15 * 4 + 3;

describe('requests', () => {
  test('a typed message comes back as events, diagnostics and a pose', async () => {
    const client = connect(server);
    const room = client.subscribe('typed', { diagnostics: true });
    const captions = vi.fn();
    room.on('caption', captions);
    await client.send('typed', [ADA, { join: { id: 'me', kind: ParticipantKind.PLAYER, placement: { position: { z: 2 } } } }]);
    const tick = await client.send('typed', { transcript: { id: 'me', kind: TranscriptKind.TYPED, text: 'Hello <b>' } });
    await expect.poll(() => room.participants.get('ada')?.attending).toBe('me');
    await expect.poll(() => room.diagnostics?.characters[0]?.attending).toBe('me');
    expect(captions.mock.calls).toMatchObject([[{ speaker: 'me', text: 'Hello <b>' }, { tick }]]);
    expect(room.binding('ada')?.bones).toHaveLength(55);
    await expect.poll(() => (room.update(), room.pose('ada'))).toBeDefined();
    expect(room.pose('me')).toBeUndefined();
    expect(client.bytesReceived).toBeGreaterThan(room.poseBytesReceived);
    expect(room.poseBytesReceived).toBeGreaterThan(0);
  });

  test('every other request has its answer', async () => {
    const client = connect(server);
    expect(await client.ping()).toBeGreaterThan(0);
    const entries = await client.readConversation('talk.vtt', await readFile(DEFAULT_SCENARIO));
    await client.send('all', entries.flatMap(({ input }) => (input?.kind.case === 'join' ? input : [])));
    expect(await client.listRooms()).toContainEqual(expect.objectContaining({ room: 'all', participants: 3 }));
    expect((await client.getSettings('all', 'Bo')).settings.length).toBeGreaterThan(5);
    expect((await client.bind({ source: { case: 'avatar', value: 'builtin/2' } })).face.length).toBeGreaterThan(50);
  });

  test('one connection carries several rooms, and leaves one alone', async () => {
    const client = connect(server);
    const [one, two] = ['one', 'two'].map((id) => client.subscribe(id, { selfContained: id === 'two' }));
    await client.send('two', ADA);
    await ticks(two, 2);
    await ticks(one, 2);
    expect([one.participants.size, two.participants.size]).toEqual([0, 1]);
    client.unsubscribe(one);
    const last = one.tick;
    await ticks(two, 3);
    expect(one.tick).toBe(last);
    expect((await client.listRooms()).find(({ room }) => room === 'one')?.subscribers ?? 0).toBe(0);
  });

  test('subscribing again changes the options without a hitch', async () => {
    const client = connect(server);
    const room = client.subscribe('again');
    const errors = vi.fn();
    room.on('error', errors);
    room.on('frame', () => room.update());
    await client.send('again', ADA);
    await ticks(room, 3);
    expect(client.subscribe('again', { diagnostics: true })).toBe(room);
    await expect.poll(() => room.diagnostics).toBeDefined();
    await ticks(room, 20);
    expect(errors).not.toHaveBeenCalled();
  });

  test('a refusal names its cause, and the connection goes on', async () => {
    const client = connect(server);
    const refusal = (input: unknown) => expect(client.send('bad', input as InputInit)).rejects;
    await refusal({ join: { id: 'a', placement: { position: { x: NaN } } } }).toMatchObject({
      code: Code.INVALID_ARGUMENT,
      message: expect.stringContaining('position'),
    });
    await refusal([ADA, { jion: {} }]).toThrow(/inputs\[1\]: needs one of .*join.* but has jion/);
    await refusal({ configure: { tickRateHz: -1 } }).toThrow('tick_rate_hz');
    await refusal({ dialogueState: { id: 'nobody', state: DialogueState.SPEAKING } }).toThrow('nobody');
    const error = await new Promise((resolve) => client.subscribe('').on('error', resolve));
    expect(error).toMatchObject({ code: Code.INVALID_ARGUMENT });
    expect(await client.send('bad', ADA)).toBeGreaterThan(0);
    await refusal({ join: { id: 'ada', kind: ParticipantKind.OBJECT } }).toMatchObject({ code: Code.ALREADY_EXISTS });
  });

  test('closing cancels what waits, and what comes later', async () => {
    const client = connect(server);
    const waiting = client.listRooms();
    client.close();
    await expect(waiting).rejects.toMatchObject({ code: Code.CANCELLED });
    await expect(client.ping()).rejects.toMatchObject({ code: Code.CANCELLED });
  });
});

describe('the stream', () => {
  test("a late joiner's first pose is the one that others see, with the arms down", async () => {
    const early = connect(server);
    await early.send('late', ADA);
    const seen = new Map<bigint, Float32Array>();
    const watched = early.subscribe('late');
    watched.on('frame', ({ tick, serverTimeMs }) => {
      watched.seek(Number(serverTimeMs));
      seen.set(tick, watched.pose('ada')!.values.slice());
    });
    await ticks(watched, 10);
    const room = connect(server).subscribe('late');
    const [tick, values] = await new Promise<[bigint, Float32Array]>((resolve) =>
      room.on('frame', ({ tick }) => resolve([tick, (room.update(), room.pose('ada')!.values.slice())])),
    );
    await expect.poll(() => seen.get(tick)).toEqual(values);
    expect(Math.abs(values[LEFT_UPPER_ARM_W])).toBeLessThan(Math.cos(Math.PI / 8));
  });

  test('heartbeats keep a quiet stream open through a proxy with an idle timeout', async () => {
    const proxy = await proxyTo(server.port, 3000);
    const client = connect(proxy, { silenceTimeoutMs: 3000 });
    await ticks(connect(server).subscribe('clock'), 30 * 4.5);
    expect([client.status, proxy.connections]).toEqual(['open', 1]);
  });

  test('a reader that stalls slows no other, gets no backlog, and resumes at the present', async () => {
    const proxy = await proxyTo(server.port);
    const other = connect(server);
    await other.send('stall', ADA);
    const healthy = other.subscribe('stall');
    const room = connect(proxy, { silenceTimeoutMs: 60_000 }).subscribe('stall');
    const errors = vi.fn();
    room.on('error', errors);
    await ticks(room, 5);
    proxy.stall(true);
    let [frames, healthyFrames] = [0, 0];
    const from = healthy.tick;
    room.on('frame', () => frames++);
    healthy.on('frame', () => healthyFrames++);
    await ticks(healthy, 30 * 5);
    proxy.stall(false);
    await expect.poll(() => room.tick).toBeGreaterThan(healthy.tick);
    room.update();
    // Without the echoes, every frame would have waited in the network's buffers.
    expect(frames).toBeLessThan(room.tick - from - 30);
    expect(healthyFrames).toBeGreaterThan((healthy.tick - from) * 0.9);
    expect(room.bufferedFrames).toBeLessThan(17);
    expect(errors).not.toHaveBeenCalled();
  });

  test('a server that vanishes without a word is given up, and found again', async () => {
    const proxy = await proxyTo(server.port);
    const client = connect(proxy, { silenceTimeoutMs: 1500 });
    const room = client.subscribe('vanish');
    await ticks(room, 1);
    proxy.stall(true);
    await expect(client.listRooms()).rejects.toMatchObject({ code: Code.UNAVAILABLE, message: expect.stringContaining('silent') });
    expect(client.status).toBe('reconnecting');
    await expect.poll(() => room.tick).toBeGreaterThan(40);
    expect(client.status).toBe('open');
  });

  test('across a restart it holds the pose, resubscribes, and sends joins ahead of what waited', async () => {
    const first = await serve();
    const client = connect(first, { maxRetryMs: 300, requestTimeoutMs: 60_000 });
    client.on('status', (status) => void (status === 'open' && client.send('restart', ADA)));
    const room = client.subscribe('restart');
    await expect.poll(() => (room.update(), room.pose('ada'))).toBeDefined();
    await first.stop('SIGKILL');
    await expect.poll(() => client.status).toBe('reconnecting');
    expect((room.update(), room.pose('ada'))).toBeDefined();
    const moved = client.send('restart', { move: { id: 'ada', placement: { position: { x: 5 } } } });
    await serve({ port: first.port });
    await moved;
    await expect.poll(() => (room.update(), room.pose('ada')?.position[0])).toBeCloseTo(5, 2);
  });
});

describe('something that is not a Mien server', () => {
  async function impostor(message: string | Uint8Array) {
    const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    onTestFinished(() => sockets.close());
    sockets.on('connection', (socket) => socket.send(message));
    await new Promise((resolve) => sockets.on('listening', resolve));
    return { wsUrl: `ws://127.0.0.1:${(sockets.address() as AddressInfo).port}` };
  }

  test.each([
    ['hello', 'sent text'],
    [Uint8Array.of(10, 200, 1), 'cannot be read'],
  ])('is dropped with the cause', async (message, cause) => {
    const client = connect(await impostor(message));
    const statuses = vi.fn();
    client.on('status', statuses);
    await expect.poll(() => statuses.mock.calls).toContainEqual(['reconnecting', expect.stringContaining(cause)]);
  });

  test('leaves no request waiting for ever', async () => {
    const client = connect(await impostor(new Uint8Array(0)), { requestTimeoutMs: 200, silenceTimeoutMs: 60_000 });
    await expect.poll(() => client.status).toBe('open');
    await expect(client.listRooms()).rejects.toMatchObject({ code: Code.DEADLINE_EXCEEDED });
  });
});
