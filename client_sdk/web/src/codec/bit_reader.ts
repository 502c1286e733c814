import { Code, MienError } from '../error.js';

export function corrupt(cause: string): MienError {
  return new MienError(Code.DATA_LOSS, `poses: ${cause}`);
}

/** Reads a record's bits, most significant first. Bits past its end read as 1. */
export class BitReader {
  private bytes: Uint8Array = new Uint8Array(0);
  private bit = 0;
  private end = 0;

  open(bytes: Uint8Array, start: number, end: number): void {
    this.bytes = bytes;
    this.bit = start * 8;
    this.end = end;
  }

  /** `count` is from 1 to 25. */
  bits(count: number): number {
    const value = this.peek() >>> (32 - count);
    this.bit += count;
    return value;
  }

  /** Passes over the 1 bits that come next, `most` at most, and returns their number. `most` is up to 25. */
  skipOnes(most: number): number {
    const count = Math.min(Math.clz32(~this.peek()), most);
    this.bit += count;
    return count;
  }

  /** An Exp-Golomb code of order `k`, as the bits of a 32-bit integer. */
  golomb(k: number): number {
    const window = this.peek();
    const length = 2 * Math.clz32(window) + k + 1;
    if (length > 25) return this.longGolomb(k);
    this.bit += length;
    return (window >>> (32 - length)) - (1 << k);
  }

  private longGolomb(k: number): number {
    let width = k;
    while (this.bits(1) === 0) {
      if (++width > 31) throw corrupt('a number is longer than 32 bits');
    }
    let value = 1;
    while (width-- > 0) value = (value << 1) | this.bits(1);
    return (value - (1 << k)) | 0;
  }

  /** The next bits, at the top of an integer. At least 25 are valid. */
  private peek(): number {
    const { bytes, end } = this;
    const at = this.bit >> 3;
    let word = 0;
    if (at + 3 < end) {
      word = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
    } else {
      for (let i = at; i < at + 4; i++) word = (word << 8) | (i < end ? bytes[i] : 255);
    }
    return word << (this.bit & 7);
  }
}
