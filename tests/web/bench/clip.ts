// Runs in the browser.
import { CharacterDecoder, Pose } from '@mien/client';
import type { Avatar } from '@mien/client/three';
import {
  AnimationClip,
  NumberKeyframeTrack,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
  type Mesh,
  type Object3D,
} from 'three';

/**
 * The records' motion as a clip, so that the mixer has the same work to do. It has the tracks
 * that GLTFLoader would make, less those that never change and the keys that repeat.
 */
export function recordClip(avatar: Avatar, records: Uint8Array[], tickHz: number): AnimationClip {
  const objects: Object3D[] = [];
  avatar.root.traverse((object) => objects.push(object));
  const sources = objects.flatMap((object, i) => {
    // Clones keep their names, by which a mixer finds its targets.
    object.name = `node${i}`;
    const morphs = (object as Mesh).morphTargetInfluences ?? [];
    return [
      { Track: QuaternionKeyframeTrack, name: `${object.name}.quaternion`, source: object.quaternion },
      { Track: VectorKeyframeTrack, name: `${object.name}.position`, source: object.position },
      { Track: NumberKeyframeTrack, name: `${object.name}.morphTargetInfluences`, source: morphs },
    ].map((track) => ({ ...track, keys: [] as number[][] }));
  });
  const decoder = new CharacterDecoder();
  const pose = new Pose();
  for (const record of records) {
    decoder.decode(record, 0, pose);
    avatar.apply(pose);
    for (const { source, keys } of sources) keys.push([...source]);
  }
  const times = records.map((_, i) => i / tickHz);
  const tracks = sources
    .filter(({ keys }) => keys.some((key) => key.some((value, i) => value !== keys[0][i])))
    .map(({ Track, name, keys }) => new Track(name, times, keys.flat()).optimize());
  return new AnimationClip('recorded', -1, tracks);
}
