import {
  argumentsOf,
  child,
  clausesOf,
  type Edit,
  loopsAround,
  type Node,
  type Program,
  replaceRange,
  type Statement,
  spelling,
  statementAt,
  textOf,
} from '../../../program/index.js';
import type { Crash } from './crash.js';

/** A counting loop that runs up to a length, plus `offset`, and stops before it. */
interface Count {
  counter: string;
  length: Node;
  offset: number;
  /** From the comparison's operator, if there is one, to the end of the bound. */
  range: { start: number; end: number };
  lead: string;
}

const LENGTH = /^(len \( \w+ \)|\w+ \. (length|size)( \( \))?)$/;

function countOf(program: Program, { node, condition }: Statement): Count | null {
  const test = condition && clausesOf(program, condition).find(({ children }) => /^<=?$/.test(children[1]?.text ?? ''));
  const items = child(node, 'right');
  const limits = child(items, 'function')?.text === 'range' ? argumentsOf(items as Node) : [];
  const [counter, operator, bound] = test
    ? test.children
    : [child(node, 'left'), null, limits.length < 3 ? limits.at(-1) : null];
  if (!counter || !bound) return null;
  const shift = /^[-+] \d+$/.test(bound.children.slice(1).map(spelling).join(' ')) ? bound.children : null;
  const length = shift?.[0] ?? bound;
  const offset = Number(shift ? `${shift[1]?.text}${shift[2]?.text}` : 0) + Number(operator?.text === '<=');
  const range = { start: (operator ?? bound).start, end: bound.end };
  return LENGTH.test(spelling(length))
    ? { counter: counter.text, length, offset, range, lead: operator ? '< ' : '' }
    : null;
}

/** How far past the counter an item is asked for. `substring` leaves its end out. */
function reachOf(suspect: Node, counter: string): number[] {
  const text = spelling(suspect);
  const uses = [...text.matchAll(/[[(,] (\w+)(?: \+ (\d+))? (?=[\]),])/g)].filter(([, name]) => name === counter);
  return uses.map(([, , ahead]) => Number(ahead ?? 0) - Number(text.includes('substring')));
}

/** Stops the loop around a bad index where the furthest item that it asks for is the last one. */
export function tighterBounds(suspects: Node[], { program }: Crash): (Edit | null)[] {
  const statement = suspects[0] && statementAt(program, suspects[0]);
  return (statement ? loopsAround(statement.parent) : []).flatMap((loop) => {
    const count = countOf(program, loop);
    const reach = count ? Math.max(...suspects.flatMap((suspect) => reachOf(suspect, count.counter))) : -1;
    if (!count || reach < 0 || count.offset + reach <= 0) return [];
    return replaceRange(
      program,
      count.range,
      count.lead + textOf(program, count.length) + (reach > 0 ? ` - ${reach}` : ''),
    );
  });
}
