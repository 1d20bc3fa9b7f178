/** Which of a program's functions use which. */
import type { Program, Range, Routine } from '../../../program/index.js';

/** A function that is only named counts too, such as a comparison that is handed to a sort. */
export function routinesNamedIn({ routines, tokens }: Program, { first, last }: Range): Routine[] {
  const words = new Set(tokens.slice(first, last).map(({ text }) => text));
  return routines.filter(({ name }) => words.has(name));
}

/** The routine, and all that it uses however indirectly. */
export function reachedFrom(program: Program, routine: Routine): Routine[] {
  const reached = new Set([routine]);
  for (const { body } of reached) for (const used of routinesNamedIn(program, body)) reached.add(used);
  return [...reached];
}
