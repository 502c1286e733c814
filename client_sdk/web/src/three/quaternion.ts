import { Quaternion } from 'three';
import type { Quat } from '../gen/mien/v1/geometry_pb.js';

export function toQuaternion(rotation: Quat | undefined): Quaternion {
  return rotation ? new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w) : new Quaternion();
}
