import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { FrameSchema, ParticipantKind, Receiver, WatchResponseSchema, type MienError } from '@mien/client';
import { simpleRecord, type Simple } from './records.js';

/** A room fed by hand, on a made-up clock. */
export class Feed {
  syncRequests = 0;
  readonly errors: MienError[] = [];
  readonly receiver = new Receiver(() => this.syncRequests++);
  readonly room = this.receiver.open('room');
  tick = 0;
  handle = 7;
  parameters: string[] = [];

  constructor(readonly tickRateHz = 30) {
    this.room.on('error', (error) => this.errors.push(error));
  }

  frame(serverMs: number, records: (Simple | Uint8Array)[], ids?: string[]) {
    if (this.tick++ === 0) ids ??= ['a'];
    return create(FrameSchema, {
      roomHandle: this.handle,
      tick: BigInt(this.tick),
      serverTimeMs: BigInt(Math.round(serverMs)),
      poses: Buffer.concat(records.map((one) => (one instanceof Uint8Array ? one : simpleRecord(one)))),
      roster: ids && {
        room: 'room',
        tickRateHz: this.tickRateHz,
        participants: ids.map((id) => ({ id, kind: ParticipantKind.CHARACTER, rig: `rig of ${id}`, parameters: this.parameters })),
      },
    });
  }

  send(serverMs: number, records: (Simple | Uint8Array)[], ids?: string[]) {
    this.receiver.receive({ frames: [this.frame(serverMs, records, ids)] }, serverMs);
  }

  deliver(message: MessageInitShape<typeof WatchResponseSchema>) {
    this.receiver.receive(create(WatchResponseSchema, message), 0);
  }

  get x() {
    return this.room.pose('a')!.position[0];
  }
}
