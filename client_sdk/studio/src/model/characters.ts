import { Module, ParticipantKind, type RigSourceInit } from '@mien/client';
import { Vector3 } from 'three';
import { BUILTIN_AVATARS, type AvatarMaker } from '../scene/avatars.js';
import { centreOf, headingTo, placementOf, positionOf } from '../scene/space.js';
import type { Studio } from '../studio.js';
import { uniqueId } from './words.js';

const NAMES = ['Ada', 'Theo', 'Ivy', 'Luca', 'Mina', 'Otto', 'June', 'Ravi'];
const ELBOW_ROOM_M = 0.8;

export function namedRig(avatar: string): RigSourceInit {
  return { source: { case: 'avatar', value: avatar } };
}

/** The first gap in widening rings, which are filled from the back so that the view stays open. */
function freeSpot(centre: Vector3, taken: Vector3[]): Vector3 {
  for (let radius = 1.4; ; radius += ELBOW_ROOM_M) {
    for (let fromBack = 0; fromBack < 2.3; fromBack += 0.1 / radius) {
      for (const angle of [Math.PI - fromBack, Math.PI + fromBack]) {
        const spot = new Vector3().setFromCylindricalCoords(radius, angle, 0).add(centre);
        if (taken.every((other) => other.distanceTo(spot) >= ELBOW_ROOM_M)) return spot;
      }
    }
  }
}

/** Adds and selects a character, in the built-in avatar that is least worn. Resolves to its id, unless refused. */
export async function addCharacter({ session }: Studio, name = ''): Promise<string | undefined> {
  const { characters } = session;
  const wearers = BUILTIN_AVATARS.map((avatar) => characters.filter((other) => other.avatar === avatar).length);
  const rig = namedRig(BUILTIN_AVATARS[wearers.indexOf(Math.min(...wearers))]);
  const taken = session.participants.filter(({ kind }) => kind !== ParticipantKind.OBJECT).map(positionOf);
  const centre = centreOf(taken);
  const spot = freeSpot(centre, taken);
  const id = uniqueId('character');
  name ||= NAMES.find((free) => characters.every((other) => other.name !== free)) ?? `Guest ${characters.length + 1}`;
  const stop = session.room.value.on('joined', (joined) => {
    if (joined.id !== id) return;
    session.selected.set(id);
    stop();
  });
  if (await session.send({ join: { id, name, rig, placement: placementOf(spot, headingTo(spot, centre)) } })) return id;
  stop();
  return undefined;
}

/**
 * Shows a character in another avatar. Where the visitor is in the room, the character takes its proportions too.
 * A room that is only watched stays as it is.
 */
export async function dress({ session, cast, visitor }: Studio, id: string, maker: AvatarMaker): Promise<void> {
  const rig = await maker.rig();
  if (visitor.present.value) {
    const disabledModules = session.participant(id)?.overlay ? [Module.BODY] : [];
    if (!(await session.send({ join: { id, name: session.participant(id)?.name, rig, disabledModules } }))) return;
  }
  cast.dress(id, maker);
}
