import type { Diagnostic, Splice } from '../../../sandboxes/sandbox.js';
import { applySplices } from '../../../sandboxes/splice.js';
import type { Budget } from '../../../sandboxes/work.js';
import { descendants, type Program, parsesCleanly, parseTree } from '../../program/index.js';
import { OWN_PRICES } from '../search/effort.js';
import { oddCharacters } from './characters.js';
import { classify, type ErrorSite, type Fault, type Mend } from './fault.js';
import { COMPILERS } from './languages/index.js';
import { codeLines, spanOfLine } from './lines.js';
import { GUESSES } from './remedies/punctuation.js';

/** Mends of one error that are worth a compilation each. */
const MAX_OPTIONS = 8;
/** When no guess leaves the whole program parsing, it has further errors. So many of the best guesses go on. */
const MAX_PARTIAL_GUESSES = 3;
/** Several times what two long lines give. Each is a copy of the program. */
const MAX_GUESSES = 1000;
/** Beyond these, errors are echoes of the first ones. */
const MAX_DIAGNOSTICS = 30;
/** Nobody types a longer line. Each of its tokens would be a guess, and each guess a copy of the program. */
const MAX_LINE_CHARS = 1500;

interface Located extends ErrorSite {
  fault: Fault | null;
}

/** Pays for one look through the program, if the budget is not spent. */
function affordsParsing({ work, deadline }: Budget, { tokens }: Program): boolean {
  if (work.spent >= deadline) return false;
  work.spend(OWN_PRICES.parsing * tokens.length);
  return true;
}

function locateAll(program: Program, diagnostics: readonly Diagnostic[], budget: Budget): Located[] {
  const compiler = COMPILERS[program.language];
  const lines = codeLines(program.grammar, program.source);
  const found = diagnostics.slice(0, MAX_DIAGNOSTICS).flatMap((diagnostic) => {
    if (!affordsParsing(budget, program)) return [];
    const { fault, parts, line } = classify(compiler, diagnostic, program.source);
    const span = spanOfLine(program.source, line);
    // Remedies work on the line at fault and the one before it.
    const near = lines.filter(({ start }) => start <= span.end).slice(line === null ? 0 : -2);
    return near.some(({ start, end }) => end - start > MAX_LINE_CHARS) ? [] : { fault, parts, line: span };
  });
  return found.map((each) => ({
    ...each,
    program,
    compiler,
    alike: found.filter(({ fault }) => fault === each.fault),
  }));
}

function mendsFor(site: Located): Mend[] {
  return (site.fault?.remedies ?? []).flatMap((remedy) => remedy(site)).filter((mend) => mend.length > 0);
}

function same(a: Splice, b: Splice): boolean {
  return a.start === b.start && a.end === b.end && a.text === b.text;
}

/** Applies as many of the mends as do not clash. Two errors often ask for the same splice, which is made once. */
function applyMends(source: string, mends: Mend[]): string {
  const splices: Splice[] = [];
  for (const mend of mends) {
    const isRepeat = (splice: Splice, index: number): boolean =>
      splices.some((other) => same(splice, other)) ||
      (splice.text.endsWith(';') && mend.slice(0, index).some((other) => same(splice, other)));
    const fresh = mend.filter((splice, index) => !isRepeat(splice, index));
    if (!fresh.some((a) => splices.some((b) => a.start < b.end && b.start < a.end))) splices.push(...fresh);
  }
  return applySplices(
    source,
    splices.sort((a, b) => a.start - b.start || a.end - b.end),
  );
}

/** How much of the text the parser could make nothing of. */
function damageOf({ grammar }: Program, source: string): number {
  const errors = descendants(parseTree(grammar, source).root).filter(({ type }) => type === 'ERROR');
  return errors.reduce((sum, { first, last }) => sum + 1 + last - first, 0);
}

function* syntaxOptions(site: Located, budget: Budget): Generator<string> {
  const { program } = site;
  const texts = (mends: Mend[]): string[] => [
    ...new Set(mends.slice(0, MAX_GUESSES).map((mend) => applyMends(program.source, [mend]))),
  ];
  const isClean = (text: string): boolean => affordsParsing(budget, program) && parsesCleanly(program.grammar, text);
  const aimed = texts(mendsFor(site));
  const cleanAimed = aimed.filter(isClean);
  yield* cleanAimed;

  const guesses = texts(GUESSES.flatMap((guess) => guess(site)));
  let anyClean = cleanAimed.length > 0;
  for (const guess of guesses) {
    if (!isClean(guess)) continue;
    anyClean = true;
    yield guess;
  }
  yield* aimed.filter((text) => !cleanAimed.includes(text));
  if (anyClean) return;
  const damage = (text: string): number => (affordsParsing(budget, program) ? damageOf(program, text) : Infinity);
  const ranked = guesses.map((text) => ({ text, damage: damage(text) })).sort((a, b) => a.damage - b.damage);
  yield* ranked.slice(0, MAX_PARTIAL_GUESSES).map(({ text }) => text);
}

/** The likeliest mend of every error at once, then the same with one error mended in another way. */
function* meaningOptions(program: Program, sites: Located[], budget: Budget): Generator<string> {
  const mayEcho = sites.some(({ fault }) => fault?.hidesUse || fault?.syntax);
  const choices = sites
    .filter(({ fault }) => !fault?.syntax && !(mayEcho && fault?.echo))
    .map((site) => (affordsParsing(budget, program) ? mendsFor(site) : []))
    .filter((mends) => mends.length > 0);
  const likeliest = choices.map(([mend = []]) => mend);
  yield applyMends(program.source, likeliest);
  for (let rank = 1; rank < MAX_OPTIONS; rank++) {
    for (const [first = [], ...others] of choices) {
      const mend = others[rank - 1];
      const rest = likeliest.filter((other) => JSON.stringify(other) !== JSON.stringify(first));
      if (mend) yield applyMends(program.source, [mend, ...rest]);
    }
  }
}

export function isSyntaxError(program: Pick<Program, 'language' | 'source'>, diagnostic: Diagnostic): boolean {
  return classify(COMPILERS[program.language], diagnostic, program.source).fault?.syntax ?? false;
}

/** Whole programs that may be rid of these errors, the likeliest first. Made lazily: the first is usually right. */
export function* optionsFor(program: Program, diagnostics: readonly Diagnostic[], budget: Budget): Generator<string> {
  // Compilers report odd characters in many ways: a full-width letter makes an unknown name.
  const odd = oddCharacters(program.source, program.language);
  if (odd.length > 0) yield applySplices(program.source, odd);
  const sites = locateAll(program, diagnostics, budget);
  // Until the text parses, errors about its meaning may be echoes: a variable "unused" in a line that was skipped.
  const broken = sites.find(({ fault }) => fault?.syntax) ?? (program.hasErrors ? sites[0] : undefined);
  const stages = [
    ...(broken ? [syntaxOptions(broken, budget)] : []),
    ...(sites[0]?.fault?.syntax ? [] : [meaningOptions(program, sites, budget)]),
  ];
  const seen = new Set([program.source]);
  for (const stage of program.hasErrors ? stages : stages.toReversed()) {
    const limit = seen.size + MAX_OPTIONS;
    for (const text of stage) {
      if (seen.has(text)) continue;
      seen.add(text);
      yield text;
      if (seen.size === limit) break;
    }
  }
}
