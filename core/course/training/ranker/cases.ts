/** The wrong programs that the ranker learns from, each with its true mend. */
import { groupBy } from '../../../../sandboxes/collections.js';
import { hashOf } from '../../../common/index.js';
import { type Attempt, type Problem, passesAll } from '../../../problem/index.js';
import { distance, GRAMMARS, lex } from '../../../program/index.js';
import { isHeldOut, type Material } from '../trainer.js';

export interface Case {
  problem: Problem;
  author: string;
  /** What the search leaves out, so that it cannot find the mend among the correct programs. */
  without: string;
  code: string;
  mend: string;
  planted: boolean;
}

/** A correct program further than this share of its tokens is a fresh start, and says nothing of the bug. */
const MAX_APART = 0.25;
/** Attempts of one student at one problem: those that are compared, and those that are learned from. */
const MAX_COMPARED = 60;
const MAX_TAKEN = 2;

/** The student's different wrong attempts, each with the nearest correct one that came after it. */
function casesOf(problem: Problem, student: string, attempts: readonly Attempt[]): Case[] {
  const lexed = attempts
    .filter(({ mask }) => mask !== null)
    .slice(-MAX_COMPARED)
    .map((attempt) => ({ ...attempt, tokens: lex(GRAMMARS[problem.language], attempt.code) }));
  const correct = lexed.filter(({ mask }) => passesAll(mask));
  const wrong = new Map(lexed.filter(({ mask }) => !passesAll(mask)).map((each) => [each.tokens.join(' '), each]));
  return [...wrong.values()].flatMap(({ code, order, tokens }) => {
    const [nearest] = correct
      .filter((later) => order === null || (later.order ?? order) >= order)
      .map((later) => ({ mend: later.code, apart: distance(tokens, later.tokens) }))
      .sort((a, b) => a.apart - b.apart);
    const isMend = nearest && nearest.apart > 0 && nearest.apart <= MAX_APART * tokens.length;
    return isMend ? [{ problem, author: student, without: student, code, mend: nearest.mend, planted: false }] : [];
  });
}

export function shuffled(cases: readonly Case[], seed: number): Case[] {
  const keyed = cases.map((each) => ({ each, key: hashOf(seed, each.author, each.code) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ each }) => each);
}

/** Past students' own mends. Those whom the networks never read come first, since they teach the most. */
export function pastCases(materials: readonly Material[], seed: number): Case[] {
  const cases = materials.flatMap(({ problem, history }) =>
    [...groupBy(history, ({ student }) => student)].flatMap(([student, attempts]) =>
      student === null ? [] : shuffled(casesOf(problem, student, attempts), seed).slice(0, MAX_TAKEN),
    ),
  );
  const isUnread = ({ author }: Case): number => Number(isHeldOut(author, seed));
  return shuffled(cases, seed).sort((a, b) => isUnread(b) - isUnread(a));
}
