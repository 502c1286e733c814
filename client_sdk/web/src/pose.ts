export const BONE_COUNT = 55;
export const FACE_CHANNEL_COUNT = 67;
export const PARAMETER_COUNT = 16;

// A pose is a row of parts, four numbers each. A part is the unit in which
// changes are tracked. The bones are the first parts, in stream order.
export const ROOT_ROTATION_PART = BONE_COUNT;
export const POSITION_PART = ROOT_ROTATION_PART + 1;
export const HIPS_PART = POSITION_PART + 1;
export const FIRST_FACE_PART = HIPS_PART + 1;
export const FIRST_PARAMETER_PART = FIRST_FACE_PART + Math.ceil(FACE_CHANNEL_COUNT / 4);
export const PART_COUNT = FIRST_PARAMETER_PART + PARAMETER_COUNT / 4;

/** One character at one moment. Quaternions are x, y, z, w. */
export class Pose {
  /** The storage behind every view below. */
  readonly values = new Float32Array(PART_COUNT * 4);
  /** Each bone relative to its parent, in T-pose space and stream order. */
  readonly bones = this.view(0, BONE_COUNT * 4);
  /** The character's origin in room space, in metres. */
  readonly position = this.view(POSITION_PART, 3);
  readonly rotation = this.view(ROOT_ROTATION_PART, 4);
  /** How far the hips are from their rest position, in hips heights. */
  readonly hips = this.view(HIPS_PART, 3);
  /** From 0 to 1, in stream order. */
  readonly face = this.view(FIRST_FACE_PART, FACE_CHANNEL_COUNT);
  /** The roster names them. */
  readonly parameters = this.view(FIRST_PARAMETER_PART, PARAMETER_COUNT);

  /** Rises whenever the pose changes. */
  version = 0;
  /** The version in which each part last changed. */
  readonly partVersions = new Float64Array(PART_COUNT);

  constructor() {
    for (let part = 0; part <= ROOT_ROTATION_PART; part++) this.values[part * 4 + 3] = 1;
  }

  /** Call this after writing to the pose, or avatars will skip what you wrote. */
  markChanged(): void {
    this.partVersions.fill(++this.version);
  }

  private view(part: number, length: number): Float32Array {
    return this.values.subarray(part * 4, part * 4 + length);
  }
}
