import { CharacterDecoder } from '../codec/decoder.js';
import { PART_COUNT, POSITION_PART, Pose, ROOT_ROTATION_PART } from '../pose.js';

/** A longer step or a wider turn between two frames is a teleport. */
const TELEPORT_METRES = 1.25;
const TELEPORT_HALF_ANGLE_COSINE = Math.cos(Math.PI / 4);

function dot(a: Float32Array, b: Float32Array, at: number): number {
  return a[at] * b[at] + a[at + 1] * b[at + 1] + a[at + 2] * b[at + 2] + a[at + 3] * b[at + 3];
}

/** One character between two frames. It works only on the parts in which they differ. */
export class Track {
  readonly decoder = new CharacterDecoder();
  readonly pose = new Pose();
  /** Whether `pose` has been filled from a frame. */
  posed = false;

  private readonly from = new Float32Array(PART_COUNT * 4);
  private readonly to = new Float32Array(PART_COUNT * 4);
  private readonly moving = new Uint8Array(PART_COUNT);
  private movingCount = 0;
  private teleports = false;
  private fraction = 0;

  /** Steps to the next frame. If its record is bad, this throws and the pose holds still. */
  advance(poses: Uint8Array, offset: number): void {
    this.settle();
    this.movingCount = this.decoder.decodeChanges(poses, offset, this.to, this.moving);
    if (!this.posed) this.settle();
    this.posed = true;
    this.teleports = this.isTeleport();
  }

  /** Sets the pose to `fraction` of the way, 0 to 1, from the earlier frame to the later. */
  sample(fraction: number): void {
    if (this.teleports && fraction < 1) fraction = 0;
    if (fraction === this.fraction || this.movingCount === 0) return;
    this.fraction = fraction;
    const { from, to, moving } = this;
    const { values, partVersions } = this.pose;
    const version = ++this.pose.version;
    for (let i = 0; i < this.movingCount; i++) {
      const part = moving[i];
      const at = part * 4;
      const isRotation = part <= ROOT_ROTATION_PART;
      // Either sign is the same rotation, but only one leads the shorter way.
      const rest = isRotation && dot(from, to, at) < 0 ? fraction - 1 : 1 - fraction;
      const x = from[at] * rest + to[at] * fraction;
      const y = from[at + 1] * rest + to[at + 1] * fraction;
      const z = from[at + 2] * rest + to[at + 2] * fraction;
      const w = from[at + 3] * rest + to[at + 3] * fraction;
      const gain = isRotation ? 1 / Math.sqrt(x * x + y * y + z * z + w * w) : 1;
      values[at] = x * gain;
      values[at + 1] = y * gain;
      values[at + 2] = z * gain;
      values[at + 3] = w * gain;
      partVersions[part] = version;
    }
  }

  /** Comes to rest on the later frame. */
  private settle(): void {
    const { from, to, moving } = this;
    const { values, partVersions } = this.pose;
    const version = ++this.pose.version;
    for (let i = 0; i < this.movingCount; i++) {
      const at = moving[i] * 4;
      values[at] = from[at] = to[at];
      values[at + 1] = from[at + 1] = to[at + 1];
      values[at + 2] = from[at + 2] = to[at + 2];
      values[at + 3] = from[at + 3] = to[at + 3];
      partVersions[moving[i]] = version;
    }
    this.movingCount = 0;
    this.fraction = 0;
  }

  private isTeleport(): boolean {
    const { from, to } = this;
    let squared = 0;
    for (let i = POSITION_PART * 4; i < POSITION_PART * 4 + 3; i++) squared += (to[i] - from[i]) * (to[i] - from[i]);
    return (
      squared > TELEPORT_METRES * TELEPORT_METRES ||
      Math.abs(dot(from, to, ROOT_ROTATION_PART * 4)) < TELEPORT_HALF_ANGLE_COSINE
    );
  }
}
