/**
 * Mutant schemata for the languages with C's syntax: many candidates in one program, chosen at run time.
 *
 * A language gives `createSchemata` a `Builder`, such as `textBuilder`. It gets back, for each candidate, a compiled program
 * and the selector values that make the program behave as that candidate.
 */
export { type Compiled, type Dialect, textBuilder } from './schema/emit.js';
export { withProbes } from './schema/probes.js';
export { createSchemata, type Placed, type Schemata } from './schema/units.js';
