import type { Diagnostic, Sandbox } from '../../../sandboxes/sandbox.js';
import { countPassed, type Grade, grade, type Problem, passesAll } from '../../problem/index.js';
import { distance, GRAMMARS, lex, loadLanguage, parse, TooDeepError } from '../../program/index.js';
import type { Vetoes } from '../vetoes/vetoes.js';
import { isSyntaxError, optionsFor } from './options.js';

/** Errors mended one after another. A program with more has no small mend. */
const MAX_ROUNDS = 6;
/** Programs that still fail, of each round's, that are mended further. */
const BRANCHES = 2;
/** Bounds the work on a hopeless program, however far off the deadline is. */
const MAX_COMPILATIONS = 40;

export interface Mended {
  code: string;
  grade: Grade;
}

interface Broken {
  code: string;
  diagnostics: readonly Diagnostic[];
}

interface Search {
  sandbox: Sandbox;
  problem: Problem;
  original: string;
  deadline: number;
  compiled: Set<string>;
  vetoes: Vetoes | undefined;
}

/**
 * The likeliest mend, which keeps behaviour where that is possible, unless others pass more tests. Among those the
 * smallest change wins, then the best mask.
 */
function best({ problem, original }: Search, likeliest: Mended, others: Mended[]): Mended {
  const grammar = GRAMMARS[problem.language];
  const size = ({ code }: Mended): number => distance(lex(grammar, original), lex(grammar, code));
  const passed = ({ grade }: Mended): number => countPassed(grade.mask);
  const better = others.filter((each) => passed(each) > passed(likeliest));
  return better.sort((a, b) => size(a) - size(b) || passed(b) - passed(a))[0] ?? likeliest;
}

/** How far the compiler got, as numbers to compare in order: past the syntax, to a later line, with fewer errors. */
function progressOf({ problem }: Search, { code, diagnostics }: Broken): number[] {
  const stumble = diagnostics.find((each) => isSyntaxError({ language: problem.language, source: code }, each));
  return [stumble ? (stumble.line ?? 0) : Infinity, -diagnostics.length];
}

function compareProgress(search: Search, a: Broken, b: Broken): number {
  const [first, second] = [progressOf(search, a), progressOf(search, b)];
  const index = first.findIndex((value, at) => value !== second[at]);
  return index < 0 ? 0 : Math.sign((first[index] ?? 0) - (second[index] ?? 0));
}

function isAdvance(search: Search, from: Broken, to: Broken): boolean {
  const [before = 0, after = 0] = [progressOf(search, from)[0], progressOf(search, to)[0]];
  const messages = ({ diagnostics }: Broken): string =>
    diagnostics.map(({ message, line }) => `${line} ${message}`).join();
  return after >= before && messages(from) !== messages(to);
}

async function mend(search: Search, broken: Broken, roundsLeft: number): Promise<Mended | null> {
  const { sandbox, problem, deadline, compiled } = search;
  const isSpent = (): boolean => sandbox.work.spent >= deadline || compiled.size >= MAX_COMPILATIONS;
  if (roundsLeft === 0 || isSpent()) return null;
  const mended: Mended[] = [];
  const advances: Broken[] = [];
  for (const code of optionsFor(
    parse(problem.language, broken.code),
    broken.diagnostics.filter(({ file }) => file === undefined),
    { work: sandbox.work, deadline },
  )) {
    if (isSpent()) break;
    if (compiled.has(code) || search.vetoes?.barsProgram(code)) continue;
    compiled.add(code);
    const result = await grade(sandbox, problem, code);
    if (passesAll(result.mask)) return { code, grade: result };
    if (result.mask !== null) mended.push({ code, grade: result });
    else if (isAdvance(search, broken, { code, ...result })) advances.push({ code, ...result });
  }
  const [likeliest, ...others] = mended;
  if (likeliest) return best(search, likeliest, others);

  for (const next of advances.sort((a, b) => compareProgress(search, b, a)).slice(0, BRANCHES)) {
    const found = await mend(search, next, roundsLeft - 1);
    if (found) return found;
  }
  return null;
}

/**
 * A small change to the text that makes it compile with the course's toolchain, or null. Of several, one that passes
 * more tests wins. The rest of the text is untouched, but a whole line may be added or removed. `deadline` is a
 * reading of the sandbox's `work`.
 */
export async function mendCompileErrors(
  sandbox: Sandbox,
  problem: Problem,
  code: string,
  diagnostics: readonly Diagnostic[],
  deadline: number,
  vetoes?: Vetoes,
): Promise<Mended | null> {
  await loadLanguage(problem.language);
  try {
    return await mend(
      { sandbox, problem, original: code, deadline, compiled: new Set(), vetoes },
      { code, diagnostics },
      MAX_ROUNDS,
    );
  } catch (error) {
    if (error instanceof TooDeepError) return null;
    throw error;
  }
}
