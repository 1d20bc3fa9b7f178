import { distance } from 'fastest-levenshtein';
import { applySplices } from '../../../../sandboxes/splice.js';
import { afterComment, type Lexeme, lexemes } from '../../../program/index.js';
import type { ErrorSite, Mend, Remedy } from '../fault.js';
import { type CodeLine, codeLines, deletion, endOf, insertion, replacement } from '../lines.js';
import { nestingOf } from '../locate.js';
import { touches } from './place.js';

const PAIRS = ['()', '[]', '{}'];
/** Placings of a brace that are kept, of those that best fit the indentation. */
const BRACE_PLACINGS = 8;
/** Lines. Placing a brace costs the square of this, so in a longer program only those near a misfit are tried. */
const BRACE_REACH = 60;
/** Characters read in judging the placings, each of which reads the whole program. Enough for all in 200 lines. */
const BRACE_WORK = 2_000_000;

/** The line at fault and the one before it, where the cause often lies. */
function linesNear({ program, line }: ErrorSite): CodeLine[] {
  const lines = codeLines(program.grammar, program.source).filter(({ start }) => start <= line.end);
  return lines.slice(-2).reverse();
}

/** Replaces the matches on the line at fault: each alone, then all together. */
export function substitute(pattern: RegExp, text: string): Remedy {
  return ({ program, line }) => {
    const starts = new Set(lexemes(program.grammar, program.source).map(({ start }) => start));
    const matches = program.source.slice(line.start, line.end).matchAll(new RegExp(pattern, 'g'));
    const splices = [...matches].flatMap((match) => {
      const start = line.start + match.index;
      const filled = text.replace(/\$(\d)/g, (_, group: string) => match[Number(group)] ?? '');
      return starts.has(start) ? [{ start, end: start + match[0].length, text: filled }] : [];
    });
    return [...splices.map((splice) => [splice]), ...(splices.length > 1 ? [splices] : [])];
  };
}

export function endLineWith(mark: string): Remedy {
  return (site) => {
    const [line] = linesNear(site);
    const last = line?.tokens.at(-1);
    if (!line || !last || last.text === mark) return [];
    const mistyped = ';:,.'.includes(last.text) ? [[{ start: last.start, end: line.end, text: mark }]] : [];
    return [...mistyped, [insertion(line.end, mark)]];
  };
}

export const closeQuote: Remedy = ({ program: { grammar, source }, line }) => {
  const text = source.slice(line.start, line.end);
  const lone = lexemes(grammar, text).find((token) => token.text === '"' || token.text === "'");
  if (!lone) return [];
  const placesOf = (pattern: RegExp): number[] => [...text.matchAll(pattern)].map(({ index }) => line.start + index);
  const mismatched = placesOf(lone.text === '"' ? /'/g : /"/g).map((start) => [
    { start, end: start + 1, text: lone.text },
  ]);
  const ends = placesOf(/[,)\]]|[;:]\s*$| \+| <<|(?<=\S)\s*$/g).filter((at) => at > line.start + lone.start);
  const starts = placesOf(/(?<=[(,=[+] ?|<< |return )\S/g).filter((at) => at <= line.start + lone.start);
  const [before, after] = [starts, ends].map((places) => places.map((at) => [insertion(at, lone.text)]));
  const isClosing = /^\s*[,);:\]]/.test(text.slice(lone.start + 1));
  return [...mismatched, ...(isClosing ? [before, after] : [after, before]).flatMap((mends) => mends ?? [])];
};

function surplusOf({ program }: ErrorSite, [open, close]: string): number {
  const tokens = lexemes(program.grammar, program.source);
  return tokens.reduce((sum, { text }) => sum + Number(text === open) - Number(text === close), 0);
}

/** Where a known name runs into something else, as in `lenitems)`: a lost bracket belongs there. */
function seams({ program: { grammar, source }, compiler }: ErrorSite, tokens: Lexeme[]): number[] {
  const all = lexemes(grammar, source).map(({ text }) => text);
  const known = new Set([...all, ...grammar.builtins, ...compiler.keywords, ...Object.values(compiler.library).flat()]);
  const isPart = (text: string): boolean => known.has(text) || /^\d+$/.test(text);
  const strangers = tokens.filter(({ text }) => /^\w+$/.test(text) && all.indexOf(text) === all.lastIndexOf(text));
  const cuts = strangers.flatMap(({ text, start }) =>
    [...text].map((_, at) => ({
      at: start + at,
      parts: at && [text.slice(0, at), text.slice(at)].filter(isPart).length,
    })),
  );
  const most = Math.max(1, ...cuts.map(({ parts }) => parts));
  return cuts.filter(({ parts }) => parts === most).map(({ at }) => at);
}

/** Adds, removes or exchanges a bracket near the line, but only of a kind that does not balance. */
const balanceBrackets: Remedy = (site) => {
  const tokens = linesNear(site).flatMap((line) => line.tokens.toReversed());
  const pairs = site.program.grammar.braces ? PAIRS.slice(0, 2) : PAIRS;
  return pairs.flatMap((pair) => {
    const surplus = surplusOf(site, pair);
    if (surplus === 0) return [];
    const [spare = '', lacking = ''] = surplus > 0 ? pair : [...pair].reverse();
    const others = PAIRS.map((other) => other.charAt(surplus > 0 ? 1 : 0)).filter((mark) => mark !== lacking);
    const spanOf = (token: Lexeme) => ({ start: token.start, end: endOf(token) });
    return [
      ...(surplus < 0 ? seams(site, tokens).map((at) => [insertion(at, lacking)]) : []),
      ...tokens.filter(({ text }) => others.includes(text)).map((token) => [replacement(spanOf(token), lacking)]),
      ...(surplus < 0
        ? tokens.filter(({ text }) => text === spare).map((token) => [replacement(spanOf(token), '')])
        : []),
      ...tokens.map((token) => [
        insertion(surplus > 0 ? endOf(token) : token.start, lacking.repeat(Math.abs(surplus))),
      ]),
      ...tokens.filter(({ text }) => text === spare).map((token) => [replacement(spanOf(token), '')]),
    ];
  });
};

function closingBraces({ program }: ErrorSite, lines: CodeLine[]): Mend[] {
  const open: CodeLine[] = [];
  return lines.flatMap((line) => {
    for (const { text } of line.tokens) {
      if (text === '{') open.push(line);
      if (text === '}') open.pop();
    }
    const indents = [...new Set(open.slice(-2).map(({ indent }) => indent))];
    const mayEnd = ';}'.includes(line.tokens.at(-1)?.text ?? '');
    return mayEnd ? indents.map((indent) => [insertion(afterComment(program, line.end), `\n${indent}}`)]) : [];
  });
}

/** Adds or removes a brace wherever that makes the braces agree best with the indentation. */
export const balanceBraces: Remedy = (site) => {
  const { grammar, source } = site.program;
  const lines = codeLines(grammar, source);
  const { surplus, misfits } = nestingOf(lines);
  if (surplus === 0 || !grammar.braces) return [];
  const headers = lines.filter(({ tokens }) => [')', 'else', 'do'].includes(tokens.at(-1)?.text ?? ''));
  const added = surplus > 0 ? closingBraces(site, lines) : headers.map(({ end }) => [insertion(end, ' {')]);
  const spare = lines.flatMap(({ tokens }) => tokens).filter(({ text }) => text === (surplus > 0 ? '{' : '}'));
  const removed = spare.map(({ start }) => [deletion(source, { start, end: start + 1 })]);

  const centre = misfits[0] ? lines.findIndex(({ number }) => number === misfits[0]?.line) : lines.length;
  const near = lines.slice(Math.max(0, centre - BRACE_REACH), centre + BRACE_REACH);
  const reach = {
    start: near[0]?.start ?? 0,
    end: (near.at(-1)?.end ?? 0) + source.length * Number(near.at(-1) === lines.at(-1)),
  };
  const misfitsAfter = (mend: Mend): number => nestingOf(codeLines(grammar, applySplices(source, mend))).misfits.length;
  return [...added.toReversed(), ...removed.toReversed()]
    .filter((mend) => mend.every((splice) => touches(splice, reach)))
    .slice(0, Math.ceil(BRACE_WORK / source.length))
    .map((mend) => ({ mend, misfits: misfitsAfter(mend) }))
    .sort((a, b) => a.misfits - b.misfits)
    .slice(0, BRACE_PLACINGS)
    .map(({ mend }) => mend);
};

/** Whether `typed` could be a slip of the fingers for `meant`. */
export function resembles(typed: string, meant: string): boolean {
  const [a, b] = [typed.toLowerCase(), meant.toLowerCase()];
  if (typed === meant || a.length < 3) return a === b && typed !== meant;
  const swapped = [...a].sort().join() === [...b].sort().join();
  return distance(a, b) <= (a.length > 5 || swapped ? 2 : 1);
}

const respellKeywords: Remedy = (site) => {
  const { keywords } = site.compiler;
  const words = linesNear(site).flatMap(({ tokens }) => tokens.filter(({ text }) => !keywords.includes(text)));
  return words.flatMap((word) =>
    keywords
      .filter((keyword) => resembles(word.text, keyword))
      .map((text) => [{ start: word.start, end: endOf(word), text }]),
  );
};

export const knownSlips: Remedy = (site) =>
  linesNear(site).flatMap((line) =>
    site.compiler.slips.flatMap(([pattern, text]) => substitute(pattern, text)({ ...site, line })),
  );

/** Any one separator added, exchanged or taken away near the line. */
const anySeparator: Remedy = (site) => {
  const { braces } = site.program.grammar;
  const lines = linesNear(site);
  const marks = [braces ? ';' : ':', ','];
  const tokens = lines.flatMap((line) => line.tokens);
  const separators = tokens.filter(({ text }) => /^[^\w\s"'()[\]{}]+$/.test(text));
  const exchanges = (mark: string): Mend[] =>
    separators.filter(({ text }) => ';:,.'.includes(text)).map(({ start }) => [{ start, end: start + 1, text: mark }]);
  return [
    ...lines.map(({ end }) => [insertion(end, braces ? ';' : ':')]),
    ...marks.flatMap(exchanges),
    ...[...marks, ' +'].flatMap((mark) => tokens.map((token) => [insertion(endOf(token), mark)])),
    ...separators.map((token) => [deletion(site.program.source, { start: token.start, end: endOf(token) })]),
  ];
};

/** Tried on every syntax error. Most of what they give does not parse, and is dropped before any compilation. */
export const GUESSES: readonly Remedy[] = [knownSlips, balanceBraces, balanceBrackets, respellKeywords, anySeparator];

/** An `else` loses its `if` to a semicolon after the condition, or to a second statement without braces. */
export const braceAboveElse: Remedy = ({ program, line }) => {
  const above = codeLines(program.grammar, program.source).filter(({ start }) => start <= line.end);
  const [current, last] = [above.at(-1), above.at(-2)];
  const header = above
    .slice(0, -1)
    .findLast(({ indent, tokens }) => indent === current?.indent && tokens.some(({ text }) => text === 'if'));
  if (!header || !last) return [];
  const stray = header.tokens.findLast(({ text }, index) => text === ';' && header.tokens[index - 1]?.text === ')');
  if (stray) return [[{ start: stray.start, end: stray.start + 1, text: '' }]];
  return [[insertion(header.end, ' {'), insertion(afterComment(program, last.end), `\n${header.indent}}`)]];
};
