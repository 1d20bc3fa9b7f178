/** A model's file is named for its content, so a new one never overwrites one in use, and damage shows. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ModelError } from './errors.js';

export const RETRAIN = 'Run `rung train` to make it again.';

function nameOf(content: Uint8Array): string {
  return `${createHash('sha256').update(content).digest('hex').slice(0, 32)}.onnx`;
}

export const MODEL_FILE_NAME = /^[0-9a-f]{32}\.onnx$/;

/** A reader sees the old file or the new one, even after a power cut. */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  const partial = `${path}.partial`;
  writeFileSync(partial, content, { flush: true });
  renameSync(partial, path);
}

/** Returns the file's name. */
export function writeModelFile(folder: string, content: Uint8Array): string {
  const name = nameOf(content);
  writeAtomically(join(folder, name), content);
  return name;
}

export function readModelFile(folder: string, name: string): Uint8Array {
  const path = join(folder, name);
  let content: Uint8Array;
  try {
    content = readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new ModelError(
      `The model ${path} ${code === 'ENOENT' ? 'is missing' : `cannot be read (${message})`}. ${RETRAIN}`,
    );
  }
  if (nameOf(content) !== name) throw new ModelError(`The model ${path} is damaged. ${RETRAIN}`);
  return content;
}

export function isIntact(folder: string, name: string): boolean {
  const path = join(folder, name);
  return existsSync(path) && nameOf(readFileSync(path)) === name;
}
