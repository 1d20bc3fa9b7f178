/** Keeps one student's code out of what staff write for all of them. */
import { append } from '../../../sandboxes/collections.js';
import { escapeRegExp, listed } from '../../common/index.js';
import type { Problem } from '../../problem/index.js';
import { iteratePrograms, type Store, selectListings, selectProblem } from '../../store/index.js';

/** A stretch is at least this long, without its spaces: more than a loop's header or a short condition. */
const MIN_TOKENS = 8;
const MIN_CHARS = 24;
/** What this many students wrote is how the thing is written, and is none of theirs. */
const MANY_AUTHORS = 5;

interface Stretch {
  text: string;
  /** Those that hold its words, from 1. A mark at either end may be the prose's own. */
  lines: number[];
}

/** Layout, and the backticks that mark code in a note, make no difference. */
const squeezed = (text: string): string => text.replace(/[\s`]+/g, '');

/** The shortest stretch that starts at each token. Comments and strings count, since they may hold a name. */
function stretchesOf(text: string): Stretch[] {
  const tokens = text
    .split('\n')
    .flatMap((line, at) => (line.match(/[\p{L}\p{N}_]+|[^\s`]/gu) ?? []).map((token) => ({ token, line: at + 1 })));
  return tokens.flatMap((_, first) => {
    const stretch: Stretch = { text: '', lines: [] };
    for (const [at, { token, line }] of tokens.slice(first, first + MIN_CHARS).entries()) {
      stretch.text += token;
      if (/[\p{L}\p{N}]/u.test(token)) stretch.lines.push(line);
      if (at + 1 >= MIN_TOKENS && stretch.text.length >= MIN_CHARS) return [stretch];
    }
    return [];
  });
}

/** What the staff wrote themselves. */
function courseText({ statement, reference, referenceFiles = [], starter = [], settings, tests }: Problem): string[] {
  const files = [...referenceFiles, ...starter, ...(settings.files ?? [])].map(({ text }) => text);
  const shown = tests.filter((test) => test.public);
  return [
    statement,
    reference,
    ...files,
    ...shown.flatMap(({ input, expected, unit }) => [input.text, expected, unit?.source ?? '']),
  ];
}

/** Those of the stretches that are in some students' programs, but not in many. */
function heldByFew(store: Store, stretches: readonly string[]): Set<string> {
  const authors = new Map(stretches.map((stretch) => [stretch, new Set<string>()]));
  if (authors.size === 0) return new Set();
  // One pass finds where any of them may start. Few programs have such a place.
  const byOpening = new Map<string, string[]>();
  for (const stretch of authors.keys()) append(byOpening, stretch.slice(0, MIN_CHARS), stretch);
  const openings = new RegExp(`(?=(${[...byOpening.keys()].map(escapeRegExp).join('|')}))`, 'g');
  for (const { author, code } of iteratePrograms(store)) {
    const program = squeezed(code);
    for (const { 1: opening = '', index } of program.matchAll(openings)) {
      for (const stretch of byOpening.get(opening) ?? [])
        if (program.startsWith(stretch, index)) authors.get(stretch)?.add(author);
    }
  }
  return new Set([...authors].flatMap(([stretch, { size }]) => (size > 0 && size < MANY_AUTHORS ? stretch : [])));
}

export interface Draft {
  text: string;
  /** The saved text that it replaces. Students may have copied from that, which does not make it theirs. */
  before?: string | undefined;
}

/** For each draft, why it may not be saved, if it quotes a student. It reads every program of the course. */
export function quotingFaults(store: Store, drafts: readonly Draft[]): (string | undefined)[] {
  if (drafts.length === 0) return [];
  const problems = selectListings(store).map(({ problemId }) => selectProblem(store, problemId).problem);
  const given = problems.flatMap(courseText).map(squeezed).join('\n');
  const candidates = drafts.map(({ text, before = '' }) =>
    stretchesOf(text).filter((stretch) => !given.includes(stretch.text) && !squeezed(before).includes(stretch.text)),
  );
  const distinctive = heldByFew(
    store,
    candidates.flat().map(({ text }) => text),
  );
  return candidates.map((stretches) => {
    const lines = [...new Set(stretches.flatMap(({ text, lines }) => (distinctive.has(text) ? lines : [])))];
    if (lines.length === 0) return undefined;
    const where = lines.length === 1 ? `Line ${lines[0]} quotes` : `Lines ${listed(lines)} quote`;
    return `${where} a student's program, and other students would read it. Describe that code, or write an example of your own.`;
  });
}
