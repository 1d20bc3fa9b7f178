/** How the student's own run comes to a moment, what decides it there, and how it ends. */
import { type Node, type Program, textOf, withoutBrackets } from '../../program/index.js';
import { UNKNOWN_VALUE } from '../tracing/trace.js';
import type { Filled } from './explanation.js';
import type { Event } from './parting.js';

/** A blank is cut short beyond this. */
export const MAX_CHARS = 90;
/** The fewest tokens that a further test adds to a condition, as `&& ok` does. */
const CLAUSE_TOKENS = 2;

export type Blanks = Filled['blanks'];

export const isShown = (value: string | undefined): value is string =>
  !!value && !value.includes(UNKNOWN_VALUE) && !/^<\w+>$/.test(value) && value.length <= MAX_CHARS;

/** Whether a variable, or a member such as `self.total`, is among these tokens. */
export const isNamedIn = (words: readonly string[], name: string): boolean =>
  name.split(/\.|->/).every((part) => words.includes(part));

const quoted = (program: Program, node: Node): string => textOf(program, withoutBrackets(node)).replace(/\s+/g, ' ');

/** The last two `if` tests that the same call made, since any loop last began a pass or ended. Or else the loop that ended. */
export function routeTo(program: Program, events: Event[], event: Event): Blanks {
  const before = events.slice(0, events.indexOf(event)).filter(({ depth }) => depth <= event.depth);
  const start = before.findLastIndex(({ kind, statement }) => kind === 'call' || statement?.kind === 'loop');
  const [last, earlier] = before
    .slice(start + 1)
    .flatMap(({ statement, held, line }) =>
      statement?.condition && held !== undefined
        ? { text: quoted(program, statement.condition), line: String(line), held: String(held) }
        : [],
    )
    .reverse();
  const { statement, held, line } = before[start] ?? {};
  if (!last) return statement?.kind === 'loop' && held === false ? { loop: String(line) } : {};
  if (!isShown(last.text)) return {};
  const blanks = { test: last.text, gate: last.line, outcome: last.held };
  return earlier && isShown(earlier.text)
    ? { ...blanks, earlier: earlier.text, earlierLine: earlier.line, earlierOutcome: earlier.held }
    : blanks;
}

/** The one part that settles a condition: a false side of an "and", or a true side of an "or". */
export function deciderOf(program: Program, { statement, held, watched }: Event): Blanks {
  const { and, or } = program.grammar.words;
  const sidesOf = (node: Node): Node[] => {
    const [left, operator, right] = withoutBrackets(node).children;
    return left && right && operator?.text === (held ? or : and) ? [left, right].flatMap(sidesOf) : [node];
  };
  const settles = (side: Node): boolean => {
    const { start, end } = withoutBrackets(side);
    const seen = watched.find((each) => each.start === start && each.end === end);
    return (held ? /^(true|1)$/i : /^(false|0)$/i).test(seen?.value ?? '');
  };
  const sides = statement?.condition ? sidesOf(statement.condition) : [];
  const side = sides.length > 1 && sides.find(settles);
  return side && isShown(quoted(program, side)) ? { decider: quoted(program, side) } : {};
}

/** A variable that the student's test leaves out, where the step adds a further test of it. */
export function ignoredBy(mine: Event, theirs: Event): Blanks {
  const joins = ({ words }: Event): number => words.filter((word) => /^(&&|\|\||and|or)$/.test(word)).length;
  const ignored = theirs.words.find(
    (word) => Object.hasOwn(mine.values, word) && word !== 'self' && !mine.words.includes(word),
  );
  const addsTest = joins(theirs) > joins(mine) && theirs.words.length > mine.words.length + CLAUSE_TOKENS;
  return ignored && addsTest ? { ignored } : {};
}

/** The `return` that gives the example's wrong answer, if this moment is in the call that makes it. */
export function endingOf(events: Event[], event: Event, call: { output: string; expected: string }): Blanks {
  const own = events.filter(({ depth }) => depth <= event.depth);
  const [answer, expected] = [call.output.trim(), call.expected.trim()];
  const last = own.at(-1);
  const isOnlyCall = own.filter(({ kind }) => kind === 'call').length === 1;
  if (!isOnlyCall || last?.returned !== answer || !isShown(answer) || !isShown(expected)) return {};
  return { answer, expected, exit: String(last.line) };
}
