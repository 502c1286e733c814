// Runs in the browser, as a user's page would.
import { toJson } from '@bufbuild/protobuf';
import { BindingSchema, MienClient, ParticipantKind, type InputInit } from '@mien/client';
import { bindAvatar, type Avatar } from '@mien/client/three';
import { Vector3, type Mesh } from 'three';
import { loadGltf } from './support/load.js';

export interface Sample {
  tick: number;
  joints: Record<string, number[]>;
  largestMorph: number;
}

export interface Trial {
  wsUrl: string;
  url: string;
  withThreeVrm: boolean;
  /** Sent in one request. The join of "ada" gets the avatar's rig. */
  inputs: InputInit[];
  seed: number;
  frames: number;
}

function sample(avatar: Avatar, tick: number): Sample {
  const bones = avatar.binding.bones.flatMap(({ bone }) => bone || []);
  const meshes = avatar.root.getObjectsByProperty('isMesh', true) as Mesh[];
  return {
    tick,
    joints: Object.fromEntries(bones.map((bone) => [bone, avatar.bone(bone)!.getWorldPosition(new Vector3()).toArray()])),
    largestMorph: Math.max(0, ...meshes.flatMap((mesh) => mesh.morphTargetInfluences ?? [])),
  };
}

/** Animates an avatar in a live room, and returns where its joints were at each tick. */
export async function follow({ wsUrl, url, withThreeVrm, inputs, seed, frames }: Trial) {
  const client = new MienClient(wsUrl, { silenceTimeoutMs: 60_000, requestTimeoutMs: 60_000 });
  try {
    const gltf = await loadGltf(url, withThreeVrm);
    const avatar = await bindAvatar(client, gltf);
    const dressed = inputs.map((input) =>
      'join' in input && input.join.kind !== ParticipantKind.PLAYER ? { join: { ...input.join, rig: avatar.rig } } : input,
    );
    const id = crypto.randomUUID();
    const firstTick = await client.send(id, [{ configure: { seed: BigInt(seed) } }, ...(dressed as InputInit[])]);
    const room = client.subscribe(id);
    const samples: Sample[] = [];
    await new Promise((resolve, reject) => {
      room.on('error', reject);
      room.on('frame', ({ tick, serverTimeMs }) => {
        room.seek(Number(serverTimeMs));
        avatar.apply(room.pose('ada'));
        gltf.userData.vrm?.update(1 / 30);
        if (samples.push(sample(avatar, Number(tick))) >= frames) resolve(undefined);
      });
    });
    return { firstTick, samples, binding: toJson(BindingSchema, avatar.binding) };
  } finally {
    client.close();
  }
}
