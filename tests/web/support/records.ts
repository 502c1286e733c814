// Writes records by hand, for streams that no server would send on demand.

export const KIND = { predicted: '00', selfContained: '01', sync: '10' };
export const PRECISION_16 = '00010000';
/** Sizes of some groups, by their number in docs/frame-format.md. */
const GROUP_SIZES: Record<number, number> = { 1: 4, 2: 6, 8: 8, 9: 2, 10: 8, 19: 6 };

export function golomb(value: number, k = 0): string {
  const bits = (value + 2 ** k).toString(2);
  return '0'.repeat(bits.length - k - 1) + bits;
}

export function group(number: number, values?: number[]): string {
  if (!values) return golomb(0);
  const codes = Array.from({ length: GROUP_SIZES[number] }, (_, i) => values[i] ?? 0).map((n) => (n < 0 ? -2 * n - 1 : 2 * n));
  return golomb(1) + codes.map((code) => golomb(code)).join('');
}

export function groups(values: Record<number, number[]>): string {
  return Array.from({ length: 22 }, (_, i) => group(i + 1, values[i + 1])).join('');
}

export function record(bits: string): Uint8Array {
  const bytes = (bits.match(/.{1,8}/g) ?? []).map((byte) => parseInt(byte.padEnd(8, '1'), 2));
  return Uint8Array.of(bytes.length, ...bytes);
}

export interface Simple {
  x?: number;
  yawDeg?: number;
  neckYawDeg?: number;
  blink?: number;
}

export function simpleRecord({ x = 0, yawDeg = 0, neckYawDeg = 0, blink = 0 }: Simple): Uint8Array {
  const turn = (degrees: number, scale: number) => Math.round(Math.tan((degrees * Math.PI) / 720) * scale);
  const values = {
    2: [0, turn(neckYawDeg, 9216)],
    9: [Math.round(blink * 64)],
    19: [Math.round(x * 2048), 0, 0, 0, turn(yawDeg, 32768)],
  };
  return record(KIND.selfContained + PRECISION_16 + groups(values));
}

/** Numbers from 0 to 1 that depend only on the seed. */
export function seededRandom(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
