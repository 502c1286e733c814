import { Code, MienError } from '../error.js';
import { PART_COUNT } from '../parts.js';

export function corrupt(cause: string): MienError {
  return new MienError(Code.DATA_LOSS, `poses: ${cause}`);
}

/** More than can be read: a sync record has two numbers for each channel, of at most 63 bits. */
const MAX_WORDS = PART_COUNT * 4 * 2 * 2;

/** The 32 bits from `bit` on. */
function peek(words: Int32Array, bit: number): number {
  const shift = bit & 31;
  return (words[bit >> 5] << shift) | ((words[(bit >> 5) + 1] >>> 1) >>> (31 - shift));
}

/** Reads a record's bits, most significant first. Bits past its end read as 1. */
export class BitReader {
  /** A copy of the record followed by ones, so that no read has to look for the end. */
  private readonly words = new Int32Array(MAX_WORDS).fill(-1);
  private used = 0;
  private bit = 0;

  open(bytes: Uint8Array, start: number, end: number): void {
    const { words } = this;
    let used = 0;
    for (let at = start; at < end && used < MAX_WORDS; at += 4) {
      let word = 0;
      for (let i = at; i < at + 4; i++) word = (word << 8) | (i < end ? bytes[i] : 255);
      words[used++] = word;
    }
    for (let i = used; i < this.used; i++) words[i] = -1;
    this.used = used;
    this.bit = 0;
  }

  /** `count` is from 1 to 30. */
  bits(count: number): number {
    const value = peek(this.words, this.bit) >>> (32 - count);
    this.bit += count;
    return value;
  }

  /** Passes over the 1 bits that come next, `most` at most, and returns their number. */
  skipOnes(most: number): number {
    const count = Math.min(Math.clz32(~peek(this.words, this.bit)), most);
    this.bit += count;
    return count;
  }

  /** Reads a group's header, and then `count` numbers into `numbers`. */
  group(count: number, numbers: Int32Array): void {
    const { words } = this;
    const start = peek(words, this.bit);
    const headerLength = 2 * Math.clz32(start) + 1;
    const k = (start >>> (32 - headerLength)) - 2;
    if (headerLength > 11 || k > 30) throw corrupt("a group's header is over 31");
    let bit = this.bit + headerLength;
    for (let i = 0; i < count; i++) {
      if (k < 0) {
        numbers[i] = 0;
        continue;
      }
      const window = peek(words, bit);
      const zeros = Math.clz32(window);
      const length = 2 * zeros + k + 1;
      let code = (window >>> (32 - length)) | 0;
      if (length > 32) {
        if (zeros + k > 31) throw corrupt('a number is longer than 32 bits');
        code = (peek(words, bit + zeros) >>> (31 - zeros - k)) | 0;
      }
      code = (code - (1 << k)) | 0;
      numbers[i] = (code >>> 1) ^ -(code & 1);
      bit += length;
    }
    this.bit = bit;
  }
}
