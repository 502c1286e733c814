import { Matrix4, Quaternion, Vector3, type Object3D, type Vector2 } from 'three';
import type { Binding, Link } from '../gen/mien/v1/rig_pb.js';
import { FACE_CHANNEL_COUNT } from '../parts.js';
import type { Pose } from '../pose.js';
import { aimWithin, setEyeRotation, setLookShapes } from './eyes.js';
import type { AvatarModel } from './model.js';
import { toQuaternion } from './quaternion.js';

/** The first bones, in stream order. */
const BONES = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'leftEye', 'rightEye', 'jaw'];
const HEAD = 5;
const LEFT_EYE = 6;
const JAW = 8;
/** Where an adult's eyes are from the head's joint, in hips heights. */
const EYES_FROM_HEAD = new Vector3(0, 0.08, 0.09);

/** A node as the game has posed it, in the root's space. */
interface Placed {
  node: Object3D;
  parent?: Placed;
  matrix: Matrix4;
  /** Its rotation with the scale and any mirroring taken out. */
  frame: Quaternion;
}

interface Joint extends Placed {
  parent: Placed;
  /** An index into BONES, or -1. */
  bone: number;
  post: Quaternion;
  /** The part of its chain that is in the spine, neck and head. */
  links: Link[];
  moves: boolean;
  /** What the game had set, and what replaced it. */
  given: [Quaternion, Vector3];
  written: [Quaternion, Vector3];
}

// Shared by all overlays.
const turns = BONES.slice(0, HEAD + 1).map(() => new Matrix4());
const [matrix, product] = [new Matrix4(), new Matrix4()];
const [head, rotation, turn] = [new Quaternion(), new Quaternion(), new Quaternion()];
const [headPosition, lookPoint, position, vector] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const aimedFace = new Float32Array(FACE_CHANNEL_COUNT);

/** Puts overlays on a game's own pose. Each turn is made about the joint where the game has put it. */
export class Overlay {
  /** Parents come first. */
  private readonly placed = new Map<Object3D, Placed>();
  private readonly joints: Joint[] = [];
  private readonly turned: Joint[];
  private readonly trunk: Joint[];
  private readonly hasEyes: boolean;
  /** How the avatar stands at rest: a VRM 0.x faces backwards. */
  private readonly facing: Quaternion;
  private applied = false;

  constructor(
    { root, skeleton }: AvatarModel,
    private readonly binding: Binding,
    nodes: readonly Object3D[],
  ) {
    const top = { node: root, matrix: new Matrix4(), frame: new Quaternion() };
    const place = (node: Object3D | null): Placed => {
      if (!node || node === root) return top;
      const placed = this.placed.get(node) ?? { node, parent: place(node.parent), matrix: new Matrix4(), frame: new Quaternion() };
      this.placed.set(node, placed);
      return placed;
    };
    binding.bones.forEach(({ bone: name, chain, post, translation }, i) => {
      const bone = BONES.indexOf(name);
      const links = chain.filter((link) => link.bone > 0 && link.bone <= HEAD);
      if (bone < 0 && links.length === 0) return;
      const [given, written] = [0, 1].map((): Joint['given'] => [new Quaternion(), new Vector3()]);
      this.joints.push({ ...place(nodes[i]), bone, links, post: toQuaternion(post), moves: translation.length > 0, given, written } as Joint);
    });
    this.turned = this.joints.filter(({ bone, links }) => bone > HEAD || links.length > 0);
    this.trunk = this.joints.filter(({ bone }) => bone >= 0 && bone <= HEAD).sort((a, b) => a.bone - b.bone);
    this.hasEyes = this.joints.some(({ bone }) => bone === LEFT_EYE);
    const first = binding.bones.at(0);
    const rest = toQuaternion(skeleton.nodes[first?.node ?? -1]?.rotation);
    this.facing = toQuaternion(first?.pre).invert().multiply(rest).multiply(toQuaternion(first?.post).invert());
  }

  /** Gives each bone that nothing else has written since back the value that the game had set. */
  remove(): void {
    if (!this.applied) return;
    this.applied = false;
    for (const { node, given, written } of this.turned) {
      if (node.quaternion.equals(written[0])) node.quaternion.copy(given[0]);
      if (node.position.equals(written[1])) node.position.copy(given[1]);
    }
  }

  /** Call `remove` first. Returns the face to show, which aims the eyes of a rig without eye bones. */
  add(pose: Pose): Float32Array {
    this.applied = true;
    this.readNodes();
    const looks = this.findLookPoint(pose);
    this.findTurns(pose);
    // The eyes are aimed before any turn, so the point is turned back.
    for (const each of turns) lookPoint.applyMatrix4(matrix.copy(each).invert());
    for (const joint of this.turned) this.write(joint, pose, looks);
    if (this.hasEyes || !looks) return pose.face;
    const { hipsHeight, metresPerUnit } = this.binding;
    position.copy(EYES_FROM_HEAD).multiplyScalar(hipsHeight / (metresPerUnit || 1)).applyQuaternion(head).add(headPosition);
    aimedFace.set(pose.face);
    setLookShapes(this.aim(pose, LEFT_EYE), aimedFace);
    return aimedFace;
  }

  private readNodes(): void {
    for (const { node, parent, matrix: own, frame } of this.placed.values()) {
      own.compose(node.position, node.quaternion, node.scale).premultiply((parent as Placed).matrix);
      // A mirror through the origin commutes with rotations.
      frame.setFromRotationMatrix(matrix.extractRotation(own).multiplyScalar(Math.sign(own.determinant())));
    }
  }

  /** Its rotation as a standard bone. */
  private standard({ node, parent, post }: Joint, out: Quaternion): Quaternion {
    return out.copy(post).invert().premultiply(node.quaternion).premultiply(parent.frame);
  }

  private findLookPoint(pose: Pose): boolean {
    lookPoint.set(pose.parameter('lookX') ?? NaN, pose.parameter('lookY') ?? NaN, pose.parameter('lookZ') ?? NaN);
    lookPoint.divideScalar(100 * (this.binding.metresPerUnit || 1));
    // Clips made for the file keep its facing, and poses from the stream do not.
    const [hips] = this.trunk;
    if (hips && Math.abs(this.standard(hips, rotation).dot(this.facing)) > Math.abs(rotation.w)) lookPoint.applyQuaternion(this.facing);
    return !Number.isNaN(lookPoint.length());
  }

  /** A bone that the rig lacks is turned as its parent is, at its child's joint. */
  private findTurns({ bones }: Pose): void {
    let next = 1;
    head.identity();
    for (const each of turns) each.identity();
    for (const joint of this.trunk) {
      headPosition.setFromMatrixPosition(joint.matrix);
      for (; next <= joint.bone; next++) {
        turn.fromArray(bones, next * 4).premultiply(head).multiply(rotation.copy(head).invert());
        turns[next].makeRotationFromQuaternion(turn).setPosition(vector.copy(headPosition).applyQuaternion(turn).negate().add(headPosition));
      }
      this.standard(joint, head);
    }
  }

  /** For an eye at `position`. */
  private aim({ bones }: Pose, eye: number): Vector2 {
    const streamed = new Vector3(0, 0, 1).applyQuaternion(turn.fromArray(bones, eye * 4));
    vector.subVectors(lookPoint, position).applyQuaternion(turn.copy(head).invert());
    return aimWithin(vector, streamed, this.binding.eyeRange);
  }

  private write(joint: Joint, pose: Pose, looks: boolean): void {
    const { node, parent, bone, given, written } = joint;
    given[0].copy(node.quaternion);
    given[1].copy(node.position);
    position.setFromMatrixPosition(joint.matrix);
    if (bone === JAW || (bone > HEAD && looks)) {
      if (bone === JAW) rotation.fromArray(pose.bones, JAW * 4);
      else setEyeRotation(this.aim(pose, bone), rotation);
      rotation.premultiply(head).multiply(joint.post);
    } else {
      rotation.multiplyQuaternions(parent.frame, node.quaternion);
    }
    product.identity();
    for (const link of joint.links) product.multiply(link.inverse ? matrix.copy(turns[link.bone]).invert() : turns[link.bone]);
    rotation.premultiply(turn.setFromRotationMatrix(product)).premultiply(turn.copy(parent.frame).invert());
    // A game may hide a part by scaling it to nothing, which leaves it no rotation.
    if (parent.matrix.determinant() !== 0 && !Number.isNaN(rotation.w)) {
      node.quaternion.copy(rotation.normalize());
      if (joint.moves) node.position.copy(position.applyMatrix4(product).applyMatrix4(matrix.copy(parent.matrix).invert()));
    }
    written[0].copy(node.quaternion);
    written[1].copy(node.position);
  }
}
