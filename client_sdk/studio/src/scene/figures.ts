import type { Participant, Room } from '@mien/client';
import { VRMUtils, type VRM } from '@pixiv/three-vrm';
import {
  BoxGeometry,
  CapsuleGeometry,
  CircleGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshStandardMaterial,
  RingGeometry,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { approach, positionOf, rotationOf } from '../model/space.js';
import type { AvatarMaker, Body } from './avatars.js';
import { createContactShadow } from './scenery.js';

/** How one participant is drawn. */
export interface Figure {
  readonly root: Object3D;
  /** From `root` to just under its name tag. */
  readonly heightM: number;
  update(participant: Participant, room: Room, seconds: number): void;
  dispose(): void;
}

export class CharacterFigure implements Figure {
  /** Follows the character's place, so that it can be found before its avatar has loaded. */
  readonly root = new Group().add(createContactShadow());
  /** What it wears, or is about to. */
  maker: AvatarMaker | undefined;
  body: Body | undefined;

  constructor(private readonly scene: Object3D) {}

  get heightM(): number {
    return this.body?.heightM ?? 1.75;
  }

  /** The old avatar stays until the new one is ready. */
  async wear(maker: AvatarMaker): Promise<void> {
    if (maker === this.maker) return;
    this.maker = maker;
    const body = await maker.make();
    if (maker !== this.maker) return;
    this.undress();
    this.body = body;
    this.scene.add(body.avatar.root);
  }

  /** The point between the eyes, as drawn. */
  eyes(): Vector3 {
    const [left, right, head] = ['leftEye', 'rightEye', 'head'].map((name) =>
      this.body?.avatar.bone(name)?.getWorldPosition(new Vector3()),
    );
    if (left && right) return left.lerp(right, 0.5);
    return head?.setY(head.y + 0.05 * this.heightM) ?? this.root.localToWorld(new Vector3(0, 0.9 * this.heightM, 0));
  }

  update({ id }: Participant, room: Room, seconds: number): void {
    const pose = room.pose(id);
    this.root.visible = Boolean(pose && this.body);
    this.body?.avatar.applyWhole(pose);
    // Springs blow up on a long step.
    (this.body?.avatar.model.vrm as VRM | undefined)?.update(Math.min(seconds, 0.05));
    if (!pose) return;
    this.root.position.fromArray(pose.position);
    this.root.quaternion.fromArray(pose.rotation);
  }

  dispose(): void {
    this.maker = undefined;
    this.undress();
  }

  private undress(): void {
    if (!this.body) return;
    const { root, model } = this.body.avatar;
    root.removeFromParent();
    // Clones share all but their skeletons.
    if (model.vrm) VRMUtils.deepDispose(root);
    else root.traverse((object) => (object as Partial<SkinnedMesh>).skeleton?.dispose());
  }
}

const SHAPES = {
  /** A ring on the floor with a pointer, which leaves the view clear. */
  visitor: (): BufferGeometry[] => [
    new RingGeometry(0.2, 0.235, 48).rotateX(-Math.PI / 2).translate(0, 0.004, 0),
    new CircleGeometry(0.075, 3, -Math.PI / 2).rotateX(-Math.PI / 2).translate(0, 0.004, 0.3),
  ],
  player: (): BufferGeometry[] => [
    ...SHAPES.visitor(),
    new CapsuleGeometry(0.14, 0.5, 8, 24).translate(0, 1.03, 0),
    new SphereGeometry(0.12, 24, 16).translate(0, 1.6, 0),
    new BoxGeometry(0.17, 0.05, 0.08).translate(0, 1.61, 0.09),
  ],
  object: (): BufferGeometry[] => [new IcosahedronGeometry(0.07, 1)],
};
const HEIGHTS_M = { visitor: 0, player: 1.72, object: 0.07 };

/** A player or an object. Their moves come a few times a second, so it glides between them. */
export class Marker implements Figure {
  readonly root = new Group();
  readonly heightM: number;
  private placed = false;

  constructor(shape: keyof typeof SHAPES, colour: string) {
    const material = new MeshStandardMaterial({ color: colour, roughness: 0.6, flatShading: shape === 'object' });
    for (const geometry of SHAPES[shape]()) {
      this.root.add(Object.assign(new Mesh(geometry, material), { castShadow: shape !== 'visitor' }));
    }
    this.heightM = HEIGHTS_M[shape];
  }

  update(participant: Participant, _room: Room, seconds: number): void {
    const share = this.placed ? approach(seconds, 0.08) : 1;
    this.root.position.lerp(positionOf(participant), share);
    this.root.quaternion.slerp(rotationOf(participant), share);
    this.placed = true;
  }

  dispose(): void {
    VRMUtils.deepDispose(this.root);
  }
}
