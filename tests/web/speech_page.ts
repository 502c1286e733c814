// Streams speech to a real server, plays it back, and times what is heard against what is shown.
import { Alphabet, MienClient, SpeechPlayer, audioTime, type Room } from '@mien/client';

const CHUNK_S = 3;
const RATE_HZ = 24_000;
/** In each chunk a beep sounds over this span, while the lips close. */
const [BEEP_S, BEEP_END_S] = [1.45, 1.55];
const VISEME_PP = 53;

const EAR = `registerProcessor('ear', class extends AudioWorkletProcessor {
  last = -1;
  process([[samples = []]]) {
    const index = samples.findIndex((sample) => sample > 0.2);
    if (index >= 0 && currentTime - this.last > 1) this.port.postMessage((this.last = currentTime + index / sampleRate));
    return true;
  }
})`;

function beep(): Uint8Array {
  const sounds = (i: number): boolean => i >= BEEP_S * RATE_HZ && i < BEEP_END_S * RATE_HZ;
  return new Uint8Array(Int16Array.from({ length: CHUNK_S * RATE_HZ }, (_, i) => (sounds(i) ? 16_000 * Math.sin(i / 6) : 0)).buffer);
}

/** Notes when the lips are half shut, on the way in and out, as a page that draws would show them. */
function watchLips(room: Room, onClosure: (middleMs: number) => void): number {
  let last = { timeMs: 0, weight: 0 };
  let shutMs = 0;
  return window.setInterval(() => {
    const timeMs = performance.now();
    room.update(timeMs);
    const weight = room.pose('a')?.face[VISEME_PP] ?? 0;
    const crossedMs = last.timeMs + ((timeMs - last.timeMs) * (0.5 - last.weight)) / (weight - last.weight);
    if (weight >= 0.5 && last.weight < 0.5) shutMs = crossedMs;
    if (weight < 0.5 && last.weight >= 0.5) onClosure((shutMs + crossedMs) / 2);
    last = { timeMs, weight };
  }, 8);
}

/** For each beep that was both heard and shown, the milliseconds by which the lips trail it. */
export async function measure(url: string, chunks: number): Promise<number[]> {
  const client = new MienClient(url);
  const room = client.subscribe('sync', { audio: true });
  const context = new AudioContext({ sampleRate: 48_000 });
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([EAR], { type: 'text/javascript' })));
  const ear = new AudioWorkletNode(context, 'ear');
  ear.connect(context.destination);
  const player = new SpeechPlayer(room, context, () => ear);
  const [heardS, shownS]: number[][] = [[], []];
  ear.port.onmessage = ({ data }: MessageEvent<number>) => heardS.push(data + (BEEP_END_S - BEEP_S) / 2);
  const timer = watchLips(room, (middleMs) => shownS.push(audioTime(context, middleMs)));

  await client.send('sync', { join: { id: 'a' } });
  const audio = { data: beep(), sampleRateHz: RATE_HZ };
  const startMs = performance.now();
  for (let chunk = 0; chunk < chunks; chunk++) {
    const phones = [{ text: 'm', startS: chunk * CHUNK_S + BEEP_S, endS: chunk * CHUNK_S + BEEP_END_S }];
    await client.speak('sync', { id: 'a', utterance: 'u', more: chunk + 1 < chunks, audio, phones, alphabet: Alphabet.ARPABET });
    await new Promise((resolve) => setTimeout(resolve, startMs + chunk * CHUNK_S * 1000 - performance.now()));
  }
  await new Promise((resolve) => room.on('floorReleased', resolve));
  clearInterval(timer);
  player.close();
  client.close();
  return heardS.flatMap((heard) => shownS.filter((shown) => Math.abs(shown - heard) < 1).map((shown) => 1000 * (shown - heard)));
}
