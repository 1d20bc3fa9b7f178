import { append } from '../../../sandboxes/collections.js';
import { distance, type Grammar, lex } from '../../program/index.js';
import { countPassed } from '../grading/mask.js';
import type { Attempt, Mask } from '../problem.js';

/** An attempt that compiles. */
export interface Version {
  code: string;
  mask: Mask;
}

/** What one student changed between two attempts. */
export interface PastEdit {
  student: string;
  before: Version;
  after: Version;
}

type Compiled = Attempt & Version;

/** Attempts of one student that are compared with each other when there is no order. */
const MAX_UNORDERED = 60;

export function passesMore({ before, after }: Record<'before' | 'after', { mask: Mask }>): boolean {
  return countPassed(after.mask) > countPassed(before.mask);
}

/** Consecutive attempts, whatever came of them. Where there is no order, each with the nearest better one. */
export function editsIn(grammar: Grammar, history: readonly Attempt[]): PastEdit[] {
  const byStudent = new Map<string, Attempt[]>();
  for (const attempt of history) {
    if (attempt.student !== null) append(byStudent, attempt.student, attempt);
  }
  return [...byStudent].flatMap(([student, attempts]) => {
    const compiled = attempts.filter((attempt): attempt is Compiled => attempt.mask !== null);
    const pairs = attempts.every(({ order }) => order !== null) ? consecutive(compiled) : nearest(grammar, compiled);
    return pairs.map(([before, after]) => ({ student, before, after }));
  });
}

function consecutive(attempts: Compiled[]): [Version, Version][] {
  const ordered = attempts.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));
  return ordered.slice(1).map((after, i) => [ordered[i] as Version, after]);
}

function nearest(grammar: Grammar, attempts: Compiled[]): [Version, Version][] {
  const lexed = attempts.slice(0, MAX_UNORDERED).map((attempt) => ({ attempt, tokens: lex(grammar, attempt.code) }));
  return lexed.flatMap((before) => {
    const [closest] = lexed
      .filter(({ attempt }) => passesMore({ before: before.attempt, after: attempt }))
      .map(({ attempt, tokens }) => ({ attempt, apart: distance(before.tokens, tokens) }))
      .sort((a, b) => a.apart - b.apart);
    return closest ? [[before.attempt, closest.attempt]] : [];
  });
}
