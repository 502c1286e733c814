import { uniqueId } from '../model/ids.js';
import type { Session } from '../model/session.js';

const RATE_HZ = 24_000;
const CHUNK_S = 10;
const LONGEST_S = 600;
const LARGEST_BYTES = 128 << 20;

export function isAudioFile({ type, name }: File): boolean {
  return type.startsWith('audio/') || /\.(wav|flac|og[ga]|opus|mp3|m4a|aac)$/i.test(name);
}

/** Has a character say a recording, in any format that the browser plays. */
export async function sayFile({ client, room }: Session, id: string, file: File): Promise<void> {
  if (file.size > LARGEST_BYTES) throw new Error('it is larger than the limit of 128 MiB');
  const decoded = await new OfflineAudioContext(1, 1, RATE_HZ).decodeAudioData(await file.arrayBuffer());
  if (decoded.duration > LONGEST_S) throw new Error('it is longer than the limit of 10 minutes');
  const samples = new Float32Array(decoded.length);
  for (let channel = 0; channel < decoded.numberOfChannels; channel++) {
    decoded.getChannelData(channel).forEach((sample, i) => (samples[i] += sample / decoded.numberOfChannels));
  }
  const [roomId, utterance] = [room.value.id, uniqueId('file')];
  for (let start = 0; start < samples.length; start += CHUNK_S * RATE_HZ) {
    const chunk = samples.subarray(start, start + CHUNK_S * RATE_HZ);
    const pcm = Int16Array.from(chunk, (sample) => 32767 * Math.max(-1, Math.min(sample, 1)));
    const audio = { data: new Uint8Array(pcm.buffer), sampleRateHz: RATE_HZ };
    await client.speak(roomId, { id, utterance, audio, interrupt: true, more: start + chunk.length < samples.length });
  }
}
