import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { BUILD } from './paths.js';

export interface Vector {
  record: string;
  rotations: number[];
  hips: number[];
  position: number[];
  rotation: number[];
  face: number[];
  parameters: number[];
}

/** Streams of records from the C++ encoder, in which every channel moves. Each starts with a sync record. */
export function codecVectors(): Vector[][] {
  return JSON.parse(execFileSync(join(BUILD, 'tests/proto/codec_vectors'), { encoding: 'utf8', maxBuffer: 1 << 26 }));
}
