import { Code, MienError } from './error.js';
import { SpeechState, type SpeechAudio } from './gen/mien/v1/speech_pb.js';
import type { Room } from './room.js';

const RATE_HZ = 48_000;
const PACKET_SAMPLES = 960;
const PACKET_S = PACKET_SAMPLES / RATE_HZ;
/** Audio is joined seamlessly to what came before, until it is this far from its lips. */
const TOLERANCE_S = 0.025;

/** Packets that play as one piece, from a time on the context's clock. */
interface Stretch {
  startS: number;
  stopS: number;
  buffer: AudioBuffer;
  source?: AudioBufferSourceNode;
}

/** One character's audio. */
class Voice {
  private readonly decoder: AudioDecoder;
  /** What to do with each packet that the decoder has yet to give back. */
  private readonly awaited: ((data: AudioData) => void)[] = [];
  private stretches: Stretch[] = [];
  private next = { utterance: '', positionS: NaN, startS: NaN };

  constructor(
    private readonly output: AudioNode,
    onError: (error: Error) => void,
  ) {
    const decoded = (data: AudioData): void => {
      this.awaited.shift()?.(data);
      data.close();
    };
    this.decoder = new AudioDecoder({ output: decoded, error: onError });
    this.decoder.configure({ codec: 'opus', sampleRate: RATE_HZ, numberOfChannels: 1 });
  }

  add({ utterance, positionS, packets }: SpeechAudio, dueS: number): void {
    const { context } = this.output;
    const follows = utterance === this.next.utterance && Math.abs(positionS - this.next.positionS) < PACKET_S / 2;
    const onTime = follows && Math.abs(dueS - this.next.startS) < TOLERANCE_S;
    const startS = onTime ? this.next.startS : Math.round(dueS * context.sampleRate) / context.sampleRate;
    if (!onTime) this.stop(startS);
    const lengthS = packets.length * PACKET_S;
    this.next = { utterance, positionS: positionS + lengthS, startS: startS + lengthS };
    const buffer = context.createBuffer(1, packets.length * PACKET_SAMPLES, RATE_HZ);
    const stretch = { startS, stopS: startS + lengthS, buffer };
    this.stretches = [...this.stretches.filter(({ stopS }) => stopS > context.currentTime), stretch];
    // An empty packet stands for audio that the server never got.
    let left = packets.filter((packet) => packet.length > 0).length;
    packets.forEach((packet, index) => {
      if (packet.length === 0) return;
      this.awaited.push((data) => {
        const samples = buffer.getChannelData(0).subarray(index * PACKET_SAMPLES);
        data.copyTo(samples, { planeIndex: 0, format: 'f32-planar' });
        if (--left === 0) this.play(stretch);
      });
      this.decoder.decode(new EncodedAudioChunk({ type: 'key', timestamp: 0, data: packet }));
    });
  }

  /** Silences what was to play after `timeS`, of one utterance or of any. */
  stop(timeS: number, utterance = this.next.utterance): void {
    if (utterance !== this.next.utterance) return;
    this.next.positionS = NaN;
    for (const stretch of this.stretches) {
      if (stretch.stopS > timeS) stretch.source?.stop(Math.max(timeS, 0));
      stretch.stopS = Math.min(stretch.stopS, timeS);
    }
  }

  close(): void {
    this.stop(0);
    if (this.decoder.state !== 'closed') this.decoder.close();
  }

  /** The part that is late is dropped. */
  private play(stretch: Stretch): void {
    const { context } = this.output;
    const fromS = Math.max(stretch.startS, context.currentTime);
    if (fromS >= stretch.stopS) return;
    stretch.source = new AudioBufferSourceNode(context, { buffer: stretch.buffer });
    stretch.source.connect(this.output);
    stretch.source.start(fromS, fromS - stretch.startS, stretch.stopS - fromS);
  }
}

/** The time on an audio context's clock that is heard at `timeMs` on `performance.now()`'s. */
export function audioTime(context: AudioContext, timeMs: number): number {
  const { contextTime, performanceTime } = context.getOutputTimestamp();
  if (contextTime && performanceTime) return contextTime + (timeMs - performanceTime) / 1000;
  return context.currentTime + (timeMs - performance.now()) / 1000;
}

/** Plays a room's utterances in step with its poses. The room must be subscribed with `audio`, and with its events. */
export class SpeechPlayer {
  private readonly voices = new Map<string, Voice>();
  private readonly listeners: (() => void)[];

  /** `outputOf` may give each character a node of its own, such as a panner. Errors go to the room's `error`. */
  constructor(
    private readonly room: Room,
    private readonly context: AudioContext,
    private readonly outputOf: (character: string) => AudioNode = () => context.destination,
  ) {
    if (typeof AudioDecoder === 'undefined') {
      throw new MienError(Code.UNIMPLEMENTED, 'speech needs WebCodecs, which browsers offer only on HTTPS or localhost');
    }
    this.listeners = [
      room.on('audio', (audio) => this.add(audio)),
      room.on('left', ({ id }) => this.drop(id)),
      room.on('speechUpdate', ({ character, utterance, state }, { tick }) => {
        if (state !== SpeechState.PAUSED && state !== SpeechState.CUT) return;
        this.voices.get(character)?.stop(audioTime(context, room.timeOfTick(tick)), utterance);
      }),
    ];
  }

  close(): void {
    for (const remove of this.listeners) remove();
    for (const character of this.voices.keys()) this.drop(character);
  }

  private add(audio: SpeechAudio): void {
    const { character, tick, startsInS } = audio;
    const dueS = audioTime(this.context, this.room.timeOfTick(Number(tick))) + startsInS;
    if (this.context.state !== 'running' || Number.isNaN(dueS) || audio.packets.length === 0) return;
    const fail = (error: Error): void => {
      this.drop(character);
      this.room.fail(new MienError(Code.DATA_LOSS, `audio could not be decoded: ${error.message}`));
    };
    const voice = this.voices.get(character) ?? new Voice(this.outputOf(character), fail);
    this.voices.set(character, voice);
    voice.add(audio, dueS);
  }

  private drop(character: string): void {
    this.voices.get(character)?.close();
    this.voices.delete(character);
  }
}
