import {
  FIRST_FACE_PART,
  FIRST_PARAMETER_PART,
  HIPS_PART,
  PART_COUNT,
  POSITION_PART,
  ROOT_ROTATION_PART,
  type Pose,
} from '../pose.js';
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

// Shared by all decoders, so that they stay in cache.
const reader = new BitReader();
const touched = new Uint8Array(PART_COUNT);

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

function readGroup(group: number, numbers: Int32Array): void {
  const header = readHeader();
  for (let i = GROUP_STARTS[group]; i < GROUP_STARTS[group + 1]; i++) numbers[CHANNELS[i]] = readNumber(header);
}

/** Follows one character through the frames of one subscription. */
export class CharacterDecoder {
  private readonly values = new Int32Array(PART_COUNT * 4);
  private readonly velocities = new Int32Array(PART_COUNT * 4);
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
    for (let part = 0; part < PART_COUNT; part++) this.writePart(part, pose.values);
    pose.markChanged();
    return recordEnd(poses, offset);
  }

  /** Refuses predicted records until a whole one comes. Call it when a frame was lost. */
  invalidate(): void {
    this.precision = 0;
  }

  /**
   * Like `decode`, but writes only the parts that changed to `values`, which must hold the
   * previous result. Lists them in `parts` and returns their number.
   */
  decodeChanges(poses: Uint8Array, offset: number, values: Float32Array, parts: Uint8Array): number {
    this.read(poses, offset);
    let count = 0;
    for (let part = 0; part < PART_COUNT; part++) {
      if (touched[part] === 0) continue;
      touched[part] = 0;
      parts[count++] = part;
      this.writePart(part, values);
    }
    return count;
  }

  private read(poses: Uint8Array, offset: number): void {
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
  }

  private readWhole(hasVelocities: boolean): void {
    if (!hasVelocities) this.velocities.fill(0);
    for (let group = 0; group < GROUP_COUNT; group++) {
      readGroup(group, this.values);
      if (hasVelocities) readGroup(group, this.velocities);
    }
    this.liveGroups = -1;
    touched.fill(1);
  }

  private readPredicted(): void {
    const { values, velocities } = this;
    let liveGroups = 0;
    for (let group = 0; group < GROUP_COUNT; group++) {
      const bit = 1 << group;
      const header = readHeader();
      if (header === 0 && (this.liveGroups & bit) === 0) continue;
      const isFace = (FACE_GROUPS & bit) !== 0;
      for (let i = GROUP_STARTS[group], end = GROUP_STARTS[group + 1]; i < end; i++) {
        const channel = CHANNELS[i];
        const old = values[channel];
        const velocity = velocities[channel];
        let prediction = velocity >= -1 && velocity <= 1 ? old : (old + velocity) | 0;
        if (isFace) prediction = Math.min(Math.max(prediction, 0), WEIGHT_SCALE);
        const value = (prediction + readNumber(header)) | 0;
        values[channel] = value;
        velocities[channel] = value - old;
        if (value !== old) touched[channel >> 2] = 1;
        // A face value out of range is pulled back by the next prediction.
        if (value !== old || (isFace && value !== prediction)) liveGroups |= bit;
      }
    }
    this.liveGroups = liveGroups;
  }

  private writePart(part: number, out: Float32Array): void {
    const { values } = this;
    const at = part * 4;
    if (part <= ROOT_ROTATION_PART) {
      const step = 16 / (ROTATION_SCALES[part] * this.precision);
      const x = values[at] * step;
      const y = values[at + 1] * step;
      const z = values[at + 2] * step;
      const gain = 2 / (1 + x * x + y * y + z * z);
      out[at] = x * gain;
      out[at + 1] = y * gain;
      out[at + 2] = z * gain;
      out[at + 3] = gain - 1;
    } else if (part >= FIRST_FACE_PART && part < FIRST_PARAMETER_PART) {
      for (let i = at; i < at + 4; i++) out[i] = Math.min(Math.max(values[i], 0), WEIGHT_SCALE) / WEIGHT_SCALE;
    } else {
      let scale = WEIGHT_SCALE;
      if (part === POSITION_PART) scale = POSITION_SCALE;
      if (part === HIPS_PART) scale = (HIPS_SCALE * this.precision) / 16;
      for (let i = at; i < at + 4; i++) out[i] = values[i] / scale;
    }
  }
}
