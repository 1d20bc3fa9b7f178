/** A model's file is named for its content, so a new one never overwrites one in use, and damage shows. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { z } from 'zod';
import { ModelError } from './errors.js';

export const RETRAIN = 'Run `rung train` to make it again.';

function nameOf(content: Uint8Array, extension: string): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 32) + extension;
}

export const ModelFile = z.string().regex(/^[0-9a-f]{32}\.(onnx|bank|tokenizer)$/);

/** A reader sees the old file or the new one, even after a power cut. */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  const partial = `${path}.partial`;
  writeFileSync(partial, content, { flush: true });
  renameSync(partial, path);
}

/** Returns the file's name. */
export function writeModelFile(folder: string, content: Uint8Array, kind: 'onnx' | 'bank' | 'tokenizer'): string {
  const name = nameOf(content, `.${kind}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeAtomically(join(folder, name), content);
  return name;
}

export function readModelFile(folder: string, name: string): Buffer {
  const path = join(folder, name);
  let content: Buffer;
  try {
    content = readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new ModelError(
      `The model ${path} ${code === 'ENOENT' ? 'is missing' : `cannot be read (${message})`}. ${RETRAIN}`,
    );
  }
  if (nameOf(content, extname(name)) !== name) throw new ModelError(`The model ${path} is damaged. ${RETRAIN}`);
  return content;
}

export function isIntact(folder: string, name: string): boolean {
  const path = join(folder, name);
  return existsSync(path) && nameOf(readFileSync(path), extname(name)) === name;
}
