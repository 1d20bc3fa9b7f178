/** A string that was built without its closing `'\0'`. */
import type { Fault } from '../../../../sandboxes/inspection.js';
import {
  child,
  type Edit,
  loopsAround,
  type Program,
  statementAt,
  textOf,
  type Variable,
} from '../../../program/index.js';
import { insertBeside } from './edits.js';
import { changeOf, indexOf, nodesAt, ofType, rootOf } from './nodes.js';
import { storagesOn } from './storage.js';
import type { Suspect } from './suspect.js';

/** Ends the string after the loop that fills it, at the place which that loop would have filled next. */
function ended(program: Program, variable: Variable): Edit | null {
  const write = variable.uses.findLast(({ parent }) => parent && indexOf(parent) && changeOf(parent))?.parent;
  const index = write && indexOf(write);
  const statement = write && statementAt(program, write);
  const [loop] = statement ? loopsAround(statement.parent) : [];
  if (!index || !loop) return null;
  const next = index.type === 'update_expression' ? (child(index, 'argument') ?? index) : index;
  return insertBeside(program, loop, 'after', `${variable.name}[${textOf(program, next)}] = '\\0';`);
}

export function unterminated(program: Program, { line, origin }: Fault): Suspect {
  const named = nodesAt(program, { line }, ofType('identifier')).map((name) => rootOf(program, name));
  const held = (origin ? storagesOn(program, origin) : []).flatMap(
    ({ target }) => (target && rootOf(program, target)) || [],
  );
  const likely = held.length > 1 ? held.filter((variable) => named.includes(variable)) : held;
  const names = likely.length === 1 ? { name: (likely[0] as Variable).name } : {};
  return { cause: 'unterminated', line, names, mends: likely.map((variable) => ended(program, variable)) };
}
