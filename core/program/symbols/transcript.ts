/**
 * A program as the models read it. Stored models depend on this spelling: to change it, give the list of
 * networks a new version.
 */
import { groupBy } from '../../../sandboxes/collections.js';
import type { Span } from '../../../sandboxes/sandbox.js';
import { lexemes } from '../syntax/lexemes.js';
import { type Program, routineAt } from '../syntax/program.js';
import type { Routine } from '../syntax/statements.js';
import type { Variable } from '../syntax/variables.js';

/** Ends a program, and stands before its first symbol. */
export const EDGE = 'mark edge';
/** Where indentation makes blocks. These take up no text. */
export const NEWLINE = 'mark newline';
export const INDENT = 'mark indent';
export const DEDENT = 'mark dedent';

/** A token of the program, or a mark. */
export interface Word extends Span {
  text: string;
}

/**
 * A keyword, operator or library name is its own symbol. Any other symbol is a kind and a value, with a space between:
 * `local 2`, `global 0`, `function 1`, `text 0`, `digit 7`, `open "`, `char \n`, `close "` or `mark newline`.
 */
export interface Transcript {
  program: Program;
  words: Word[];
  symbols: string[];
  /** For each symbol, the index of its word. */
  wordOf: number[];
  /** The author's name for a numbered symbol, if they have one here. It must be in scope, unless `anyScope`. */
  nameAt(symbol: string, position: number, anyScope?: boolean): string | undefined;
}

export type Kind = 'word' | 'local' | 'global' | 'function' | 'text' | 'digit' | 'open' | 'char' | 'close' | 'mark';

export function kindOf(symbol: string): Kind {
  const space = symbol.indexOf(' ');
  return space < 0 ? 'word' : (symbol.slice(0, space) as Kind);
}

/** A slot stands for something of the author's own, which the symbol does not spell. */
export function isSlot(symbol: string): boolean {
  return ['local', 'global', 'function', 'text'].includes(kindOf(symbol));
}

export function isMark(text: string): boolean {
  return text.startsWith('mark ');
}

/** What a symbol that is not numbered adds to the text. A mark is kept whole. */
export function textOfSymbol(symbol: string): string {
  return isMark(symbol) ? symbol : symbol.slice(symbol.indexOf(' ') + 1);
}

function withLayout(source: string, tokens: Word[]): Word[] {
  const words: Word[] = [];
  const indents = [0];
  let depth = 0;
  const endLine = (position: number, indent: number): void => {
    const mark = (text: string) => words.push({ text, start: position, end: position });
    mark(NEWLINE);
    if (indent > (indents.at(-1) as number) && indents.push(indent)) mark(INDENT);
    while (indent < (indents.at(-1) as number) && indents.pop()) mark(DEDENT);
  };
  for (const token of tokens) {
    const previous = words.at(-1);
    const lineStart = source.lastIndexOf('\n', token.start) + 1;
    if (previous && previous.text !== '\\' && depth === 0 && lineStart > previous.end) {
      endLine(previous.end, token.start - lineStart);
    }
    if ('([{'.includes(token.text)) depth++;
    if (')]}'.includes(token.text)) depth = Math.max(0, depth - 1);
    words.push(token);
  }
  endLine(tokens.at(-1)?.end ?? 0, 0);
  return words;
}

function wordsIn({ grammar, source }: Program): Word[] {
  const tokens = lexemes(grammar, source).map(({ text, start }) => ({ text, start, end: start + text.length }));
  const end = tokens.at(-1)?.end ?? 0;
  return [...(grammar.braces ? tokens : withLayout(source, tokens)), { text: EDGE, start: end, end }];
}

/** Where declarations gather at the top, their order is chance. The order of first use is alike between authors. */
function firstUse({ grammar }: Program, { uses, binding }: Variable): number {
  const counts = grammar.declaresAnywhere || binding?.parameter;
  return uses.find((use) => counts || use !== binding?.name)?.start ?? Number.MAX_SAFE_INTEGER;
}

/** Each routine's variables in the order of their numbers. The globals are under null. */
function numberVariables(program: Program): Map<Routine | null, Variable[]> {
  const inOrder = program.variables.toSorted((a, b) => firstUse(program, a) - firstUse(program, b));
  return groupBy(inOrder, ({ routine }) => routine);
}

/** Longer than a line of output. */
const MAX_SPELT_STRING = 200;

/** Numbers and strings go character by character, so that a format can be mended. Prose, such as a docstring, does not. */
export function symbolsOfWord(text: string): string[] {
  if (/^\d/.test(text)) return [...text].map((digit) => `digit ${digit}`);
  const quote = text.length > 1 && /^("""|'''|"|')/.exec(text)?.[0];
  if (!quote) return [text];
  if (quote.length > 1 || text.length > MAX_SPELT_STRING) return ['text 0'];
  const characters = text.slice(1, -1).match(/\\?./gsu) ?? [];
  return [`open ${quote}`, ...characters.map((character) => `char ${character}`), `close ${quote}`];
}

export function transcribe(program: Program): Transcript {
  const variables = numberVariables(program);
  const functions = [...new Set(program.routines.map(({ name }) => name))].filter(
    (name) => !['', 'main'].includes(name),
  );
  const slotAt = new Map<number, string>();
  for (const [routine, owned] of variables) {
    owned.forEach(({ uses }, number) => {
      for (const { start } of uses) slotAt.set(start, `${routine ? 'local' : 'global'} ${number}`);
    });
  }

  const words = wordsIn(program);
  const spelt = words.map(({ text, start, end }) => {
    const slot = end > start ? slotAt.get(start) : undefined;
    if (slot) return [slot];
    return functions.includes(text) ? [`function ${functions.indexOf(text)}`] : symbolsOfWord(text);
  });

  function nameAt(symbol: string, position: number, anyScope = false): string | undefined {
    const [kind, number] = [kindOf(symbol), Number(textOfSymbol(symbol))];
    if (kind === 'text') return '""';
    if (kind === 'function') return functions[number];
    const owner = kind === 'global' ? null : routineAt(program, position);
    const variable = owner === undefined ? undefined : variables.get(owner)?.[number];
    const inScope = variable && variable.scope.start <= position && position <= variable.scope.end;
    return inScope || anyScope ? variable?.name : undefined;
  }

  return { program, words, symbols: spelt.flat(), wordOf: spelt.flatMap((each, i) => each.map(() => i)), nameAt };
}

/** Where the word that holds a symbol starts. */
export function positionOf({ words, wordOf }: Transcript, at: number): number {
  return (words[wordOf[at] as number] as Word).start;
}

/** Puts the characters of numbers and strings together again. `texts` holds the text of each symbol. */
export function joinSymbols(symbols: readonly string[], texts: readonly string[]): string[] {
  const words: string[] = [];
  symbols.forEach((symbol, i) => {
    const [kind, before] = [kindOf(symbol), kindOf(symbols[i - 1] ?? '')];
    const goesOn =
      kind === 'digit' ? before === 'digit' : ['char', 'close'].includes(kind) && ['open', 'char'].includes(before);
    words.push((goesOn ? words.pop() : '') + (texts[i] as string));
  });
  return words;
}
