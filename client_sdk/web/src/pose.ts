import {
  BONE_COUNT,
  FACE_CHANNEL_COUNT,
  FIRST_FACE_PART,
  FIRST_PARAMETER_PART,
  HIPS_PART,
  PARAMETER_COUNT,
  PART_COUNT,
  POSITION_PART,
  PartSet,
  ROOT_ROTATION_PART,
} from './parts.js';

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
  /** In the order of `parameterNames`. */
  readonly parameters = this.view(FIRST_PARAMETER_PART, PARAMETER_COUNT);
  parameterNames: readonly string[] = [];
  /** Whether the body module is off, so that the game places and animates the character. */
  overlay = false;

  /** Rises by one whenever the pose changes. */
  version = 0;
  /** @internal What differs from the version before. */
  readonly changed = new PartSet();

  constructor() {
    for (let part = 0; part <= ROOT_ROTATION_PART; part++) this.values[part * 4 + 3] = 1;
  }

  /** Such as "gazeX". Undefined if the character has no such parameter. */
  parameter(name: string): number | undefined {
    return this.parameters[this.parameterNames.indexOf(name)];
  }

  /** Call this after writing to the pose, or avatars will skip what you wrote. */
  markChanged(): void {
    this.version++;
    this.changed.fill();
  }

  private view(part: number, length: number): Float32Array {
    return this.values.subarray(part * 4, part * 4 + length);
  }
}
