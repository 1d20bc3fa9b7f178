/** The messages that runner/wire.h reads: little-endian 32-bit numbers, and bytes that follow their length. */

const MAX_NUMBER = 2 ** 32 - 1;

/** Numbers that are out of range, such as an infinite limit, become the nearest that is in range. */
export function numbers(values: readonly number[]): Buffer {
  const words = new Uint32Array(values.length);
  for (let at = 0; at < values.length; at++) words[at] = Math.max(0, Math.min(values[at] ?? 0, MAX_NUMBER));
  return Buffer.from(words.buffer);
}

export function bytes(value: string | Buffer): Buffer[] {
  const data = typeof value === 'string' ? Buffer.from(value) : value;
  return [numbers([data.length]), data, Buffer.alloc(1)];
}

export function strings(values: readonly string[]): Buffer[] {
  return [numbers([values.length]), ...values.flatMap(bytes)];
}
