import { MienClient, ParticipantKind } from '@mien/client';
import { bindAvatar, type Avatar } from '@mien/client/three';
import { Color, DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const form = document.forms[0];
const file = form.elements.namedItem('file') as HTMLInputElement;
const line = form.elements.namedItem('line') as HTMLInputElement;
const tell = (text: unknown): void => void (form.getElementsByTagName('output')[0].textContent = String(text));

const renderer = new WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.prepend(renderer.domElement);
const camera = new PerspectiveCamera(35, innerWidth / innerHeight);
camera.position.set(0, 1.35, 2);
const scene = new Scene().add(new HemisphereLight(0xffffff, 0x887766, 2), new DirectionalLight(0xffffff, 1.5).translateZ(2));
scene.background = new Color(0xdde4ea);

const client = new MienClient(new URLSearchParams(location.search).get('server') ?? 'ws://localhost:8080/ws');
const room = client.subscribe('own-avatar');
let avatar: Avatar | undefined;

async function wear(chosen: File): Promise<void> {
  const gltf = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(await chosen.arrayBuffer(), '');
  const bound = await bindAvatar(client, gltf);
  await client.send(room.id, [
    { join: { id: 'ada', rig: bound.rig, transient: true } },
    { join: { id: 'you', kind: ParticipantKind.PLAYER, placement: { position: camera.position }, anchor: {}, transient: true } },
  ]);
  avatar?.root.removeFromParent();
  avatar = bound;
  scene.add(avatar.root);
  tell(`${avatar.binding.bones.length} bones are bound`);
}

client.on('status', (status) => tell(status === 'open' ? 'Choose a GLB or VRM file' : `The server: ${status}`));
file.onchange = () => file.files?.[0] && wear(file.files[0]).catch(tell);
form.onsubmit = (event) => {
  event.preventDefault();
  client.speak(room.id, { id: 'ada', text: line.value, addressee: 'you' }).catch(tell);
};
renderer.setAnimationLoop(() => {
  room.update();
  avatar?.apply(room.pose('ada'));
  renderer.render(scene, camera);
});
