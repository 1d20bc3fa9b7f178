import type { Attempt } from '../../course/problem.js';
import { countPassed } from '../../grading/mask.js';
import type { Grammar } from '../../syntax/grammar.js';
import { distance, lex } from '../../syntax/tokens.js';

/** Two attempts of one student, of which the second passes more tests. */
export interface Improvement {
  student: string;
  before: string;
  after: string;
}

/** Attempts of one student that are compared with each other when there is no order. */
const MAX_UNORDERED = 60;

const isBetter = (a: Attempt, than: Attempt): boolean =>
  than.mask !== null && countPassed(a.mask) > countPassed(than.mask);

export function improvementsIn(grammar: Grammar, history: readonly Attempt[]): Improvement[] {
  const byStudent = new Map<string, Attempt[]>();
  for (const attempt of history) {
    if (attempt.student === null) continue;
    if (!byStudent.has(attempt.student)) byStudent.set(attempt.student, []);
    byStudent.get(attempt.student)?.push(attempt);
  }
  return [...byStudent].flatMap(([student, attempts]) => {
    const pairs = attempts.every(({ order }) => order !== null) ? consecutive(attempts) : nearest(grammar, attempts);
    return pairs.map(([before, after]) => ({ student, before: before.code, after: after.code }));
  });
}

function consecutive(attempts: Attempt[]): [Attempt, Attempt][] {
  const ordered = attempts.filter(({ mask }) => mask !== null).sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  return ordered
    .slice(1)
    .flatMap((after, i) => (isBetter(after, ordered[i] as Attempt) ? [[ordered[i] as Attempt, after]] : []));
}

function nearest(grammar: Grammar, attempts: Attempt[]): [Attempt, Attempt][] {
  const lexed = attempts.slice(0, MAX_UNORDERED).map((attempt) => ({ attempt, tokens: lex(grammar, attempt.code) }));
  return lexed.flatMap((before) => {
    const [closest] = lexed
      .filter(({ attempt }) => isBetter(attempt, before.attempt))
      .map(({ attempt, tokens }) => ({ attempt, apart: distance(before.tokens, tokens) }))
      .sort((a, b) => a.apart - b.apart);
    return closest ? [[before.attempt, closest.attempt]] : [];
  });
}
