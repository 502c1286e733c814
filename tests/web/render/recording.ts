import { Receiver, type Room, type WatchResponse } from '@mien/client';

/** Plays what `mien bake --stream` wrote, forwards only. */
export class Recording {
  readonly room: Room;
  private readonly receiver = new Receiver();
  private frames = 0;
  private events = 0;

  constructor(private readonly stream: WatchResponse) {
    this.room = this.receiver.open(stream.frames[0].roster?.room ?? '');
  }

  seek(timeMs: number): void {
    const { frames, events, rigs } = this.stream;
    while (this.frames < frames.length && !(Number(frames[this.frames - 1]?.serverTimeMs) >= timeMs)) {
      const frame = frames[this.frames++];
      const first = this.events;
      while (events[this.events]?.tick <= frame.tick) this.events++;
      const delivery = { frames: [frame], events: events.slice(first, this.events), rigs: frame.roster ? rigs : [] };
      this.receiver.receive(delivery, Number(frame.serverTimeMs));
    }
    this.room.seek(timeMs);
  }
}
