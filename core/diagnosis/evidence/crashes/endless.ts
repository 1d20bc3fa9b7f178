import {
  contains,
  descendants,
  forParts,
  leaves,
  lineAt,
  type Program,
  type Statement,
} from '../../../program/index.js';
import { mayChange, nextAfter, usesIn } from '../facts/effects.js';

/** A loop over a collection, or one whose header alone moves its counter towards its bound. */
function isBounded(program: Program, { node, condition, bodies: [body] }: Statement): boolean {
  if (!condition) return node.type !== 'for_statement' || !program.grammar.braces;
  const [counter, operator] = condition.children;
  const variable = counter && program.variableAt.get(counter);
  const update = forParts(node).update.flatMap((part) => descendants(part).map(({ text }) => text));
  const nears = update.some((text) => (operator?.text.startsWith('<') ? /^\+/ : /^-/).test(text));
  if (!variable || !body || !update.includes(variable.name) || !nears) return false;
  return !usesIn(body, variable.uses).some((use) => mayChange(program, use));
}

/** The loop in which a run that was cut off spent its time, judging by the lines that ran. None if that is in doubt. */
export function loopNeverLeft(program: Program, lines: ReadonlySet<number>): Statement | undefined {
  const ran = (statement: Statement | undefined): boolean =>
    statement !== undefined && lines.has(lineAt(program.source, statement.start));
  const open = program.statements.filter((each) => {
    const [body] = each.bodies;
    return each.kind === 'loop' && body && ran(each) && !leaves(body) && !isBounded(program, each);
  });
  const unfinished = open.filter((loop) => !ran(nextAfter(loop)));
  // An inner loop that nothing follows may have ended many times, while the one around it goes on.
  const innermost = unfinished.filter(
    (loop) => !unfinished.some((other) => other !== loop && contains(loop, other) && nextAfter(other)),
  );
  return innermost.length === 1 ? innermost[0] : undefined;
}
