// The tables of docs/frame-format.md. A channel is named by its index in Pose.values.
import { FIRST_FACE_PART, FIRST_PARAMETER_PART, HIPS_PART, POSITION_PART, PartSet, ROOT_ROTATION_PART } from '../parts.js';

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

function of(axes: string, ...parts: number[]): number[] {
  return parts.flatMap((part) => [...axes].map((axis) => part * 4 + 'xyz'.indexOf(axis)));
}

function face(first: number, last: number): number[] {
  return range(FIRST_FACE_PART * 4 + first, FIRST_FACE_PART * 4 + last);
}

function parameters(first: number, last: number): number[] {
  return range(FIRST_PARAMETER_PART * 4 + first, FIRST_PARAMETER_PART * 4 + last);
}

function fingers(...firstJoints: number[]): number[] {
  return firstJoints.flatMap((bone) => [bone, bone + 10, bone + 20]);
}

export interface Group {
  count: number;
  /** Three numbers for each channel: its index, and its part's bit in a PartSet's `low` and in its other word. */
  table: Int32Array;
  /** Whether that other word is `weights`, and not `high`. */
  isWeights: boolean;
  isFace: boolean;
}

function toGroup(channels: number[]): Group {
  const table = channels.flatMap((channel) => {
    const parts = new PartSet();
    parts.add(channel >> 2);
    return [channel, parts.low, parts.high | parts.weights];
  });
  const isWeights = channels[0] >= FIRST_FACE_PART * 4;
  const isFace = isWeights && channels[0] < FIRST_PARAMETER_PART * 4;
  return { count: channels.length, table: Int32Array.from(table), isWeights, isFace };
}

export const GROUPS: readonly Group[] = [
  of('xy', 6, 7),
  of('xyz', 4, 5),
  of('xyz', 0, 1, 2, 3),
  of('xyz', HIPS_PART),
  of('xyz', 11, 15, 19, 23),
  of('xyz', 12, 16, 20, 24),
  of('xyz', 9, 13, 17, 10, 14, 18),
  parameters(0, 7),
  face(0, 1),
  face(2, 9),
  face(10, 23),
  face(52, 66),
  of('x', 8),
  face(24, 51),
  of('z', ...fingers(26, 27, 28, 29)),
  of('z', ...fingers(31, 32, 33, 34)),
  of('xyz', ...fingers(25)),
  of('xyz', ...fingers(30)),
  of('xyz', POSITION_PART, ROOT_ROTATION_PART),
  [...of('xyz', 21, 22), ...of('z', 6, 7), ...of('yz', 8)],
  parameters(8, 15),
  parameters(16, 23),
  of('xy', ...fingers(26, 27, 28, 29)),
  of('xy', ...fingers(31, 32, 33, 34)),
].map(toGroup);

/** A self-contained record holds these channels as differences from those of the bone before. */
export const FOLLOWING_FINGERS: readonly number[] = of('xyz', ...fingers(27, 28, 29, 32, 33, 34));

/** Steps to the unit at a precision of 16, for each bone and the root. */
export const ROTATION_SCALES = new Float64Array(ROOT_ROTATION_PART + 1);
for (const [firstBone, scale] of [
  [0, 9216],
  [8, 256],
  [9, 5632],
  [11, 7168],
  [13, 3072],
  [15, 6144],
  [17, 1024],
  [19, 4096],
  [21, 256],
  [23, 2048],
  [25, 576],
  [35, 384],
  [45, 224],
  [ROOT_ROTATION_PART, 32768],
]) {
  ROTATION_SCALES.fill(scale, firstBone);
}
export const POSITION_SCALE = 2048;
export const HIPS_SCALE = 2560;
/** For face channels and parameters. */
export const WEIGHT_SCALE = 64;
