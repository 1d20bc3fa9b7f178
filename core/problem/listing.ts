import type { Language } from '../../sandboxes/sandbox.js';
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
}

export function listingOf({ id, aliases, title, language, tests, reference }: Problem): Listing {
  const calls = tests.flatMap(({ input }) => (input.kind === 'stdin' ? [] : [input.text]));
  const called = new Set(calls.flatMap((call) => call.match(/\w+(?=\s*\()/g) ?? []));
  return { id, aliases, title, language, functions: definedFunctions(reference).filter((name) => called.has(name)) };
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
