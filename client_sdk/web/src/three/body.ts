import { Quaternion, Vector3, type Object3D } from 'three';
import { Code, MienError } from '../error.js';
import type { Quat } from '../gen/mien/v1/geometry_pb.js';
import type { Binding, BoneBinding } from '../gen/mien/v1/rig_pb.js';
import { BONE_COUNT, HIPS_PART, type Pose } from '../pose.js';

/**
 * Quaternion's setters recompute the object's Euler angles, which costs more than
 * all the rest of a frame. Matrices are composed from these fields alone.
 */
interface QuaternionFields {
  _x: number;
  _y: number;
  _z: number;
  _w: number;
}

/** A bone whose binding has several links, or a translation. */
interface Chain {
  joint: number;
  links: { bone: number; inverse: boolean; offset: Vector3 }[];
  translation: Float64Array;
}

function toQuaternion(rotation: Quat | undefined): Quaternion {
  return rotation ? new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w) : new Quaternion();
}

/** The columns of the matrix that takes q to pre * q * post, at half the cost of two products. */
function sandwich({ pre, post }: BoneBinding): number[] {
  return [0, 1, 2, 3].flatMap((axis) =>
    new Quaternion()
      .fromArray([0, 1, 2, 3].map((other) => Number(other === axis)))
      .premultiply(toQuaternion(pre))
      .multiply(toQuaternion(post))
      .toArray(),
  );
}

function check({ chain, translation }: BoneBinding, joint: number): void {
  const fault = (cause: string): MienError => new MienError(Code.INVALID_ARGUMENT, `binding.bones[${joint}].${cause}`);
  if (chain.length === 0) throw fault('chain: empty');
  if (chain.some(({ bone }) => bone >= BONE_COUNT)) throw fault('chain: no such bone');
  if (translation.length !== 0 && translation.length !== 12) throw fault('translation: needs 12 numbers or none');
}

function writeRotation(matrices: Float64Array, joint: number, source: Float32Array, at: number, target: Quaternion): void {
  const m = joint * 16;
  const x = source[at];
  const y = source[at + 1];
  const z = source[at + 2];
  const w = source[at + 3];
  const fields = target as unknown as QuaternionFields;
  fields._x = matrices[m] * x + matrices[m + 4] * y + matrices[m + 8] * z + matrices[m + 12] * w;
  fields._y = matrices[m + 1] * x + matrices[m + 5] * y + matrices[m + 9] * z + matrices[m + 13] * w;
  fields._z = matrices[m + 2] * x + matrices[m + 6] * y + matrices[m + 10] * z + matrices[m + 14] * w;
  fields._w = matrices[m + 3] * x + matrices[m + 7] * y + matrices[m + 11] * z + matrices[m + 15] * w;
}

// Scratch space. These quaternions belong to no object, so their setters are cheap.
const rotation = new Quaternion();
const turn = new Quaternion();
const move = new Vector3();
const sum = new Vector3();
const product = new Float32Array(4);

/** A binding's bones, laid out for speed and shared by all clones. A joint is an index into `Binding.bones`. */
export class BodyProgram {
  private readonly matrices: Float64Array;
  /** Pairs of a joint and the one streamed bone that it follows. */
  private readonly simple: Uint16Array;
  private readonly chains: Chain[] = [];
  private readonly hipsHeight: number;

  constructor(binding: Binding) {
    const simple: number[] = [];
    binding.bones.forEach((bone, joint) => {
      check(bone, joint);
      const { chain, translation } = bone;
      if (chain.length === 1 && !chain[0].inverse && translation.length === 0) {
        simple.push(joint, chain[0].bone);
        return;
      }
      const links = chain.map(({ bone, inverse, offset }) => ({
        bone,
        inverse,
        offset: new Vector3(offset?.x, offset?.y, offset?.z),
      }));
      this.chains.push({ joint, links, translation: Float64Array.from(translation) });
    });
    this.simple = Uint16Array.from(simple);
    this.matrices = Float64Array.from(binding.bones.flatMap(sandwich));
    this.hipsHeight = binding.hipsHeight;
  }

  /** Poses the joints whose parts changed after version `since`. `rotations` are the nodes' own. */
  apply(pose: Pose, since: number, nodes: readonly Object3D[], rotations: readonly Quaternion[]): void {
    const { simple, matrices } = this;
    const { values, partVersions } = pose;
    for (let i = 0; i < simple.length; i += 2) {
      const joint = simple[i];
      const bone = simple[i + 1];
      if (partVersions[bone] > since) writeRotation(matrices, joint, values, bone * 4, rotations[joint]);
    }
    for (const chain of this.chains) {
      let changed = chain.translation.length > 0 && partVersions[HIPS_PART] > since;
      for (const { bone } of chain.links) changed ||= partVersions[bone] > since;
      if (changed) this.applyChain(chain, pose, nodes[chain.joint]);
    }
  }

  private applyChain({ joint, links, translation: m }: Chain, pose: Pose, node: Object3D): void {
    rotation.identity();
    sum.set(0, 0, 0);
    for (const { bone, inverse, offset } of links) {
      turn.fromArray(pose.values, bone * 4);
      if (inverse) turn.conjugate();
      if (m.length > 0) {
        if (bone === 0) move.fromArray(pose.hips).multiplyScalar(this.hipsHeight).add(offset);
        else move.copy(offset);
        if (inverse) move.negate().applyQuaternion(turn);
        sum.add(move.applyQuaternion(rotation));
      }
      rotation.multiply(turn);
    }
    rotation.toArray(product);
    writeRotation(this.matrices, joint, product, 0, node.quaternion);
    if (m.length === 0) return;
    const { position } = node;
    position.x = m[0] * sum.x + m[1] * sum.y + m[2] * sum.z + m[3];
    position.y = m[4] * sum.x + m[5] * sum.y + m[6] * sum.z + m[7];
    position.z = m[8] * sum.x + m[9] * sum.y + m[10] * sum.z + m[11];
  }
}
