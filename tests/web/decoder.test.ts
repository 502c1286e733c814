import { CharacterDecoder, Code, MienError, Pose } from '@mien/client';
import { describe, expect, test } from 'vitest';
import { Feed } from './support/feed.js';
import { KIND, PRECISION_16, golomb, group, groups, record, seededRandom, simpleRecord } from './support/records.js';
import { codecVectors, type Vector } from './support/vectors.js';

const streams = codecVectors();
const bytesOf = (vector: Vector) => Uint8Array.from(Buffer.from(vector.record, 'hex'));

function expectPose(pose: Pose, vector: Vector) {
  for (const part of ['bones', 'hips', 'position', 'rotation', 'face', 'parameters'] as const) {
    const expected = part === 'bones' ? vector.rotations : vector[part];
    expect(pose[part].length).toBe(expected.length);
    const errors = expected.map((value, i) => Math.abs(pose[part][i] - value) / Math.max(Math.abs(value), 1));
    expect(Math.max(...errors), part).toBeLessThan(1e-6);
  }
}

function decodeAll(...records: Uint8Array[]) {
  const decoder = new CharacterDecoder();
  const pose = new Pose();
  for (const bytes of records) decoder.decode(bytes, 0, pose);
  return pose;
}

describe("the C++ encoder's records", () => {
  test('decode to what the C++ decoder makes of them', () => {
    expect(streams.flat().length).toBeGreaterThan(50);
    for (const stream of streams) {
      const decoder = new CharacterDecoder();
      const pose = new Pose();
      for (const vector of stream) {
        expect(decoder.decode(bytesOf(vector), 0, pose)).toBe(vector.record.length / 2);
        expectPose(pose, vector);
      }
    }
  });

  test('decode side by side in one frame, with long records and short', () => {
    const followers = streams.map(() => ({ decoder: new CharacterDecoder(), pose: new Pose() }));
    for (let tick = 0; tick < streams[0].length; tick++) {
      const poses = Buffer.concat(streams.map((stream) => bytesOf(stream[tick])));
      let offset = 0;
      followers.forEach(({ decoder, pose }, i) => {
        offset = decoder.decode(poses, offset, pose);
        expectPose(pose, streams[i][tick]);
      });
    }
  });
});

test('playback, which works on changes alone, ends each step on the whole frame', () => {
  const feed = new Feed();
  streams[0].forEach((vector, i) => {
    feed.send(i * 10, [bytesOf(vector)]);
    // Some frames pass unseen.
    if (i % 5 > 2) return;
    feed.room.seek(i * 10 - 5);
    feed.room.seek(i * 10);
    expectPose(feed.room.pose('a')!, vector);
  });
});

describe('the format', () => {
  const whole = KIND.selfContained + PRECISION_16;

  test('bits past the end read as 1, so an empty tail is all zeros', () => {
    expect(decodeAll(record(whole)).values).toEqual(new Pose().values);
  });

  test('a velocity carries on through records that say nothing, unless it is a single step', () => {
    const moving = (step: number) => record(KIND.predicted + groups({ 19: [step] }));
    const empty = record(KIND.predicted);
    expect(decodeAll(record(whole), moving(2), empty, empty).position[0]).toBe(6 / 2048);
    expect(decodeAll(record(whole), moving(1), empty, empty).position[0]).toBe(1 / 2048);
  });

  test('a face value out of range is clamped by the next prediction', () => {
    const blink = (number: number) => record(KIND.predicted + groups({ 9: [number] }));
    const empty = record(KIND.predicted);
    expect(decodeAll(record(whole + groups({ 9: [65] })), blink(1), empty, empty, blink(-32)).face[0]).toBe(0.5);
  });

  test('sums wrap at 32 bits', () => {
    const pose = decodeAll(record(whole + groups({ 19: [2 ** 31 - 1] })), record(KIND.predicted + groups({ 19: [1] })));
    expect(pose.position[0]).toBe(-(2 ** 20));
  });

  test.each([
    ['cut short', new Uint8Array(0)],
    ['cut short', Uint8Array.of(5, 0)],
    ['cut short', Uint8Array.of(200)],
    ['unknown kind', Uint8Array.of(0)],
    ['precision is 0', record(KIND.sync + '00000000')],
    ['over 31', record(whole + golomb(32))],
    ['longer than 32 bits', record(whole + group(1) + golomb(1) + '0'.repeat(32))],
  ])('%s is an error, after which nothing can be predicted', (cause, bytes) => {
    const decoder = new CharacterDecoder();
    const pose = new Pose();
    decoder.decode(simpleRecord({ x: 1 }), 0, pose);
    expect(() => decoder.decode(bytes, 0, pose)).toThrow(cause);
    expect(() => decoder.decode(record(KIND.predicted), 0, pose)).toThrow('nothing to follow');
    expect(pose.position[0]).toBe(1);
    decoder.decode(simpleRecord({ x: 2 }), 0, pose);
    expect(pose.position[0]).toBe(2);
  });
});

test('any bytes give a finite pose or a MienError', () => {
  const random = seededRandom(1);
  const below = (limit: number) => Math.floor(random() * limit);
  const decoder = new CharacterDecoder();
  const pose = new Pose();
  const outcomes = { decoded: 0, refused: 0 };
  for (let i = 0; i < 20_000; i++) {
    const length = below(128);
    const bytes = i % 2 ? bytesOf(streams[0][below(3)]) : Uint8Array.from({ length: length + 1 }, (_, at) => (at ? below(256) : length));
    bytes[below(bytes.length)] = below(4) ? below(256) : 0;
    try {
      decoder.decode(bytes, 0, pose);
      outcomes.decoded++;
    } catch (error) {
      if (!(error instanceof MienError) || error.code !== Code.DATA_LOSS) throw error;
      outcomes.refused++;
    }
    if (!pose.values.every(Number.isFinite)) throw new Error(`not finite after ${Buffer.from(bytes).toString('hex')}`);
  }
  expect(Math.min(outcomes.decoded, outcomes.refused)).toBeGreaterThan(1000);
});
