import type { Language } from '../../sandboxes/sandbox.js';
import { statementsOf } from './describe-input.js';
import { idKey, keysOf } from './ids.js';
import type { Problem } from './problem.js';

/** The little that listing a problem, or recognising it in a message, takes. */
export interface Listing {
  id: string;
  aliases: string[];
  title: string;
  language: Language;
  /** The functions that its tests call. */
  functions: string[];
  /** The classes that they use, if any. */
  classes?: string[];
  /** The paths of the starter's files, if it has any. */
  files?: string[];
}

/** The code of a problem's tests: its calls with their set-up, and its unit tests. */
function testCode({ tests }: Problem): string {
  return tests.map(({ input, unit }) => `${statementsOf(input)}\n${unit?.source ?? ''}`).join('\n');
}

/** Every name in a problem's tests. */
export function usedNames(problem: Problem): Set<string> {
  return new Set(testCode(problem).match(/\w+/g));
}

export function listingOf(problem: Problem): Listing {
  const { id, aliases, title, language, reference, referenceFiles = [], starter = [] } = problem;
  const code = [reference, ...[...referenceFiles, ...starter].map(({ text }) => text)].join('\n');
  const [called, used] = [new Set(testCode(problem).match(/\w+(?=\s*\()/g)), usedNames(problem)];
  const classes = definedClasses(code).filter((name) => used.has(name));
  return {
    ...{ id, aliases, title, language },
    functions: definedFunctions(code).filter((name) => called.has(name) && !KEYWORD.test(name)),
    ...(classes.length > 0 && { classes }),
    ...(starter.length > 0 && { files: starter.map(({ name }) => name) }),
  };
}

/** These are followed by brackets and a brace, as a function's name is. */
const KEYWORD = /^(if|for|while|switch|catch|try|synchronized)$/;

export function definedClasses(code: string): string[] {
  return [
    ...new Set(
      code.match(/(?<=^[ \t]{0,8}(?:[a-z]{1,9} ){0,3}(?:class|record|enum|interface) )(?!class\b)\w+(?=[^;\n]*$)/gm),
    ),
  ];
}

const DEFINITION = /\bdef[ \t]+(\w+)|\b(\w+)[ \t]*\([^(){};]{0,500}\)[\w\s,]{0,80}\{/g;

/** Judged from the text alone, since the language may not be known yet and the code may not parse. */
export function definedFunctions(code: string): string[] {
  return [...new Set([...code.matchAll(DEFINITION)].map((match) => match[1] ?? match[2] ?? ''))];
}

/** Those whose id or alias starts with `typed`, then those whose id, alias or title holds it. */
export function searchListings<T extends Listing>(listings: readonly T[], typed: string): T[] {
  const key = idKey(typed);
  const starting = listings.filter((listing) => keysOf(listing).some((name) => name.startsWith(key)));
  const holding = listings.filter((listing) =>
    [...keysOf(listing), idKey(listing.title)].some((name) => name.includes(key)),
  );
  return [...new Set([...starting, ...holding])];
}
