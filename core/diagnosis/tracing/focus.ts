/**
 * What a run shows at the finding's line. It is chosen from the student's own text and that line alone, so it tells
 * nothing of the step.
 */
import {
  contains,
  definitionsOf,
  lineAt,
  loopsAround,
  type Statement,
  textOf,
  withoutBrackets,
} from '../../program/index.js';
import { headOf } from './columns.js';
import { isLiteral } from './expressions.js';
import { enclosing, statementAbove } from './lines.js';
import { crashedIn, MAX_ROWS, momentsOf, type Placed, type Scene, statementOf, tableAt } from './table.js';
import { type Focus, type Moment, UNKNOWN_VALUE } from './trace.js';

export interface Focused {
  focus: Focus;
  anchor: Moment;
}

function shown(placed: Placed | null, controls?: number): Focused | null {
  if (!placed) return null;
  const { table, anchor } = placed;
  const hasValues = table.columns.some(({ role, isMinor }) => role === 'set' || (role === 'used' && !isMinor));
  const focus: Focus = { kind: 'table', table, ...(controls && controls !== table.line && { controls }) };
  return table.isLoop || hasValues || table.sizes.length > 0 ? { focus, anchor } : null;
}

/** The variable that `best = 0` starts off, or that `return best` returns. */
function subjectOf({ program }: Scene, { kind, node }: Statement): string | undefined {
  const returned = kind === 'return' ? node.children[1] : undefined;
  if (returned) return program.variableAt.get(withoutBrackets(returned))?.name;
  const [only, ...others] = definitionsOf(program, node);
  const isFixed = only && (isLiteral(program, only.value) || /^(\[\]|\(\)|\{\})$/.test(textOf(program, only.value)));
  return isFixed && others.length === 0 ? only.name.text : undefined;
}

/** The moments of the call in which this one happened, without those of the functions that it called. */
function callAround({ recording: { moments } }: Scene, moment: Moment): Moment[] {
  const at = moments.indexOf(moment);
  const begins = ({ kind, depth }: Moment) => kind === 'call' && depth === moment.depth;
  const end = moments.findIndex((each, i) => i > at && (begins(each) || each.depth < moment.depth));
  const start = moments.findLastIndex((each, i) => i <= at && begins(each));
  return moments.slice(Math.max(0, start), end < 0 ? undefined : end).filter(({ depth }) => depth === moment.depth);
}

/** What became of that variable, in the first call that ran the statement. */
function history(scene: Scene, statement: Statement): Focused | null {
  const name = subjectOf(scene, statement);
  const [anchor, again] = momentsOf(scene, statement);
  // A line in a branch or a loop is one of several that set its variable.
  if (!name || !anchor || again || statement.parent.owner) return null;
  const call = callAround(scene, anchor);
  const states = call.flatMap(({ values, changed = {} }) => [values, changed]);
  const from = statement.kind === 'return' ? 0 : 2 * call.indexOf(anchor) + 1;
  const held = states.slice(from).flatMap((state) => (Object.hasOwn(state, name) ? (state[name] as string) : []));
  const values = held.filter((value, i) => value !== held[i - 1] && value !== UNKNOWN_VALUE);
  // A value that is cut short may have changed out of sight.
  if (values.length === 0 || values.some((value) => /…|^<|NULL/.test(value))) return null;
  const skips = values.length > MAX_ROWS;
  const kept = skips ? [...values.slice(0, 2), ...values.slice(-1)] : values;
  return { focus: { kind: 'history', name, values: kept, skips }, anchor };
}

/** The test that kept the run from a statement, or the line that left before it. */
function unreached(scene: Scene, statement: Statement, line: number): Focused | null {
  const { statements, owner } = statement.parent;
  const earlier = statements.slice(0, statements.indexOf(statement));
  const left = scene.recording.moments.findLast((moment) => earlier.some((each) => contains(each, moment)));
  if (left) {
    const kind = statementOf(scene.program, left)?.kind;
    const gate = { leftAt: left.line };
    return kind === 'return' || kind === 'jump' ? { focus: { kind: 'unreached', line, gate }, anchor: left } : null;
  }
  if (!owner) return null;
  const placed = tableAt(scene, owner);
  if (!placed) return unreached(scene, owner, line);
  return { focus: { kind: 'unreached', line, gate: placed.table }, anchor: placed.anchor };
}

/** The outermost loop that the run never left. */
function endless(scene: Scene): Focused | null {
  const last = scene.recording.moments.at(-1);
  const statement = last && statementOf(scene.program, last);
  if (!statement) return null;
  const loops = [...(statement.kind === 'loop' ? [statement] : []), ...loopsAround(statement.parent)];
  const tables = loops.flatMap((loop) => tableAt(scene, loop) ?? []);
  return shown(tables.sort((a, b) => b.table.times - a.table.times)[0] ?? null);
}

/** The statement that begins on a line, or else the one whose head runs over it. */
function statementOn({ program }: Scene, line: number): Statement | undefined {
  const reaches = (statement: Statement) => {
    const head = headOf(statement);
    return head && lineAt(program.source, head.start) <= line && line <= lineAt(program.source, head.end);
  };
  const around = enclosing(program, line);
  return around.findLast(
    (each) => reaches(each) || (each.kind === 'loop' && lineAt(program.source, each.start) === line),
  );
}

/** The branch or the loop that ends just above a line. */
function above(scene: Scene, line: number): Focused | null {
  const statement = statementAbove(scene.program, line);
  return statement?.kind === 'if' || statement?.kind === 'loop' ? shown(tableAt(scene, statement)) : null;
}

function atStatement(scene: Scene, statement: Statement, line: number): Focused | null {
  const placed = tableAt(scene, statement);
  if (!placed) return scene.recording.ending === 'finished' ? unreached(scene, statement, line) : null;
  const { owner } = statement.parent;
  // A line with no values of its own, such as `return true`, ran because of the test above it.
  return (
    history(scene, statement) ?? shown(placed) ?? (owner ? shown(tableAt(scene, owner), line) : above(scene, line))
  );
}

/** With `isGap`, something is missing before the line, which is not itself at fault. */
export function focusOn(scene: Scene, line: number, isGap: boolean): Focused | null {
  const { program, recording } = scene;
  const statement = statementOn(scene, line);
  if (recording.ending === 'cut') return endless(scene) ?? (statement ? shown(tableAt(scene, statement)) : null);
  const last = recording.moments.at(-1);
  const crashed = last && crashedIn(recording, last) ? statementOf(program, last) : undefined;
  const atCrash = crashed ? shown(tableAt(scene, crashed)) : null;
  if (atCrash && (isGap || last?.line === line || crashed === statement)) return atCrash;
  if (!isGap) return (statement && atStatement(scene, statement, line)) ?? atCrash;
  const loop = enclosing(program, line).find(
    (each) => each.kind === 'loop' && lineAt(program.source, each.start) < line,
  );
  return loop ? shown(tableAt(scene, loop)) : above(scene, line);
}
