import type { Node } from './tree.js';

export type StatementKind = 'simple' | 'declaration' | 'return' | 'jump' | 'if' | 'loop' | 'other';

/** A name that a node introduces. */
export interface Binding {
  name: Node;
  /** With `$` where the name goes (`char $[80]`); empty in a language without declared types. */
  type: string;
  value: Node | null;
  parameter: boolean;
}

/**
 * A rewrite that often mends a beginner's program, in the notation of `template.ts`. With `statement` it matches a
 * whole statement, otherwise an expression.
 */
export interface Rewrite {
  from: string;
  to: string[];
  statement?: boolean;
}

/** Everything that the engine knows about a language's syntax. Node types are those of its tree-sitter grammar. */
export interface Grammar {
  wasm: string;
  /** Blocks have braces and statements end in semicolons; otherwise indentation makes blocks. */
  braces: boolean;
  /** Names are declared with a type, and are visible from there to the end of their block. */
  typed: boolean;
  /** Declarations may follow other statements under any compiler flags. */
  declaresAnywhere: boolean;
  /** Conditions are numbers, and numbers of any kind convert silently. */
  looseNumbers: boolean;

  /** Candidates that the language's sandbox screens in the time that Python's takes for one. */
  pace: number;

  /** Matches one comment. */
  comment: RegExp;
  /** Nodes read as one token although they have parts. */
  atoms: readonly string[];
  block: string;
  functions: readonly string[];
  /** Nodes that hold a run of statements with no block of their own, such as a `case`. */
  statementLists: readonly string[];
  statements: Readonly<Record<string, StatementKind>>;
  calls: readonly string[];
  binaries: readonly string[];
  assignments: readonly string[];
  subscripts: readonly string[];
  /** Other expressions, beyond literals, names and the lists above. */
  expressions: readonly string[];
  numbers: readonly string[];
  strings: readonly string[];
  characters: readonly string[];

  words: { and: string; or: string; not: string; true: string; false: string };
  /** Operators, keywords and library names that beginners mistake for one another. */
  confusables: readonly (readonly string[])[];
  /** Names that mean the same in everyone's program. Only needed where undeclared names still compile. */
  builtins: readonly string[];
  /** The result types of library calls, by name. */
  resultTypes: Readonly<Record<string, string>>;
  /** The type of the items of a container that is not an array, if this is one. */
  itemType?(type: string): string | undefined;
  /** A type that serves as well in a program that lacks this one's header. */
  withoutHeader?(type: string): string;
  /** Matches the names of the objects that `<<` and `>>` print to or read from. */
  streams?: RegExp;
  /** Calls that print, and calls that read with a format. */
  printers: readonly string[];
  readers: readonly string[];
  /** The parts of a string literal that stand for a value, such as `%d`. */
  formatHoles(literal: Node): RegExp | null;
  /** A statement that prints this string literal and nothing else. */
  print(literal: string): string;

  rewrites: readonly Rewrite[];
  /** Conditions worth trying, with typed holes for variables. */
  conditions: readonly string[];
  /** Statements worth inserting, with typed holes for variables. */
  insertions: readonly string[];

  bindings(node: Node): Binding[];
  /** False for an identifier that names a member, a label or the like. */
  isReference(identifier: Node): boolean;
  functionName(definition: Node): Node | null;
}
