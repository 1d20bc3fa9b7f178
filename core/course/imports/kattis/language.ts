import type { Language } from '../../../../sandboxes/sandbox.js';
import { languageOf } from '../tree.js';

/** In a Kattis package the case of an extension counts: `.c` is C, and `.C` is C++. */
export function kattisLanguageOf(file: string): Language | undefined {
  return file.endsWith('.C') ? 'cpp' : languageOf(file);
}
