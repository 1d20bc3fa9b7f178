import {
  createWriteStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../common/index.js';

function makeStage(path: string): string {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return mkdtempSync(`${path}.partial-`);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${(error as Error).message}. Choose a place that you can write to.`);
  }
}

/** Makes a file or folder that only its owner can read, whole or not at all, and never in place of anything. */
async function writeWhole<T>(
  typed: string,
  kind: 'file' | 'folder',
  write: (path: string) => T | Promise<T>,
): Promise<T> {
  const path = resolve(typed);
  const isFree =
    !existsSync(path) || (kind === 'folder' && statSync(path).isDirectory() && readdirSync(path).length === 0);
  if (!isFree) throw new InputError(`${typed} exists already. Name a new ${kind}.`);
  const stage = makeStage(path);
  const staged = kind === 'folder' ? stage : join(stage, basename(path));
  try {
    const result = await write(staged);
    renameSync(staged, path);
    return result;
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

export const writeFolder = <T>(path: string, fill: (folder: string) => T | Promise<T>) =>
  writeWhole(path, 'folder', fill);

export function writeStream(path: string, content: Readable): Promise<void> {
  return writeWhole(path, 'file', (file) => pipeline(content, createWriteStream(file, { mode: 0o600 })));
}
