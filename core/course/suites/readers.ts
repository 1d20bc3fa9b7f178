import type { Language } from '../../../sandboxes/sandbox.js';
import { javaReader } from './java/index.js';
import { nativeReader } from './native/index.js';
import { pythonReader } from './python/index.js';
import type { SuiteReader } from './reader.js';

export const SUITE_READERS: Record<Language, SuiteReader> = {
  c: nativeReader('c'),
  cpp: nativeReader('cpp'),
  java: javaReader,
  python: pythonReader,
};
