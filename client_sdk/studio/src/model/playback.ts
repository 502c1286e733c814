import type { Input, LogEntry } from '@mien/client';
import { uniqueId } from './ids.js';
import type { Session } from './session.js';

/** The server takes no larger message. */
const MAX_FILE_BYTES = (4 << 20) - 1024;
/** Of the silence before the first sound, this much is played. */
const LEAD_IN_S = 1.5;

interface Play {
  fileName: string;
  entries: LogEntry[];
  roomId: string;
  returnTo: string;
  next: number;
  /** When the file's time was 0, on the clock of `performance.now()`. */
  zeroMs: number;
  joins: Map<string, Input>;
  refused: boolean;
}

/** Plays a conversation file in a room of its own, for as long as that room is watched. */
export class Playback {
  private play: Play | undefined;

  constructor(private readonly session: Session) {
    // Frames keep coming in a hidden tab, where timers are slowed.
    session.on('frame', () => this.sendDue());
    session.on('left', ({ id }) => this.play?.joins.delete(id));
    session.room.watch(({ id }) => {
      if (id !== this.play?.roomId) this.clear();
    });
    session.client.on('status', () => {
      // A restarted server has forgotten the cast.
      for (const join of this.play?.joins.values() ?? []) session.sendQuietly(join);
    });
    addEventListener('pagehide', () => this.clear());
  }

  get progress(): { fileName: string; seconds: number; total: number } | undefined {
    if (!this.play) return undefined;
    const { fileName, entries, zeroMs } = this.play;
    const total = entries[entries.length - 1].time;
    return { fileName, total, seconds: Math.min((performance.now() - zeroMs) / 1000, total) };
  }

  async open(file: File): Promise<void> {
    if (file.size > MAX_FILE_BYTES) {
      throw new Error('a conversation here is at most 4 MiB ("mien play" takes more), and an avatar is glTF or VRM');
    }
    const entries = await this.session.client.readConversation(file.name, new Uint8Array(await file.arrayBuffer()));
    if (entries.length === 0) throw new Error('nothing happens in it');
    this.start(file.name, entries);
  }

  restart(): void {
    if (this.play) this.start(this.play.fileName, this.play.entries);
  }

  stop(): void {
    if (this.play) this.session.watch(this.play.returnTo);
  }

  private start(fileName: string, entries: LogEntry[]): void {
    const returnTo = this.play?.returnTo ?? this.session.room.value.id;
    const roomId = uniqueId([...fileName].slice(0, 24).join(''));
    this.session.watch(roomId);
    const firstS = entries.find(({ input }) => input?.kind.case !== 'join')?.time ?? 0;
    const zeroMs = performance.now() - Math.max(firstS - LEAD_IN_S, 0) * 1000;
    this.play = { fileName, entries, roomId, returnTo, next: 0, zeroMs, joins: new Map(), refused: false };
  }

  private sendDue(): void {
    const { play } = this;
    if (!play) return;
    const nowS = (performance.now() - play.zeroMs) / 1000;
    for (; play.next < play.entries.length && play.entries[play.next].time <= nowS; play.next++) {
      const { input } = play.entries[play.next];
      if (input) this.send(play, input);
    }
  }

  /** One at a time, so that a removed speaker does not silence the others. */
  private send(play: Play, input: Input): void {
    if (input.kind.case === 'join') play.joins.set(input.kind.value.id, input);
    this.session.client.send(play.roomId, input).catch((error) => {
      if (play.refused || !this.session.connected) return;
      play.refused = true;
      this.session.notices.error(`Part of ${play.fileName} is left out`, error);
    });
  }

  private clear(): void {
    const { play } = this;
    this.play = undefined;
    for (const id of play?.joins.keys() ?? []) this.session.sendQuietly({ leave: { id } }, play?.roomId);
  }
}
