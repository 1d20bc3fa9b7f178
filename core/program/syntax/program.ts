import type { Language } from '../../../sandboxes/sandbox.js';
import type { Grammar } from './grammar.js';
import { GRAMMARS } from './languages/index.js';
import { lexemes } from './lexemes.js';
import { type Routine, readRoutines, type Statement, statementsIn } from './statements.js';
import { contains, loadParser, parseTree, type Range, TooDeepError, type Tree } from './tree.js';
import { type Names, resolveNames, type Variable } from './variables.js';

/** A source text with its syntax, statements and variables. */
export interface Program extends Tree, Names {
  language: Language;
  grammar: Grammar;
  source: string;
  routines: Routine[];
  /** Every statement, however deep, routine by routine. */
  statements: Statement[];
}

/** Must have finished once for a language before `parse` is called. */
export function loadLanguage(language: Language): Promise<void> {
  return loadParser(GRAMMARS[language]);
}

export function parse(language: Language, source: string): Program {
  const grammar = GRAMMARS[language];
  const tree = parseTree(grammar, source);
  const routines = readRoutines(grammar, tree.root);
  const statements = routines.flatMap(({ body }) => statementsIn(body));
  return { language, grammar, source, routines, statements, ...tree, ...resolveNames(grammar, tree.root, routines) };
}

/** Twice the longest program that is searched. On text such as `a<a<a<…` the parser's memory grows with its square. */
const MAX_TOKENS = 8000;

/** To be asked of any text that a student wrote, before it is parsed. */
export function isTooLongToParse(language: Language, source: string): boolean {
  return source.length > MAX_TOKENS && lexemes(GRAMMARS[language], source).length > MAX_TOKENS;
}

/** Null for a program that is too long or too tangled to parse. It may have errors. */
export function tryParse(language: Language, source: string): Program | null {
  if (isTooLongToParse(language, source)) return null;
  try {
    return parse(language, source.replace(/\r\n?/g, '\n'));
  } catch (error) {
    if (error instanceof TooDeepError) return null;
    throw error;
  }
}

/** Null for a program that is not worth learning from: one that the parser cannot follow. */
export function parseIfSound(language: Language, source: string): Program | null {
  const program = tryParse(language, source);
  return program?.hasErrors ? null : program;
}

export function textOf(program: Program, { start, end }: Pick<Range, 'start' | 'end'>): string {
  return program.source.slice(start, end);
}

export function wordsOf(program: Program, { first, last }: Pick<Range, 'first' | 'last'>): string[] {
  return program.tokens.slice(first, last).map(({ text }) => text);
}

export function routineAt(program: Program, position: number): Routine | undefined {
  return program.routines.find(({ node }) => contains(node, { start: position, end: position }));
}

/** The innermost statement that holds the span. */
export function statementAt(program: Program, span: Pick<Range, 'start' | 'end'>): Statement | undefined {
  return program.statements.findLast((statement) => contains(statement, span));
}

/** Without the object that Python passes to a method. */
export function parametersOf({ variables }: Program, routine: Routine): Variable[] {
  return variables.filter((each) => each.routine === routine && each.binding?.parameter && each.name !== 'self');
}
