export const BONE_COUNT = 55;
export const FACE_CHANNEL_COUNT = 67;
export const PARAMETER_COUNT = 24;

// A pose is a row of parts, four numbers each. A part is the unit in which
// changes are tracked. The bones are the first parts, in stream order.
export const ROOT_ROTATION_PART = BONE_COUNT;
export const POSITION_PART = ROOT_ROTATION_PART + 1;
export const HIPS_PART = POSITION_PART + 1;
export const FIRST_FACE_PART = HIPS_PART + 1;
export const FIRST_PARAMETER_PART = FIRST_FACE_PART + Math.ceil(FACE_CHANNEL_COUNT / 4);
export const PART_COUNT = FIRST_PARAMETER_PART + PARAMETER_COUNT / 4;
export const FIRST_HIGH_PART = 29;

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** A bit for each part, in words small enough for JavaScript engines to keep unboxed. */
export class PartSet {
  low = 0;
  /** From FIRST_HIGH_PART. */
  high = 0;
  /** From FIRST_FACE_PART. */
  weights = 0;

  add(part: number): void {
    if (part < FIRST_HIGH_PART) this.low |= 1 << part;
    else if (part < FIRST_FACE_PART) this.high |= 1 << (part - FIRST_HIGH_PART);
    else this.weights |= 1 << (part - FIRST_FACE_PART);
  }

  has(part: number): boolean {
    if (part < FIRST_HIGH_PART) return (this.low & (1 << part)) !== 0;
    if (part < FIRST_FACE_PART) return (this.high & (1 << (part - FIRST_HIGH_PART))) !== 0;
    return (this.weights & (1 << (part - FIRST_FACE_PART))) !== 0;
  }

  meets(other: PartSet): boolean {
    return ((this.low & other.low) | (this.high & other.high) | (this.weights & other.weights)) !== 0;
  }

  addAll(other: PartSet): void {
    this.low |= other.low;
    this.high |= other.high;
    this.weights |= other.weights;
  }

  clear(): void {
    this.low = this.high = this.weights = 0;
  }

  fill(): this {
    this.low = (1 << FIRST_HIGH_PART) - 1;
    this.high = (1 << (FIRST_FACE_PART - FIRST_HIGH_PART)) - 1;
    this.weights = (1 << (PART_COUNT - FIRST_FACE_PART)) - 1;
    return this;
  }
}
