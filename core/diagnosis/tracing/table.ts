/** Picks the few runs of a statement that are worth showing. */
import { contains, type Program, type Statement } from '../../program/index.js';
import { columnsOf, headOf, sizesOf } from './columns.js';
import { type Moment, type Recording, type Table, UNKNOWN_VALUE } from './trace.js';

/** More does not fit a phone's screen beside the rest of a hint. */
export const MAX_ROWS = 5;

export interface Scene {
  program: Program;
  recording: Recording;
  /** The stretch of output from the start of its first wrong line to its first wrong character. Null if none is wrong. */
  wrong: { start: number; end: number } | null;
  /** Whether the run ended on an index that does not exist. */
  isBadIndex: boolean;
  /** Whether other calls lead up to the one that is tested. */
  hasSetup: boolean;
}

/** A table, and the moment of its last row. */
export interface Placed {
  table: Table;
  anchor: Moment;
}

/** The moments of a statement itself, and not of its bodies. For a loop: being reached, and each test or pass. */
export function momentsOf({ recording }: Pick<Scene, 'recording'>, statement: Statement): Moment[] {
  const { start, condition } = statement;
  return recording.moments.filter((moment) =>
    moment.kind === 'condition' ? moment.start === condition?.start : moment.start === start && moment.kind !== 'call',
  );
}

/** Whether a test called the program again between the first of these moments and the last. */
function spansCalls({ moments: all }: Recording, moments: readonly Moment[]): boolean {
  const between = all.slice(all.indexOf(moments[0] as Moment), all.indexOf(moments.at(-1) as Moment));
  return between.some(({ kind, depth }) => kind === 'call' && depth === 1);
}

/** Where the rows end: at a crash, in the last of several calls, at the first wrong output, or else early, while the input is easy to follow. */
function rowsUntil({ wrong, recording, hasSetup }: Scene, moments: readonly Moment[]): number {
  if (crashedIn(recording, moments.at(-1))) return moments.length;
  if (hasSetup && !wrong && spansCalls(recording, moments)) return moments.length;
  const later = moments.findIndex(({ printed }) => wrong && printed > wrong.end);
  if (later > 0 && recording.ending !== 'cut') return later;
  // A branch says most where its test comes out the other way.
  return moments.findIndex(({ held }) => held !== moments[0]?.held) + 2;
}

export function crashedIn({ ending, moments }: Recording, moment: Moment | undefined): boolean {
  const isOpen = moment && /^(statement|condition)$/.test(moment.kind) && !moment.changed && !moment.returned;
  return ending === 'crashed' && moment === moments.at(-1) && Boolean(isOpen);
}

function visitTo({ recording, wrong, hasSetup }: Scene, entries: readonly Moment[]): Moment | undefined {
  if (recording.ending !== 'finished' || (hasSetup && !wrong && spansCalls(recording, entries))) return entries.at(-1);
  const before = entries.filter(({ printed }) => !wrong || printed <= wrong.end);
  return before.find(({ printed }) => printed >= (wrong?.start ?? 0)) ?? before.at(-1) ?? entries[0];
}

function loopTable(scene: Scene, loop: Statement, moments: readonly Moment[]): Placed | null {
  const entries = moments.filter(({ kind }) => kind === 'loop');
  const entry = visitTo(scene, entries);
  const last = scene.recording.moments.at(-1);
  // It crashed, or was stopped, before it could make a pass or skip them.
  if (!entry || (entry === last && scene.recording.ending !== 'finished')) return null;
  const later = moments.slice(moments.indexOf(entry) + 1).filter(({ depth }) => depth === entry.depth);
  const next = later.findIndex(({ kind }) => kind === 'loop');
  const tests = next < 0 ? later : later.slice(0, next);
  const skipped = scene.recording.ending === 'cut' ? 0 : Math.max(0, tests.length - MAX_ROWS);
  const rows = tests.slice(skipped, skipped + MAX_ROWS);
  const columns = columnsOf(scene.program, loop, rows, entry);
  const anchor = rows.at(-1) ?? entry;
  const times =
    tests.filter(({ kind, held }) => kind === 'pass' || held).length + Number(loop.node.type === 'do_statement');
  const sizes = sizesOf(scene.program, loop, anchor, columns);
  const crashes =
    entry === entries.at(-1) && last?.depth === entry.depth && contains(loop, last) && crashedIn(scene.recording, last);
  const visit = entries.length > 1 && { visit: entries.indexOf(entry) + 1 };
  return {
    anchor,
    table: {
      line: anchor.line,
      isLoop: true,
      times,
      skipped,
      ...visit,
      columns,
      sizes,
      ...(crashes && { crashes }),
    },
  };
}

/** Null if the statement never ran. */
export function tableAt(scene: Scene, statement: Statement): Placed | null {
  const moments = momentsOf(scene, statement);
  if (statement.kind === 'loop') return loopTable(scene, statement, moments);
  const until = Math.min(moments.length, Math.max(MAX_ROWS, rowsUntil(scene, moments)));
  const skipped = Math.max(0, until - MAX_ROWS);
  const rows = moments.slice(skipped, until);
  const anchor = rows.at(-1);
  if (!anchor) return null;
  const columns = columnsOf(scene.program, statement, rows);
  const crashes = crashedIn(scene.recording, anchor);
  // Elsewhere the size of a list says nothing that its items do not.
  const hasLeft = (crashes && scene.isBadIndex) || columns.some(({ cells }) => cells.includes(UNKNOWN_VALUE));
  const sizes = hasLeft ? sizesOf(scene.program, statement, anchor, columns) : [];
  const table = { line: anchor.line, isLoop: false, times: moments.length, skipped, columns, sizes };
  return { anchor, table: { ...table, ...(crashes && { crashes }) } };
}

/** The statement that a moment belongs to. */
export function statementOf({ statements }: Program, moment: Moment): Statement | undefined {
  return statements.findLast(
    (statement) => contains(statement, moment) && (headOf(statement) || statement.kind === 'loop'),
  );
}
