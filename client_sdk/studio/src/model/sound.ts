import { SpeechPlayer } from '@mien/client';
import type { Session } from './session.js';
import { Signal } from './signal.js';

/** Whether the characters are heard. It is off at first, because browsers play nothing before a click. */
export class Sound {
  readonly on = new Signal(false);
  private context: AudioContext | undefined;
  private player: SpeechPlayer | undefined;

  constructor(private readonly session: Session) {
    this.on.watch(() => this.follow());
    session.room.watch(() => this.follow());
  }

  private follow(): void {
    const { room, notices } = this.session;
    this.player?.close();
    this.player = undefined;
    this.session.receiveAudio(this.on.value);
    if (!this.on.value) return;
    try {
      this.context ??= new AudioContext({ sampleRate: 48_000 });
      this.player = new SpeechPlayer(room.value, this.context);
      void this.context.resume();
    } catch (error) {
      notices.error('There is no sound', error);
    }
  }
}
