// Runs in the browser.
import { CharacterDecoder, Pose } from '@mien/client';
import type { Avatar } from '@mien/client/three';
import {
  AnimationClip,
  NumberKeyframeTrack,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
} from 'three';

/** The clip at its cheapest: without the tracks that never change, or the keys that repeat. */
export function lean(tracks: KeyframeTrack[]): AnimationClip {
  const moves = (track: KeyframeTrack): boolean =>
    track.values.some((value, i) => Math.abs(value - track.values[i % track.getValueSize()]) > 1e-5);
  return new AnimationClip('lean', -1, tracks.filter(moves)).optimize();
}

/** The records' motion in the tracks that GLTFLoader would make, so that the mixer has the same work to do. */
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
  return lean(sources.flatMap(({ Track, name, keys }) => (keys[0].length ? new Track(name, times, keys.flat()) : [])));
}
