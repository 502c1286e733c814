import { createFileRegistry, fromBinary, type DescEnum, type DescField, type DescMessage } from '@bufbuild/protobuf';
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import * as sdk from '@mien/client';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/paths.js';

/** Its own plain facts, and the names of what it refers to. */
function facts(field: DescField) {
  const plain = Object.entries(field).filter(([, value]) => typeof value !== 'object' && typeof value !== 'function');
  return [Object.fromEntries(plain), field.oneof?.localName, field.message?.typeName, field.enum?.typeName];
}

function summary(schema: DescMessage | DescEnum | undefined) {
  return schema?.kind === 'enum' ? [schema.open, schema.values.map(({ localName, number }) => [localName, number])] : schema?.fields.map(facts);
}

test('the shrunken schemas are those of the protos', () => {
  const image = execFileSync(join(ROOT, 'node_modules/.bin/buf'), ['build', 'proto', '--as-file-descriptor-set', '-o', '-'], { cwd: ROOT });
  const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, image));
  const schemas = Object.entries(sdk).flatMap(([name, value]) => (name.endsWith('Schema') ? (value as DescMessage | DescEnum) : []));
  expect(schemas.length).toBeGreaterThan(100);
  for (const schema of schemas) expect(summary(schema), schema.typeName).toEqual(summary(registry.get(schema.typeName) as typeof schema));
});
