import { readFileSync } from 'node:fs';
import { InputError } from './input-error.js';

/** By its byte order mark. PowerShell's `>` and Notepad's "Unicode" write UTF-16. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** The text without its byte order mark, or null if the bytes are neither UTF-8 text nor marked as UTF-16. */
export function decodeText(bytes: Uint8Array): string | null {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return text.includes('\0') ? null : text;
  } catch {
    return null;
  }
}

export function unixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** For a program that came inside other text, such as a cell or a message, and kept its own file's byte order mark. */
export function embeddedText(text: string): string {
  return unixLines(text).replace(/^\uFEFF/, '');
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path.',
  EISDIR: 'this is a folder. Name a file.',
  EACCES: 'you may not read this file. Check its permissions.',
};

/** Errors call the file `name`. */
export function readBytes(path: string, name = path): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new InputError(`${name}: ${CAUSES[code] ?? message}`);
  }
}

export function readText(path: string, name = path): string {
  const text = decodeText(readBytes(path, name));
  if (text === null) throw new InputError(`${name}: this is not UTF-8 text. Save it with the encoding UTF-8.`);
  return unixLines(text);
}

/** `25%`, `0.25`, `0,25` or `1/4`, and NaN for anything else. */
export function parseShare(typed: string): number {
  const [, number = '', percent, parts] = /^(\d*[.,]?\d+)\s*(?:(%)|\/\s*(\d+))?$/.exec(typed) ?? [];
  return Number.parseFloat(number.replace(',', '.')) / (percent ? 100 : Number(parts ?? 1));
}

/** A regular expression's source that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
