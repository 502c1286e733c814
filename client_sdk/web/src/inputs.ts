import type { DescMessage, MessageInitShape } from '@bufbuild/protobuf';
import { Code, MienError } from './error.js';
import type { TargetSchema } from './gen/mien/v1/command_pb.js';
import { InputSchema } from './gen/mien/v1/input_pb.js';
import type { RigSourceSchema } from './gen/mien/v1/rig_pb.js';
import type { SpeakSchema } from './gen/mien/v1/speech_pb.js';

type InputMessage = MessageInitShape<typeof InputSchema>;
type InputKind = Exclude<InputMessage['kind'], undefined | { case: undefined }>;
type Shorthand<Kind> = Kind extends { case: infer Name extends string; value: infer Value }
  ? Record<Name, Value> & { sourceTimeS?: number }
  : never;

/** An `Input` message, or one field of its `kind` by name: `{ leave: { id: 'ada' } }`. */
export type InputInit = InputMessage | Shorthand<InputKind>;

export type SpeakInit = MessageInitShape<typeof SpeakSchema>;

export type RigSourceInit = MessageInitShape<typeof RigSourceSchema>;

/** The fields of a command other than those that the client fills in. */
export type CommandOptions<Schema extends DescMessage> = Omit<MessageInitShape<Schema>, 'id' | 'handle' | 'target' | '$typeName'>;

type TargetMessage = MessageInitShape<typeof TargetSchema>;

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** A participant's id, a point in room space, or a whole `Target`. */
export type TargetInit = string | Point | TargetMessage;

export function toTarget(target: TargetInit): TargetMessage {
  if (typeof target === 'string') return { kind: { case: 'id', value: target } };
  return 'x' in target ? { kind: { case: 'point', value: { x: target.x, y: target.y, z: target.z } } } : target;
}

const KINDS = InputSchema.oneofs[0].fields.map((field) => field.localName);

export function toInput(input: InputInit, index: number): InputMessage {
  if ('kind' in input) return input;
  const { sourceTimeS, ...rest } = input;
  const kinds = Object.entries(rest) as [string, unknown][];
  if (kinds.length !== 1 || !KINDS.includes(kinds[0][0])) {
    const found = kinds.map(([name]) => name).join(', ') || 'nothing';
    throw new MienError(Code.INVALID_ARGUMENT, `inputs[${index}]: needs one of ${KINDS.join(', ')}, but has ${found}`);
  }
  return { sourceTimeS, kind: { case: kinds[0][0], value: kinds[0][1] } as InputKind };
}
