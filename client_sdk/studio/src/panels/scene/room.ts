import type { RoomSummary } from '@mien/client';
import type { Studio } from '../../studio.js';
import { Choice, field, textForm } from '../../ui/controls.js';
import type { Section } from '../../ui/panel.js';

const STALE_MS = 3000;
/** Any other is reached by its name. */
const MOST_LISTED = 200;

export function roomSection({ session }: Studio): Section {
  const choice = new Choice((id) => session.watch(id));
  let rooms: RoomSummary[] = [];
  let askedMs = -Infinity;
  const refresh = (): void => {
    if (session.connected && performance.now() - askedMs > STALE_MS) {
      askedMs = performance.now();
      session.client.listRooms().then(
        (listed) => (rooms = listed.filter(({ participants }) => participants > 0).slice(0, MOST_LISTED)),
        // The banner tells of a lost connection.
        () => undefined,
      );
    }
    const { id, participants } = session.room.value;
    const counts = new Map(rooms.map((room) => [room.room, room.participants])).set(id, participants.size);
    choice.show(
      [...counts].map(([room, count]) => ({ id: room, label: `${room} (${count})` })),
      id,
    );
  };
  const byName = textForm('Another room, by name', 'Watch', (id) => {
    if (id) session.watch(id);
    return true;
  });
  return { title: 'Room', content: [field('Watching', choice.element), byName], refresh };
}
