// Runs in the browser. It holds what the manual's TypeScript takes as given, as globals that a snippet may shadow.
import * as sdk from '@mien/client';
import * as adapter from '@mien/client/three';
import { AnimationMixer, PerspectiveCamera, Scene, Timer, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

declare global {
  const { EmotionKind, Module, ParticipantKind, SpeechPlayer, TranscriptKind }: typeof sdk;
  const { avatar, camera, client, line, mixer, pcm, renderer, room, scene, template, timer }: Awaited<ReturnType<typeof create>>;
  type Avatar = adapter.Avatar;
}

async function create(wsUrl: string) {
  const client = new sdk.MienClient(wsUrl, { silenceTimeoutMs: 60_000 });
  const avatar = await adapter.bindAvatar(client, await new GLTFLoader().loadAsync('ada.glb'));
  const renderer = new WebGLRenderer();
  renderer.setSize(32, 32);
  return {
    client,
    room: client.subscribe('lobby'),
    avatar,
    template: avatar,
    renderer,
    scene: new Scene(),
    camera: new PerspectiveCamera(),
    mixer: new AnimationMixer(avatar.root),
    timer: new Timer(),
    line: document.createElement('p'),
    pcm: new Uint8Array(Int16Array.from({ length: 12_000 }, (_, i) => 8000 * Math.sin(i / 20)).buffer),
  };
}

export async function give(wsUrl: string): Promise<void> {
  Object.assign(globalThis, sdk, await create(wsUrl));
  await new Promise((resolve) => room.on('frame', resolve));
}
