import { createFileRegistry, type DescFile } from '@bufbuild/protobuf';
import type { FileDescriptorProto } from '@bufbuild/protobuf/wkt';

/** What any part of a descriptor has where it says nothing. As in a message, inherited means unset. */
const UNSET = {
  messageType: [],
  nestedType: [],
  enumType: [],
  service: [],
  extension: [],
  field: [],
  oneofDecl: [],
  label: 1,
  number: 0,
  typeName: '',
  proto3Optional: false,
  name: '',
  get jsonName(): string {
    return this.name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  },
};

function complete(part: unknown): unknown {
  if (Array.isArray(part)) return part.map(complete);
  if (typeof part !== 'object' || part === null) return part;
  const entries = Object.entries(part).map(([key, value]) => [key, complete(value)]);
  return Object.assign(Object.create(UNSET), Object.fromEntries(entries));
}

/**
 * Takes the place of protobuf-es's `fileDesc` in the generated code. It reads a plain object and not bytes,
 * which spares clients the schema of descriptors themselves, the largest part of that runtime.
 */
export function describeFile(plain: object, imports: DescFile[] = []): DescFile | undefined {
  const dependency = imports.map(({ proto }) => proto.name);
  const proto = complete({ ...plain, dependency, $typeName: 'google.protobuf.FileDescriptorProto' }) as FileDescriptorProto;
  return createFileRegistry(proto, (name) => imports[dependency.indexOf(name)]).getFile(proto.name);
}
