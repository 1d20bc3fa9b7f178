/** The encoding of the runner's frames: little-endian 32-bit numbers, and UTF-16 text after its length. */

import { RunnerDied } from '../runner.js';

/** A list is sent as its length and then its items. A tuple's fields are spread into the request instead. */
export type Field = number | string | Int32Array | readonly string[];

const NUMBER_BYTES = 4;
const CHAR_BYTES = 2;

function numberBytes(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(NUMBER_BYTES);
  bytes.writeInt32LE(value);
  return bytes;
}

function chunksOf(field: Field): Uint8Array[] {
  if (typeof field === 'number') return [numberBytes(field)];
  const length = numberBytes(field.length);
  if (typeof field === 'string') return [length, Buffer.from(field, 'utf16le')];
  if (field instanceof Int32Array) return [length, new Uint8Array(field.buffer, field.byteOffset, field.byteLength)];
  return [length, ...field.flatMap(chunksOf)];
}

export function encode(fields: readonly Field[]): Buffer {
  return Buffer.concat(fields.flatMap(chunksOf));
}

export function garbled(): RunnerDied {
  return new RunnerDied('garbled', 'Its reply could not be read.');
}

/** Replies are untrusted, so every read is checked and throws `RunnerDied`. */
export interface Reader {
  number(): number;
  flag(): boolean;
  text(): string;
  numbers(): Int32Array;
  list<Item>(readItem: () => Item): Item[];
}

export function createReader(reply: Buffer): Reader {
  let position = 0;

  function take(bytes: number): number {
    if (bytes < 0 || position + bytes > reply.length) throw garbled();
    position += bytes;
    return position - bytes;
  }

  const number = () => reply.readInt32LE(take(NUMBER_BYTES));
  return {
    number,
    flag: () => number() !== 0,
    text: () => reply.toString('utf16le', take(number() * CHAR_BYTES), position),
    numbers: () => new Int32Array(new Uint8Array(reply.subarray(take(number() * NUMBER_BYTES), position)).buffer),
    list<Item>(readItem: () => Item) {
      const items: Item[] = [];
      for (let left = number(); left > 0; left--) items.push(readItem());
      return items;
    },
  };
}

/** Whether any text of a reply holds these words. */
export const mentions = (reply: Buffer, words: string): boolean => reply.includes(Buffer.from(words, 'utf16le'));
