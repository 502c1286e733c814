import {
  FIRST_FACE_PART,
  FIRST_PARAMETER_PART,
  HIPS_PART,
  PART_COUNT,
  POSITION_PART,
  PartSet,
  ROOT_ROTATION_PART,
  lowestBit,
} from '../parts.js';
import type { Pose } from '../pose.js';
import { BitReader, corrupt } from './bit_reader.js';
import {
  CHANNELS,
  FACE_GROUPS,
  GROUP_COUNT,
  GROUP_STARTS,
  HIPS_SCALE,
  POSITION_SCALE,
  ROTATION_SCALES,
  WEIGHT_SCALE,
} from './layout.js';

const PREDICTED = 0;
const SELF_CONTAINED = 1;
const SYNC = 2;

// Where a channel's two numbers are in a decoder's state.
const VALUE = 0;
const VELOCITY = 1;

// Shared by all decoders, so that they stay in cache.
const reader = new BitReader();
const touched = new PartSet();

/** Where the record that starts at `offset` ends, which may be past the end of `poses`. */
export function recordEnd(poses: Uint8Array, offset: number): number {
  if (offset >= poses.length) return offset + 1;
  const first = poses[offset];
  if (first < 128) return offset + 1 + first;
  return offset + 2 + (first - 128) + 128 * (poses[offset + 1] ?? 0);
}

function readHeader(): number {
  const header = reader.golomb(0);
  if (header < 0 || header > 31) throw corrupt("a group's header is over 31");
  return header;
}

function readNumber(header: number): number {
  if (header === 0) return 0;
  const code = reader.golomb(header - 1);
  return (code >>> 1) ^ -(code & 1);
}

function readGroup(group: number, state: Int32Array, field: number): void {
  const header = readHeader();
  for (let i = GROUP_STARTS[group]; i < GROUP_STARTS[group + 1]; i++) state[CHANNELS[i] * 2 + field] = readNumber(header);
}

/** Returns whether the group may change in the next record even if all of its numbers are 0. */
function predictGroup(group: number, state: Int32Array): boolean {
  const header = readHeader();
  const isFace = (FACE_GROUPS & (1 << group)) !== 0;
  let live = false;
  for (let i = GROUP_STARTS[group], end = GROUP_STARTS[group + 1]; i < end; i++) {
    const channel = CHANNELS[i];
    const old = state[channel * 2 + VALUE];
    const velocity = state[channel * 2 + VELOCITY];
    let prediction = velocity >= -1 && velocity <= 1 ? old : (old + velocity) | 0;
    if (isFace) prediction = Math.min(Math.max(prediction, 0), WEIGHT_SCALE);
    const value = (prediction + readNumber(header)) | 0;
    state[channel * 2 + VALUE] = value;
    state[channel * 2 + VELOCITY] = value - old;
    if (value !== old) touched.add(channel >> 2);
    // A face value out of range is pulled back by the next prediction.
    live ||= value !== old || (isFace && value !== prediction);
  }
  return live;
}

/** Follows one character through the frames of one subscription. */
export class CharacterDecoder {
  private readonly state = new Int32Array(PART_COUNT * 4 * 2);
  /** 0 until a record has given the whole state. */
  private precision = 0;
  /** A bit for each group that may change even if all of its numbers are 0. */
  private liveGroups = 0;

  /**
   * Decodes the record at `offset` into `pose`, and returns where the next one starts.
   * Throws a MienError on bad bytes, and then refuses predicted records until a whole one comes.
   */
  decode(poses: Uint8Array, offset: number, pose: Pose): number {
    this.read(poses, offset);
    for (let part = 0; part < PART_COUNT; part++) this.writePart(part, pose.values, part * 4);
    pose.markChanged();
    return recordEnd(poses, offset);
  }

  /** Refuses predicted records until a whole one comes. Call it when a frame was lost. */
  invalidate(): void {
    this.precision = 0;
  }

  /** @internal Like `decode`, but only returns which parts changed. The set is reused by the next call. */
  read(poses: Uint8Array, offset: number): PartSet {
    let precision = this.precision;
    this.precision = 0;
    const end = recordEnd(poses, offset);
    if (end > poses.length) throw corrupt('a record is cut short');
    reader.open(poses, offset + (poses[offset] < 128 ? 1 : 2), end);
    const kind = reader.bits(2);
    if (kind === PREDICTED) {
      if (precision === 0) throw corrupt('a predicted record has nothing to follow');
      this.readPredicted();
    } else if (kind === SELF_CONTAINED || kind === SYNC) {
      precision = reader.bits(8);
      if (precision === 0) throw corrupt('the precision is 0');
      this.readWhole(kind === SYNC);
    } else {
      throw corrupt('a record is of an unknown kind');
    }
    this.precision = precision;
    return touched;
  }

  /** @internal Writes a part's four numbers to `out`, from index `at`. */
  writePart(part: number, out: Float32Array, at: number): void {
    const { state } = this;
    const x = state[part * 8];
    const y = state[part * 8 + 2];
    const z = state[part * 8 + 4];
    if (part <= ROOT_ROTATION_PART) {
      const unit = (ROTATION_SCALES[part] * this.precision) / 16;
      const gain = (2 * unit) / (unit * unit + x * x + y * y + z * z);
      out[at] = x * gain;
      out[at + 1] = y * gain;
      out[at + 2] = z * gain;
      out[at + 3] = unit * gain - 1;
    } else if (part >= FIRST_FACE_PART && part < FIRST_PARAMETER_PART) {
      for (let i = 0; i < 4; i++) out[at + i] = Math.min(Math.max(state[part * 8 + i * 2], 0), WEIGHT_SCALE) / WEIGHT_SCALE;
    } else {
      let scale = WEIGHT_SCALE;
      if (part === POSITION_PART) scale = POSITION_SCALE;
      if (part === HIPS_PART) scale = (HIPS_SCALE * this.precision) / 16;
      for (let i = 0; i < 4; i++) out[at + i] = state[part * 8 + i * 2] / scale;
    }
  }

  private readWhole(hasVelocities: boolean): void {
    this.state.fill(0);
    for (let group = 0; group < GROUP_COUNT; group++) {
      readGroup(group, this.state, VALUE);
      if (hasVelocities) readGroup(group, this.state, VELOCITY);
    }
    this.liveGroups = -1;
    touched.fill();
  }

  private readPredicted(): void {
    const stops = this.liveGroups | (1 << GROUP_COUNT);
    let liveGroups = 0;
    touched.clear();
    for (let group = 0; group < GROUP_COUNT; group++) {
      // A group at rest that stays so is a single 1 bit.
      group += reader.skipOnes(lowestBit(stops >> group));
      if (group < GROUP_COUNT && predictGroup(group, this.state)) liveGroups |= 1 << group;
    }
    this.liveGroups = liveGroups;
  }
}
