/** Templates are in the notation of `template.ts`. */

export interface Idioms {
  /** Names and operators that are taken for one another. */
  confusables: string[][];
  rewrites: [from: string, ...to: string[]][];
  /** What a text should have gone through, and the same for a character and for a collection. */
  text: string[];
  character: string[];
  collection: string[];
  /** Statements that put a collection in order. */
  sorts: string[];
  /** A statement, and the tests that it often needs around it. */
  skips: [statement: string, ...tests: string[]][];
  /** Tests of whether a character counts. */
  filters: string[];
}

export const groups = (...lists: string[]): string[][] => lists.map((list) => list.split(' '));

export const CHARACTERS = ["'a' 'A'", "'z' 'Z'", "'0' '1'"];

/** A letter's place in the alphabet, or its value as a digit. */
export const LETTER_VALUES: Idioms['rewrites'] = ["'a'", "'A'"].map((first) => [
  `$c - ${first}`,
  `$c - ${first} + 10`,
  `$c - ${first} + 1`,
]);
