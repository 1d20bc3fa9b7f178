/** Names a step that changes only the text around the values that are printed. */
import { diffArrays } from 'diff';
import { type Node, type Program, type Statement, statementsIn } from '../../program/index.js';
import { lineOf } from '../evidence/clue.js';
import { isPrint } from './alignment.js';
import type { Revised } from './differences.js';
import type { Filled } from './explanation.js';

/** Stands in printed text for a value. */
const VALUE = '\u{FFFC}';
const FORMAT = /%[-+ #0]*\d*(?:\.\d+)?l*[dfsciugx]|\{[^{}]*\}/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t' };
const PRINTING = /^(print(f|ln)?|puts|putchar|cout|System|out|std|::|<<|end|[(),;.+=])$/;

/** What a program's print statements hold, all in a row, and the rest of its tokens. */
interface Printing {
  text: string;
  formats: string[];
  values: string;
  rest: string;
  guards: number;
}

function contentOf({ grammar }: Program, { type, text }: Node): string | null {
  if (text === 'endl') return '\n';
  if (!grammar.strings.includes(type) && !grammar.characters.includes(type)) return null;
  return text.replace(/^\w*["']|["']$/g, '').replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

function printedBy(program: Program, { first, last }: Statement): { text: string; values: string[] } {
  const tokens = program.tokens.slice(first, last);
  const has = (word: RegExp): boolean => tokens.some(({ text }) => word.test(text));
  const endsLine = has(/^(println|puts)$/) || (program.language === 'python' && !has(/^end$/));
  const values = tokens.filter((token) => contentOf(program, token) === null && !PRINTING.test(token.text));
  const text = tokens.map((token) => contentOf(program, token) ?? '').join('');
  return { text: text + (endsLine ? '\n' : ''), values: values.map((token) => token.text) };
}

function printingOf(program: Program): Printing {
  const prints = program.statements.filter(isPrint);
  const printed = prints.map((statement) => printedBy(program, statement));
  const isBlank = (statement: Statement): boolean => {
    const { text, values } = printed[prints.indexOf(statement)] ?? { text: VALUE, values: [] };
    return text.trim() === '' && values.length === 0;
  };
  const guards = program.statements.filter(
    ({ kind, bodies }) => kind === 'if' && bodies.flatMap(statementsIn).every(isBlank),
  );
  const spans = [...prints, ...guards];
  const rest = program.tokens.filter(
    ({ first, text }) => !/^[{}]$/.test(text) && !spans.some((span) => span.first <= first && first < span.last),
  );
  const text = printed.map((each) => each.text).join('');
  return {
    text: text.replace(FORMAT, VALUE),
    formats: text.match(FORMAT) ?? [],
    values: printed.flatMap(({ values }) => values).join(' '),
    rest: rest.map((token) => token.text).join(' '),
    guards: guards.length,
  };
}

export function causeOfSpacing(was: string, is: string): string | null {
  const gained = (blank: string): number => is.split(blank).length - was.split(blank).length;
  const [lineEnds, spaces, tabs] = [gained('\n'), gained(' '), gained('\t')];
  const changed = [lineEnds, spaces, tabs].filter((count) => count !== 0);
  if (changed.some((count) => count > 0) && changed.some((count) => count < 0)) return 'wrong-separator';
  if (lineEnds !== 0) return lineEnds > 0 ? 'missing-line-end' : 'extra-line-end';
  if (changed.length > 0) return spaces + tabs > 0 ? 'missing-space' : 'extra-space';
  return was === is ? null : 'misplaced-spacing';
}

function formatAmiss(was: Printing, is: Printing): Filled | null {
  const at = was.formats.findIndex((format, i) => format !== is.formats[i]);
  const [format, wanted] = [was.formats[at], is.formats[at]];
  // In an f-string the braces hold the value as well as its format.
  const valueIn = (hole: string): string => /^\{[^:}]*/.exec(hole)?.[0] ?? '';
  if (!format || !wanted || valueIn(format) !== valueIn(wanted)) return null;
  const decimals = (hole: string): string => /\.\d+/.exec(hole)?.[0] ?? '';
  return { cause: decimals(format) === decimals(wanted) ? 'output-format' : 'decimal-places', blanks: { format } };
}

function wordsAmiss(was: Printing, is: Printing): Filled {
  const words = ({ text }: Printing): string[] => text.match(/[\p{L}\p{N}]+|\s+|\S/gu) ?? [];
  const runs = diffArrays(words(was), words(is));
  const hasInk = ({ value }: { value: string[] }): boolean => value.join('').trim() !== '';
  const removed = runs.filter((run) => run.removed && hasInk(run));
  const isAdded = runs.some((run) => run.added && hasInk(run));
  if (!removed[0]) return { cause: 'missing-text', blanks: {} };
  const text = removed[0].value.join('').trim().split('\n')[0] as string;
  const blanks: Filled['blanks'] = text.includes(VALUE) ? {} : { text };
  if (!isAdded) return { cause: 'extra-text', blanks };
  const letters = ({ text }: Printing): string => text.replace(/\s/g, '').toLowerCase();
  return { cause: letters(was) === letters(is) ? 'wrong-case' : 'wrong-words', blanks };
}

function textAmiss(was: Printing, is: Printing): Filled | null {
  if (was.text.replace(/\s/g, '') !== is.text.replace(/\s/g, '')) return wordsAmiss(was, is);
  const isGuarded = is.guards > was.guards && is.text.length <= was.text.length;
  const cause = isGuarded ? 'stray-separator' : causeOfSpacing(was.text, is.text);
  return formatAmiss(was, is) ?? (cause ? { cause, blanks: {} } : null);
}

export function nameByOutput({ before, after, line, differences }: Revised): Filled | null {
  const [was, is] = [printingOf(before), printingOf(after)];
  const amiss = was.rest === is.rest && was.values === is.values ? textAmiss(was, is) : null;
  const isOnePrint = differences.every((each) => each.before && lineOf(before, each.before) === line);
  const printer: Filled['blanks'] = isOnePrint ? { printer: String(line) } : {};
  return amiss && { ...amiss, blanks: { ...amiss.blanks, ...printer, line: String(line) } };
}
