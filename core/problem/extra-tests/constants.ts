import { GRAMMARS, lexemes } from '../../program/index.js';
import type { Problem } from '../problem.js';
import { quotedText } from './value.js';

/** The literals of the reference. Its behaviour changes at them, so inputs at and beside them are telling. */
export interface Constants {
  numbers: number[];
  /** As characters. */
  strings: string[][];
}

/** All of the reference's files. */
export function referenceText({ reference, referenceFiles = [] }: Problem): string {
  return [reference, ...referenceFiles.map(({ text }) => text)].join('\n');
}

/** The words that may mean something to the reference, in small letters. */
export function keywordsOf(problem: Problem): Set<string> {
  return new Set(
    referenceText(problem)
      .toLowerCase()
      .match(/[a-z]{2,}/g),
  );
}

export function constantsOf(problem: Problem): Constants {
  const tokens = [...new Set(lexemes(GRAMMARS[problem.language], referenceText(problem)).map(({ text }) => text))];
  return {
    numbers: tokens.filter((token) => /^\d+(\.\d*)?$/.test(token)).map(Number),
    strings: tokens
      .filter((token) => /^["'].+["']$/.test(token))
      .map((token) => quotedText('"', token.slice(1, -1)).items),
  };
}
