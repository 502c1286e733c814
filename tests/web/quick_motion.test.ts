import { describe, expect, test } from 'vitest';
import { Feed } from './support/feed.js';
import { KIND, PRECISION_16, groups, record } from './support/records.js';

const NAMES = ['state', 'speed', 'gazeX', 'saccade', 'lookX'];
const [LEFT_EYE_Y, EYE_LOOK_OUT_LEFT, NECK_Y] = [6 * 4 + 1, 6, 4 * 4 + 1];

/** Everything stands at `turn`, from 0 to 1. */
function turned(turn: number, saccadeS: number) {
  const parameters = [turn, turn, turn, saccadeS, turn].map((value) => value * 64);
  const values = { 1: [0, turn * 100], 2: [0, turn * 200], 8: parameters, 10: [0, 0, 0, 0, turn * 64] };
  return record(KIND.selfContained + PRECISION_16 + groups(values));
}

function play(records: Uint8Array[]) {
  const feed = new Feed(10);
  feed.parameters = NAMES;
  records.forEach((one, i) => feed.send(i * 100, [one]));
  return (ms: number) => (feed.room.seek(ms), feed.room.pose('a')!);
}

describe('a saccade at 10 Hz', () => {
  test('takes its own length, while the rest takes the interval', () => {
    const at = play([turned(0, 0), turned(1, 1 / 16)]);
    const samples = [30, 68.75, 100].map((ms) => {
      const pose = at(ms);
      const eyes = [pose.bones[LEFT_EYE_Y], pose.face[EYE_LOOK_OUT_LEFT], pose.parameter('gazeX')!, pose.parameter('lookX')!];
      return { eyes, neck: pose.bones[NECK_Y], steps: [pose.parameter('state'), pose.parameter('saccade')], speed: pose.parameter('speed') };
    });
    const [early, middle, end] = samples;
    expect(early.eyes).toEqual([0, 0, 0, 0]);
    end.eyes.forEach((value, i) => expect(middle.eyes[i] / value).toBeCloseTo(0.5, 2));
    expect(early.neck / end.neck).toBeCloseTo(0.3, 2);
    expect(early.speed).toBeCloseTo(0.3);
    expect(samples.map(({ steps }) => steps)).toEqual([[0, 1 / 16], [0, 1 / 16], [1, 1 / 16]]);
    expect(at(100).parameter('other')).toBeUndefined();
  });

  test('that spans a frame does not pause there', () => {
    const at = play([turned(0, 0), turned(0.5, 1 / 16), turned(1, 1 / 16)]);
    expect([37, 68.75, 131.25, 163].map((ms) => at(ms).parameter('gazeX'))).toEqual([0, 0.25, 0.75, 1]);
  });

  test('is not made of a pursuit', () => {
    expect(play([turned(0, 0), turned(1, 0)])(25).parameter('gazeX')).toBe(0.25);
  });
});

test.each([10, 20, 30, 50])('a blink in one frame of %i a second is seen shut at any phase of 30 Hz', (hz) => {
  for (let phaseMs = 0; phaseMs < 34; phaseMs += 0.7) {
    const feed = new Feed(hz);
    [0, 0, 0, 1, 0, 0].forEach((blink, i) => feed.send((i * 1000) / hz, [{ blink }]));
    const seen = Array.from({ length: 20 }, (_, draw) => (feed.room.seek(phaseMs + (draw * 1000) / 30), feed.room.pose('a')!.face[0]));
    expect(Math.max(...seen)).toBeGreaterThan(0.9);
    expect(seen.at(-1)).toBe(0);
  }
});

test('parameters that change their meaning are cut to, and named as of the frame shown', () => {
  const feed = new Feed(10);
  feed.parameters = NAMES;
  feed.send(0, [turned(0, 0)]);
  feed.parameters = ['other'];
  feed.send(100, [turned(1, 0)], ['a']);
  feed.room.seek(0);
  expect(feed.room.pose('a')!.parameter('state')).toBe(0);
  feed.room.seek(50);
  expect(feed.room.pose('a')!.parameter('other')).toBe(1);
});
