import { MathUtils, Vector2, type Quaternion, type Vector3 } from 'three';
import type { EyeRange } from '../gen/mien/v1/rig_pb.js';

const { DEG2RAD, clamp } = MathUtils;
/** The angles at which the look shapes reach 1, which are also the eyes' usual range. */
const YAW = 35 * DEG2RAD;
const UP = 22 * DEG2RAD;
const DOWN = 28 * DEG2RAD;
const FIRST_LOOK_SHAPE = 2;

const angles = new Vector2();

function limited(wanted: number, streamed: number, least: number, most: number, leastDeg = 90, mostDeg = 90): number {
  // A profile that turns the eyes further than usual widens their range.
  return clamp(clamp(wanted, Math.min(-least, streamed), Math.max(most, streamed)), -leastDeg * DEG2RAD, mostDeg * DEG2RAD);
}

const yawOf = ({ x, z }: Vector3): number => Math.atan2(x, z);
const pitchOf = ({ x, y, z }: Vector3): number => Math.atan2(y, Math.hypot(x, z));

/** Takes directions in the head's space. Returns radians to the left and up, in a vector that the next call reuses. */
export function aimWithin(wanted: Vector3, streamed: Vector3, range: EyeRange | undefined): Vector2 {
  return angles.set(
    limited(yawOf(wanted), yawOf(streamed), YAW, YAW, range?.yawDeg, range?.yawDeg),
    limited(pitchOf(wanted), pitchOf(streamed), DOWN, UP, range?.downDeg, range?.upDeg),
  );
}

/** By the shortest arc from straight ahead. */
export function setEyeRotation({ x, y }: Vector2, rotation: Quaternion): void {
  rotation.set(-Math.sin(y), Math.cos(y) * Math.sin(x), 0, 1 + Math.cos(y) * Math.cos(x)).normalize();
}

export function setLookShapes({ x, y }: Vector2, face: Float32Array): void {
  [-y / DOWN, -y / DOWN, -x / YAW, x / YAW, x / YAW, -x / YAW, y / UP, y / UP].forEach(
    (weight, i) => (face[FIRST_LOOK_SHAPE + i] = clamp(weight, 0, 1)),
  );
}
