/**
 * Mutant schemata for the languages with C's syntax: many candidates in one program, chosen at run time.
 *
 * A language gives `createSchemata` a `Dialect` and a compiler. It gets back, for each candidate, a compiled program
 * and the selector values that make the program behave as that candidate.
 */
export type { Dialect, Schema } from './schema/emit.js';
export { withProbes } from './schema/probes.js';
export { type Compiled, createSchemata, type Placed, type Schemata, type SchemataOptions } from './schema/units.js';
