// Runs in the browser.
import type { Avatar } from '@mien/client/three';
import { Box3, MathUtils, PerspectiveCamera, Vector3, type Object3D } from 'three';
import { ANGLES, type View } from './sheet.js';

const FIELD_DEG = 18;

/** What a camera has to take in, in metres. */
interface Subject {
  centre: Vector3;
  width: number;
  height: number;
}

interface Measured {
  /** Each centre is relative to the root's position. */
  subjects: Record<Exclude<View['framing'], 'room'>, Subject>;
  yaw: number;
}

function measure(avatar: Avatar): Measured {
  const { position } = avatar.root;
  const at = (bone: string): Vector3 | undefined => avatar.bone(bone)?.getWorldPosition(new Vector3()).sub(position);
  const between = (a?: Vector3, b?: Vector3): Vector3 | undefined => a && b && a.clone().lerp(b, 0.5);
  const head = at('head') ?? new Vector3(0, 1.5, 0);
  const hips = at('hips') ?? head.clone().multiplyScalar(0.6);
  const top = Math.max(new Box3().setFromObject(avatar.root, true).max.y - position.y, head.y * 1.08);
  const skull = top - head.y;
  const eyes = between(at('leftEye'), at('rightEye')) ?? head.clone().setY(head.y + skull * 0.45);
  const hands = between(at('leftHand'), at('rightHand')) ?? hips;
  const torso = top - hips.y;
  const forward = avatar.root.getWorldDirection(new Vector3());
  return {
    yaw: Math.atan2(forward.x, forward.z),
    subjects: {
      body: { centre: new Vector3(0, top * 0.5, 0), width: top * 0.6, height: top * 1.14 },
      upper: { centre: hips.clone().setY(hips.y + torso * 0.5), width: torso * 0.85, height: torso * 1.2 },
      face: { centre: eyes.clone().setY(eyes.y - skull * 0.1), width: skull * 1.25, height: skull * 1.6 },
      eyes: { centre: eyes, width: skull * 0.8, height: skull * 0.35 },
      hands: { centre: hands, width: top * 0.45, height: top * 0.3 },
      feet: { centre: new Vector3(0, top * 0.06, 0), width: top * 0.4, height: top * 0.25 },
    },
  };
}

/** Places the camera. It measures each subject once, so that the camera does not hide motion in a strip. */
export class Framer {
  private readonly measured = new Map<Avatar, Measured>();
  private wholeRoom: Subject | undefined;

  constructor(private readonly aspect: number) {}

  character(view: View, avatar: Avatar): PerspectiveCamera {
    const measured = this.measured.get(avatar) ?? measure(avatar);
    this.measured.set(avatar, measured);
    const subject = measured.subjects[view.framing as keyof Measured['subjects']];
    return this.aim({ ...subject, centre: subject.centre.clone().add(avatar.root.position) }, view, measured.yaw, 0);
  }

  room(view: View, objects: Object3D[]): PerspectiveCamera {
    if (objects.length > 0 && !this.wholeRoom) {
      const box = new Box3();
      for (const object of objects) box.expandByObject(object, true);
      const size = box.getSize(new Vector3());
      const span = Math.max(size.x, size.z);
      this.wholeRoom = { centre: box.getCenter(new Vector3()), width: span * 1.25, height: size.y * 1.15 + span * 0.3 };
    }
    const subject = this.wholeRoom ?? { centre: new Vector3(), width: 3, height: 2 };
    return this.aim(view.angle === 'top' ? { ...subject, height: subject.width } : subject, view, 0, 15);
  }

  private aim({ centre, width, height }: Subject, view: View, yaw: number, pitchDeg: number): PerspectiveCamera {
    const distance = Math.max(height, width / this.aspect) / 2 / Math.tan(MathUtils.degToRad(FIELD_DEG / 2));
    const camera = new PerspectiveCamera(FIELD_DEG, this.aspect, distance / 10, distance + 20);
    const polar = MathUtils.degToRad(view.angle === 'top' ? 1 : 90 - pitchDeg);
    camera.position.setFromSphericalCoords(distance, polar, yaw + MathUtils.degToRad(ANGLES[view.angle])).add(centre);
    camera.lookAt(centre);
    return camera;
  }
}
