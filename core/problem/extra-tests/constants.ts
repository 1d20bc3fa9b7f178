import { GRAMMARS, lexemes } from '../../program/index.js';
import type { Problem } from '../problem.js';
import { quotedText } from './value.js';

/** The literals of the reference. Its behaviour changes at them, so inputs at and beside them are telling. */
export interface Constants {
  numbers: number[];
  /** As characters. */
  strings: string[][];
}

export function constantsOf({ language, reference }: Problem): Constants {
  const tokens = [...new Set(lexemes(GRAMMARS[language], reference).map(({ text }) => text))];
  return {
    numbers: tokens.filter((token) => /^\d+(\.\d*)?$/.test(token)).map(Number),
    strings: tokens
      .filter((token) => /^["'].+["']$/.test(token))
      .map((token) => quotedText('"', token.slice(1, -1)).items),
  };
}
