// Runs in the browser.
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { CharacterDecoder, ConnectResponseSchema, ParticipantKind, Pose, Receiver, type WatchResponse } from '@mien/client';
import { Avatar, describeAvatar } from '@mien/client/three';
import { AnimationMixer, type AnimationClip } from 'three';
import { loadGltf, loadStream } from '../support/load.js';
import { lean, recordClip } from './clip.js';

const TICK_HZ = 30;
/** The two take turns, a round each. The first round of a pass warms up, and is not counted. */
const ROUND_TICKS = 90;
const ROUNDS = 2;

export interface Case {
  avatarUrl: string;
  streamUrl: string;
  /** Records to loop in place of the stream's. */
  records?: number[][];
  /** A clip in the avatar's file, for the mixer to play in place of Mien's motion. */
  clip?: string;
}

export interface Result {
  tracks: number;
  mienUs: number;
  mixerUs: number;
}

/** The first character's record in each frame. */
function firstRecords({ frames }: WatchResponse): Uint8Array[] {
  const decoder = new CharacterDecoder();
  return frames.map(({ poses }) => poses.subarray(0, decoder.decode(poses, 0, new Pose())));
}

/** How many ticks late a character starts, so that neighbours do not take the same branches. */
function lateness(character: number): number {
  return (character * 37) % (ROUND_TICKS - 1);
}

/** What the socket would deliver, for a crowd that all make the same motion. */
function messagesOf(records: Uint8Array[], ids: string[]): Uint8Array[] {
  const participants = ids.map((id) => ({ id, kind: ParticipantKind.CHARACTER }));
  return Array.from({ length: ROUND_TICKS * (ROUNDS + 1) }, (_, i) => {
    const poses = Uint8Array.from(ids.flatMap((_, c) => [...records[Math.max(i - lateness(c), 0) % records.length]]));
    const roster = i === 0 ? { room: 'bench', tickRateHz: TICK_HZ, participants } : undefined;
    const frame = { roomHandle: 1, tick: BigInt(i + 1), serverTimeMs: BigInt(Math.round((i * 1000) / TICK_HZ)), poses, roster };
    return toBinary(ConnectResponseSchema, create(ConnectResponseSchema, { frames: [frame] }));
  });
}

function timed(work: () => void): number {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}

/** Sums the least time of each span over several passes, which leaves out what other processes took. */
function race(avatars: Avatar[], records: Uint8Array[], clip: AnimationClip, drawHz: number): Result {
  const ids = avatars.map((_, i) => `c${i}`);
  const messages = messagesOf(records, ids);
  const mixers = avatars.map(({ root }) => new AnimationMixer(root));
  const draws = drawHz / TICK_HZ;
  const least = { mien: messages.map(() => Infinity), mixer: messages.map(() => Infinity) };
  // Short spans are seldom interrupted, but must be long for the clock's 5 µs.
  const span = avatars.length < 100 ? 10 : 1;
  for (let pass = 0; pass < (avatars.length < 100 ? 15 : 3); pass++) {
    const receiver = new Receiver();
    const room = receiver.open('bench');
    const mienTick = (tick: number): void => {
      const nowMs = (tick * 1000) / TICK_HZ;
      receiver.receive(fromBinary(ConnectResponseSchema, messages[tick]), nowMs);
      for (let draw = 0; draw < draws; draw++) {
        room.update(nowMs + (draw * 1000) / drawHz);
        for (let i = 0; i < avatars.length; i++) avatars[i].apply(room.pose(ids[i]));
      }
    };
    const mixerTick = (): void => {
      for (let draw = 0; draw < draws; draw++) for (const mixer of mixers) mixer.update(1 / drawHz);
    };
    // Between keys, as Mien's draws are between frames.
    mixers.forEach((mixer, c) => (mixer.clipAction(clip).reset().play().time = (0.1 - lateness(c)) / TICK_HZ));
    for (let first = 0; first < messages.length; first += ROUND_TICKS) {
      for (const [side, step] of [[least.mien, mienTick], [least.mixer, mixerTick]] as const) {
        for (let tick = first; tick < first + ROUND_TICKS; tick += span) {
          const ms = timed(() => {
            for (let i = tick; i < tick + span; i++) step(i);
          });
          side[tick] = Math.min(side[tick], ms);
        }
      }
    }
  }
  const micros = (times: number[]): number =>
    (1000 * times.slice(ROUND_TICKS).filter(Number.isFinite).reduce((a, b) => a + b)) / (ROUND_TICKS * ROUNDS * draws * avatars.length);
  return { tracks: clip.tracks.length, mienUs: micros(least.mien), mixerUs: micros(least.mixer) };
}

export async function measure(trial: Case): Promise<Result[]> {
  const stream = await loadStream(trial.streamUrl);
  const gltf = await loadGltf(trial.avatarUrl);
  const template = new Avatar(await describeAvatar(gltf), stream.rigs[0].binding!);
  const records = trial.records?.map((bytes) => Uint8Array.from(bytes)) ?? firstRecords(stream);
  const own = gltf.animations.find(({ name }) => name === trial.clip);
  if (trial.clip && !own) throw new Error(`the avatar has no clip named ${trial.clip}`);
  const clip = own ? lean(own.tracks) : recordClip(template, records, TICK_HZ);
  const crowds = [10, 200].map((count) => Array.from({ length: count }, () => template.clone()));
  return [60, 30].flatMap((drawHz) => crowds.map((avatars) => race(avatars, records, clip, drawHz)));
}
