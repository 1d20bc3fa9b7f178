/** The encoding of the runner's frames: little-endian 32-bit numbers, and UTF-16 text after its length. */

import { sum } from '../collections.js';
import { RunnerDied } from '../runner.js';

/** A list is sent as its length and then its items. A tuple's fields are spread into the request instead. */
export type Field = number | string | Int32Array | readonly string[];

const NUMBER_BYTES = 4;
const CHAR_BYTES = 2;

function sizeOf(field: Field): number {
  if (typeof field === 'number') return NUMBER_BYTES;
  if (typeof field === 'string') return NUMBER_BYTES + CHAR_BYTES * field.length;
  return NUMBER_BYTES + (field instanceof Int32Array ? field.byteLength : sum(field.map(sizeOf)));
}

export function encode(fields: readonly Field[]): Buffer {
  const buffer = Buffer.allocUnsafe(sum(fields.map(sizeOf)));
  let at = 0;
  function write(field: Field): void {
    at = buffer.writeInt32LE(typeof field === 'number' ? field : field.length, at);
    if (typeof field === 'string') at += buffer.write(field, at, 'utf16le');
    else if (typeof field !== 'number') for (const item of field) write(item);
  }
  for (const field of fields) write(field);
  return buffer;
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
