import type { MienClient, RigSourceInit } from '@mien/client';
import { Avatar, bindAvatar, describeAvatar } from '@mien/client/three';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { Box3, LoadingManager } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader, DRACO_GLTF_CONFIG } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { messageOf } from '../model/words.js';

export const BUILTIN_AVATARS = Array.from({ length: 8 }, (_, i) => `builtin/${i}`);

const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG).setWorkerLimit(1);

export function namedRig(avatar: string): RigSourceInit {
  return { source: { case: 'avatar', value: avatar } };
}

export interface Body {
  avatar: Avatar;
  heightM: number;
}

/** Makes any number of avatars from one file, which is read and bound once. */
export class AvatarMaker {
  private first: Promise<Body> | undefined;

  /** `asset` is the server's name for the file, if it has it. */
  constructor(
    private readonly client: MienClient,
    readonly label: string,
    private readonly load: () => Promise<GLTF>,
    private readonly asset = '',
  ) {}

  /** What to give in a Join. */
  async rig(): Promise<RigSourceInit> {
    const { avatar } = await this.template();
    return this.asset ? namedRig(this.asset) : avatar.rig;
  }

  async make(): Promise<Body> {
    const { avatar, heightM } = await this.template();
    if (!avatar.model.vrm) return { avatar: avatar.clone(), heightM };
    // A clone would have no springs or constraints.
    return { avatar: new Avatar(await describeAvatar(await this.load()), avatar.binding), heightM };
  }

  private template(): Promise<Body> {
    this.first ??= this.bind().catch((error) => {
      this.first = undefined;
      throw error;
    });
    return this.first;
  }

  private async bind(): Promise<Body> {
    const avatar = await bindAvatar(this.client, await this.load());
    avatar.root.updateMatrixWorld(true);
    const { min, max } = new Box3().setFromObject(avatar.root, true);
    const heightM = max.y > min.y ? max.y - Math.min(min.y, 0) : 1.8 * avatar.binding.hipsHeight;
    return { avatar, heightM };
  }
}

/** `locate` gives the address of a buffer or image that the file names. */
async function parse(content: ArrayBuffer, locate: (uri: string) => string, headers: Record<string, string> = {}): Promise<GLTF> {
  const manager = new LoadingManager().setURLModifier((uri) => (/^(data|blob):/.test(uri) ? uri : locate(uri)));
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco).setRequestHeader(headers);
  const gltf = await loader
    .register((parser) => new VRMLoaderPlugin(parser))
    .parseAsync(content, '')
    .catch((error) => {
      throw new Error(`it is not a whole glTF or VRM file (${messageOf(error)})`);
    });
  if (!gltf.scene) throw new Error('it has no scene');
  // The bounds of a skinned mesh do not follow its pose.
  gltf.scene.traverse((object) => Object.assign(object, { castShadow: true, frustumCulled: false }));
  return gltf;
}

/** A built-in avatar, or one in the server's asset folder. */
export function avatarFromServer(client: MienClient, name: string): AvatarMaker {
  const path = `/avatars/${name.split('/').map(encodeURIComponent).join('/')}`;
  const load = async (): Promise<GLTF> => {
    const headers: Record<string, string> = client.token ? { Authorization: `Bearer ${client.token}` } : {};
    const response = await fetch(path, { headers });
    if (!response.ok) throw new Error((await response.text()).trim());
    return parse(await response.arrayBuffer(), (uri) => path.replace(/[^/]*$/, '') + uri, headers);
  };
  return new AvatarMaker(client, name, load, name);
}

/** `others` may hold the buffers and images that a .gltf file names. Nothing else is fetched. */
export function avatarFromFiles(client: MienClient, file: File, others: File[]): AvatarMaker {
  const load = async (): Promise<GLTF> => {
    const urls = new Map(others.map((other) => [other.name.toLowerCase(), URL.createObjectURL(other)]));
    const missing = new Set<string>();
    const locate = (uri: string): string => {
      const name = decodeURIComponent(uri).replace(/^.*[/\\]/, '');
      const url = urls.get(name.toLowerCase());
      if (!url) missing.add(name);
      return url ?? 'data:,';
    };
    return parse(await file.arrayBuffer(), locate).finally(() => {
      urls.forEach((url) => URL.revokeObjectURL(url));
      if (missing.size > 0) throw new Error(`open it together with ${[...missing].join(', ')}`);
    });
  };
  return new AvatarMaker(client, file.name, load);
}

export async function isAvatarFile(file: File): Promise<boolean> {
  return /\.(glb|gltf|vrm)$/i.test(file.name) || (await file.slice(0, 4).text()) === 'glTF';
}
