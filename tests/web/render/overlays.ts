// Runs in the browser.
import { ParticipantKind, type Participant, type Pose } from '@mien/client';
import type { Avatar } from '@mien/client/three';
import {
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
  type Object3D,
} from 'three';

const RAY_METRES = 2;
const RAY_PIECES = 10;
const HEAD_BONE = 5;
const PLAYER_EYE_HEIGHT = 1.6;

function lines(points: Vector3[], color: number, depthTest = true): Object3D {
  const object = new LineSegments(new BufferGeometry().setFromPoints(points), new LineBasicMaterial({ color, depthTest }));
  object.renderOrder = 1;
  return object;
}

function place(object: Object3D): Vector3 {
  return object.getWorldPosition(new Vector3());
}

/** Where the streamed eyes point. Without eye bones, the rays start from a guess. */
export function gazeRays(avatar: Avatar, pose: Pose): Object3D {
  const bone = (index: number): Quaternion => new Quaternion().fromArray(pose.bones, index * 4);
  const head = avatar.root.quaternion.clone();
  for (let index = 0; index <= HEAD_BONE; index++) head.multiply(bone(index));
  const points = ['leftEye', 'rightEye'].flatMap((name, side) => {
    const eye = avatar.bone(name);
    const guess = new Vector3(side ? -0.032 : 0.032, 0.08, 0.08).applyQuaternion(head);
    const start = eye ? place(eye) : place(avatar.bone('head') ?? avatar.root).add(guess);
    const direction = new Vector3(0, 0, RAY_METRES).applyQuaternion(head.clone().multiply(bone(HEAD_BONE + 1 + side)));
    // In pieces, because the software renderer drops a line that passes the camera.
    const along = (piece: number): Vector3 => start.clone().addScaledVector(direction, piece / RAY_PIECES);
    return Array.from({ length: RAY_PIECES }, (_, piece) => [along(piece), along(piece + 1)]).flat();
  });
  return lines(points, 0xe0201a);
}

export function boneLines(avatar: Avatar): Object3D {
  const bound = new Set(avatar.binding.bones.flatMap(({ bone }) => (bone ? avatar.bone(bone)! : [])));
  const points = [...bound].flatMap((object) => {
    let parent = object.parent;
    while (parent && !bound.has(parent)) parent = parent.parent;
    return parent ? [place(parent), place(object)] : [];
  });
  return lines(points, 0x00a040, false);
}

/** A cross at the ground's height, drawn over the feet. */
export function groundLines({ root }: Avatar): Object3D {
  const ends = [new Vector3(-1, 0, 0), new Vector3(1, 0, 0), new Vector3(0, 0, -1), new Vector3(0, 0, 1)];
  return lines(
    ends.map((end) => end.multiplyScalar(0.6).applyQuaternion(root.quaternion).add(root.position)),
    0x1040e0,
    false,
  );
}

/** A ball at a player's head, or at an object. */
export function marker({ kind, placement }: Participant): Object3D {
  const isPlayer = kind === ParticipantKind.PLAYER;
  const ball = new Mesh(new SphereGeometry(0.1), new MeshLambertMaterial({ color: isPlayer ? 0x2a7de1 : 0xe19a2a }));
  const { x = 0, y = 0, z = 0 } = placement?.position ?? {};
  ball.position.set(x, y + (isPlayer ? PLAYER_EYE_HEIGHT : 0), z);
  return ball;
}
