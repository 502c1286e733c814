/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
export function uniqueId(prefix: string): string {
  return `${prefix}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
}
