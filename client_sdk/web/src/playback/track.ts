import { CharacterDecoder } from '../codec/decoder.js';
import {
  FIRST_FACE_PART,
  FIRST_HIGH_PART,
  PART_COUNT,
  POSITION_PART,
  PartSet,
  ROOT_ROTATION_PART,
  lowestBit,
} from '../parts.js';
import { Pose } from '../pose.js';

/** A longer step or a wider turn between two frames is a teleport. */
const TELEPORT_METRES = 1.25;
const TELEPORT_HALF_ANGLE_COSINE = Math.cos(Math.PI / 4);

/** Each part has its four numbers in the earlier frame, and then those in the later one. */
const STRIDE = 8;
const LATER = 4;
const NOTHING = new PartSet();

function dot(ends: Float32Array, part: number): number {
  const at = part * STRIDE;
  return ends[at] * ends[at + 4] + ends[at + 1] * ends[at + 5] + ends[at + 2] * ends[at + 6] + ends[at + 3] * ends[at + 7];
}

function copyLater(ends: Float32Array, part: number): void {
  const at = part * STRIDE;
  ends[at] = ends[at + 4];
  ends[at + 1] = ends[at + 5];
  ends[at + 2] = ends[at + 6];
  ends[at + 3] = ends[at + 7];
}

/** One character between two frames. It works only on the parts in which they differ. */
export class Track {
  readonly decoder = new CharacterDecoder();
  readonly pose = new Pose();

  private readonly ends = new Float32Array(PART_COUNT * STRIDE);
  private readonly moving = new PartSet();
  /** The parts that have moved since the last sample. */
  private readonly unsampled = new PartSet();
  private started = false;
  private teleports = false;
  /** The one last sampled, or -1 after a step. */
  private fraction = -1;

  /** Whether `pose` has been filled from a frame. */
  get posed(): boolean {
    return this.pose.version > 0;
  }

  /** Steps to the next frame. If its record is bad, this throws and the pose holds still. */
  advance(poses: Uint8Array, offset: number): void {
    let changed = NOTHING;
    try {
      changed = this.decoder.read(poses, offset);
    } finally {
      this.step(changed);
    }
  }

  /** Sets the pose to `fraction` of the way, 0 to 1, from the earlier frame to the later. */
  sample(fraction: number): void {
    if (this.teleports && fraction < 1) fraction = 0;
    if (fraction === this.fraction || !this.started) return;
    this.fraction = fraction;
    const { changed } = this.pose;
    changed.clear();
    changed.addAll(this.moving);
    changed.addAll(this.unsampled);
    this.unsampled.clear();
    this.pose.version++;
    this.blend(changed.low, 0);
    this.blend(changed.high, FIRST_HIGH_PART);
    this.blend(changed.weights, FIRST_FACE_PART);
  }

  private step(changed: PartSet): void {
    const { moving } = this;
    this.shift(moving.low, changed.low, 0);
    this.shift(moving.high, changed.high, FIRST_HIGH_PART);
    this.shift(moving.weights, changed.weights, FIRST_FACE_PART);
    if (!this.started && changed !== NOTHING) {
      for (let part = 0; part < PART_COUNT; part++) copyLater(this.ends, part);
      this.started = true;
    }
    this.unsampled.addAll(moving);
    moving.clear();
    moving.addAll(changed);
    this.teleports = (changed.has(POSITION_PART) || changed.has(ROOT_ROTATION_PART)) && this.isTeleport();
    this.fraction = -1;
  }

  private shift(moved: number, changed: number, first: number): void {
    const { ends, decoder } = this;
    for (; moved !== 0; moved &= moved - 1) copyLater(ends, first + lowestBit(moved));
    for (; changed !== 0; changed &= changed - 1) {
      const part = first + lowestBit(changed);
      const at = part * STRIDE;
      decoder.writePart(part, ends, at + LATER);
      // Either sign is the same rotation, but only one leads the shorter way.
      if (part <= ROOT_ROTATION_PART && dot(ends, part) < 0) for (let i = at; i < at + LATER; i++) ends[i] = -ends[i];
    }
  }

  private blend(bits: number, first: number): void {
    const { ends, fraction } = this;
    const { values } = this.pose;
    const rest = 1 - fraction;
    for (; bits !== 0; bits &= bits - 1) {
      const part = first + lowestBit(bits);
      const at = part * STRIDE;
      const x = ends[at] * rest + ends[at + 4] * fraction;
      const y = ends[at + 1] * rest + ends[at + 5] * fraction;
      const z = ends[at + 2] * rest + ends[at + 6] * fraction;
      const w = ends[at + 3] * rest + ends[at + 7] * fraction;
      const gain = part <= ROOT_ROTATION_PART ? 1 / Math.sqrt(x * x + y * y + z * z + w * w) : 1;
      values[part * 4] = x * gain;
      values[part * 4 + 1] = y * gain;
      values[part * 4 + 2] = z * gain;
      values[part * 4 + 3] = w * gain;
    }
  }

  private isTeleport(): boolean {
    const { ends } = this;
    const at = POSITION_PART * STRIDE;
    const x = ends[at + 4] - ends[at];
    const y = ends[at + 5] - ends[at + 1];
    const z = ends[at + 6] - ends[at + 2];
    return (
      x * x + y * y + z * z > TELEPORT_METRES * TELEPORT_METRES ||
      dot(ends, ROOT_ROTATION_PART) < TELEPORT_HALF_ANGLE_COSINE
    );
  }
}
