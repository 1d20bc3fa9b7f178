import { type Program, wordsOf } from './program.js';
import { contains } from './tree.js';

/** The tokens of functions that nothing leads to, from `main`, from code outside any function, or from `callers`. */
export function countUnusedTokens(program: Program, callers: string): number {
  const functions = program.routines.filter(({ name }) => name !== '');
  const outside = program.tokens.filter((token) => !functions.some(({ node }) => contains(node, token)));
  const named = new Set(['main', ...(callers.match(/\w+/g) ?? []), ...outside.map(({ text }) => text)]);
  // Operators and Python's special methods are called without being named.
  for (const { name } of functions) if (/^__|\W/.test(name)) named.add(name);
  const unused = new Map(functions.map((routine) => [routine, wordsOf(program, routine.node)]));
  for (const name of named) {
    for (const [routine, words] of unused) {
      if (routine.name !== name) continue;
      unused.delete(routine);
      for (const word of words) named.add(word);
    }
  }
  return [...unused.values()].flat().length;
}
