import { decodeText, unixLines } from '../common/index.js';

/** Course programs run to a few kilobytes. This allows some 2,000 lines, and keeps parsing and compiling short. */
export const MAX_CODE_BYTES = 64 * 1024;

/** A zipped project holds its build folder too. Both chat platforms take an upload of 10 MB. */
export const MAX_ZIP_BYTES = 8 * 2 ** 20;

export type Unreadable = 'oversized' | 'binary' | 'empty';

/** A file is the program as it stands: blank lines at its top stay, so that line numbers match the student's editor. */
export function readCodeFile(bytes: Uint8Array, limit = MAX_CODE_BYTES): { code: string } | { unreadable: Unreadable } {
  if (bytes.length > limit) return { unreadable: 'oversized' };
  const text = decodeText(bytes);
  if (text === null) return { unreadable: 'binary' };
  return text.trim() === '' ? { unreadable: 'empty' } : { code: unixLines(text) };
}
