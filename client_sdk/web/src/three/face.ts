import { Code, MienError } from '../error.js';
import type { Binding } from '../gen/mien/v1/rig_pb.js';
import { FACE_CHANNEL_COUNT } from '../parts.js';

/** A morph's or an expression's weight: face channels times gains, summed and clamped. */
export class WeightSum {
  /** The parts that it reads, as in `PartSet.weights`. */
  parts = 0;
  private readonly channels: number[] = [];
  private readonly gains: number[] = [];

  add(channel: number, gain: number): void {
    this.parts |= 1 << (channel >> 2);
    this.channels.push(channel);
    this.gains.push(gain);
  }

  of(face: Float32Array): number {
    let sum = 0;
    for (let i = 0; i < this.channels.length; i++) sum += face[this.channels[i]] * this.gains[i];
    return sum < 0 ? 0 : sum > 1 ? 1 : sum;
  }
}

/** A binding's face, turned from a list by channel into one by target. Shared by all clones. */
export class FaceProgram {
  readonly morphs: { node: number; morph: number; sum: WeightSum }[];
  readonly expressions: { name: string; sum: WeightSum }[];

  constructor(binding: Binding) {
    const morphs = new Map<string, FaceProgram['morphs'][number]>();
    const expressions = new Map<string, FaceProgram['expressions'][number]>();
    for (const face of binding.face) {
      if (face.channel >= FACE_CHANNEL_COUNT) {
        throw new MienError(Code.INVALID_ARGUMENT, `binding.face: no channel ${face.channel}`);
      }
      for (const { node, morph, gain } of face.morphs) {
        const key = `${node}/${morph}`;
        const target = morphs.get(key) ?? { node, morph, sum: new WeightSum() };
        target.sum.add(face.channel, gain);
        morphs.set(key, target);
      }
      for (const { name, gain } of face.expressions) {
        const target = expressions.get(name) ?? { name, sum: new WeightSum() };
        target.sum.add(face.channel, gain);
        expressions.set(name, target);
      }
    }
    this.morphs = [...morphs.values()];
    this.expressions = [...expressions.values()];
  }
}
