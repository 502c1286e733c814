import { Alphabet, SpeechState } from '@mien/client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { connect } from './support/fixtures.js';
import { openModule } from './support/page.js';
import { startServer, type Server } from './support/server.js';

/** 600 makes it ten minutes. */
const SECONDS = Number(process.env.MIEN_SYNC_SECONDS ?? 15);

let server: Server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test('says when to start the audio, and follows reports of its playback', async () => {
  const client = connect(server);
  const room = client.subscribe('reports');
  const starts: number[] = [];
  let positionS = 0;
  room.on('speechUpdate', (update, { tick }) => {
    if (update.state === SpeechState.PLAYING) starts.push(room.audioStartMs(update, tick) - room.timeOfTick(0));
    positionS = update.positionS;
  });
  const tick = await client.send('reports', { join: { id: 'a' } });
  const phones = [{ text: 'aa', startS: 0, endS: 200 }];
  const start = { case: 'startTick' as const, value: BigInt(tick + 15) };
  const utterance = await client.speak('reports', { id: 'a', phones, alphabet: Alphabet.ARPABET, durationS: 200, start });
  await expect.poll(() => starts.length).toBeGreaterThan(1);
  for (const startMs of starts) expect(startMs).toBeCloseTo(((tick + 15) * 1000) / 30, 1);
  await client.reportPlayback(room, { id: 'a', utterance, positionS: 100 });
  await expect.poll(() => positionS).toBeGreaterThan(100);
});

test('chunked speech stays with its audio in a browser', { timeout: (SECONDS + 180) * 1000 }, async () => {
  const page = await openModule('tests/web/speech_page.ts', ['--autoplay-policy=no-user-gesture-required']);
  onTestFinished(page.close);
  const errors = await page.call<number[]>('measure', server.wsUrl, SECONDS / 3);
  const sizes = errors.map(Math.abs).sort((a, b) => a - b);
  const [median, p95, worst] = [0.5, 0.95, 1].map((share) => sizes[Math.floor(share * (sizes.length - 1))]);
  const over = sizes.filter((size) => size > 45).length;
  console.log(`${sizes.length} of ${SECONDS / 3} beeps: median ${median}, p95 ${p95}, worst ${worst} ms; ${over} over 45 ms`);
  // A busy machine stalls a page now and then, which no player can hide.
  expect(sizes.length).toBeGreaterThan(SECONDS / 6);
  expect(median).toBeLessThan(45);
});
