// Runs in the browser.
import { MienClient, Module } from '@mien/client';
import { bindAvatar } from '@mien/client/three';
import type { VRM } from '@pixiv/three-vrm';
import { AnimationClip, AnimationMixer, Euler, Quaternion, QuaternionKeyframeTrack, Vector3, type Object3D } from 'three';
import { loadGltf } from './support/load.js';

export interface Trial {
  wsUrl: string;
  url: string;
  withThreeVrm?: boolean;
  /** One of the file's own. Without it, the avatar leans and nods. */
  clip?: string;
  /** Where to look, from the head, in the character's own space. */
  toward: [number, number, number];
}

export interface Measures {
  /** Degrees. The eyes' is 0 without eye bones. */
  eyeError: number;
  headTravel: number;
  headTurn: number;
  buildUp: number;
  leftOver: number;
  untouched: boolean;
}

const degrees = (radians: number): number => (radians * 180) / Math.PI;
const worldRotation = (node: Object3D): Quaternion => node.getWorldQuaternion(new Quaternion()).normalize();

/** Turns about the scene's axes, whatever the bone's own are. */
function track(node: Object3D, ...turns: [pitch: number, yaw: number, roll: number][]): QuaternionKeyframeTrack {
  const world = worldRotation(node);
  const keys = turns.map((turn) => node.quaternion.clone().multiply(world.clone().invert()).multiply(new Quaternion().setFromEuler(new Euler(...turn))).multiply(world));
  return new QuaternionKeyframeTrack(`${node.uuid}.quaternion`, turns.map((_, i) => i * 0.3), keys.flatMap((key) => key.toArray()));
}

export async function measure({ wsUrl, url, withThreeVrm, clip, toward }: Trial): Promise<Measures> {
  const client = new MienClient(wsUrl);
  const gltf = await loadGltf(url, withThreeVrm);
  const avatar = await bindAvatar(client, gltf);
  const { root } = avatar;
  const vrm = gltf.userData.vrm as VRM | undefined;
  const bone = (name: string): Object3D => avatar.bone(name) as Object3D;
  const animated = (name: 'spine' | 'head' | 'leftUpperArm'): Object3D => vrm?.humanoid.getNormalizedBoneNode(name) ?? bone(name);
  const sway = new AnimationClip('sway', -1, [
    track(animated('spine'), [0.05, 0.03, -0.08], [0.05, 0.03, -0.08]),
    track(animated('head'), [-0.1, 0, 0], [0.03, 0, 0], [-0.1, 0, 0]),
    track(animated('leftUpperArm'), [0, 0, -1], [0, 0, -1]),
  ]);
  const mixer = new AnimationMixer(root);
  mixer.clipAction(gltf.animations.find(({ name }) => name === clip) ?? sway).play();

  // The game stands it away from the origin, facing +X.
  root.position.set(3, 0, 1);
  root.rotation.y = Math.PI / 2 + (avatar.model.skeleton.vrm?.version === 0 ? Math.PI : 0);
  const eyes = ['leftEye', 'rightEye'].flatMap((name) => avatar.bone(name) ?? []);
  const ahead = new Map([...eyes, bone('head')].map((node) => [node, new Vector3(1, 0, 0).applyQuaternion(worldRotation(node).invert())]));
  const facing = (node: Object3D): Vector3 => (ahead.get(node) as Vector3).clone().applyQuaternion(worldRotation(node));
  const target = bone('head').getWorldPosition(new Vector3()).add(new Vector3(toward[2], toward[1], -toward[0]));

  const id = crypto.randomUUID();
  const room = client.subscribe(id);
  const placement = { position: { x: 3, z: 1 }, rotation: { y: Math.SQRT1_2, w: Math.SQRT1_2 } };
  await client.send(id, { join: { id: 'ada', rig: avatar.rig, placement, disabledModules: [Module.BODY] } });
  await (await client.gazeAt(id, 'ada', target)).settled;
  const settledTick = room.tick;
  while (room.tick < settledTick + 20) await new Promise((resolve) => setTimeout(resolve, 20));
  client.close();
  room.seek(Infinity);
  const pose = room.pose('ada');

  const measures = { eyeError: 0, headTravel: 0, headTurn: 0, buildUp: 0, leftOver: 0, untouched: true };
  const arm = bone('leftLowerArm').quaternion;
  let last: Vector3 | undefined;
  for (let draw = 0; draw < 40; draw++) {
    mixer.update(0.031);
    const before = arm.clone();
    avatar.apply(pose);
    vrm?.update(0.031);
    for (const eye of eyes) {
      const error = facing(eye).angleTo(target.clone().sub(eye.getWorldPosition(new Vector3())));
      measures.eyeError = Math.max(measures.eyeError, degrees(error));
    }
    measures.headTravel += degrees(last?.angleTo(facing(bone('head'))) ?? 0);
    last = facing(bone('head'));
    measures.untouched &&= arm.angleTo(before) < 1e-2 && root.position.x === 3 && root.visible;
  }

  const shown = worldRotation(bone('head'));
  for (let draw = 0; draw < 40; draw++) avatar.apply(pose);
  measures.buildUp = degrees(shown.angleTo(worldRotation(bone('head'))));
  avatar.applyOverlay(undefined);
  measures.headTurn = degrees(shown.angleTo(worldRotation(bone('head'))));
  avatar.apply(pose);
  measures.leftOver = degrees(shown.angleTo(worldRotation(bone('head'))));
  return measures;
}
