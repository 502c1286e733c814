import type { Server } from './server.js';

/** `name` is such as "builtin/0". */
export async function fetchAvatar(server: Server, name: string): Promise<Uint8Array> {
  const response = await fetch(`${server.url}/avatars/${name}`);
  if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** A GLB's JSON. */
export function documentOf(glb: Uint8Array) {
  const bytes = Buffer.from(glb);
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)).toString());
}
