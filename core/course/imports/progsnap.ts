/** ProgSnap2: a table of events, and the code as it stood at each. */
import { counted, InputError } from '../../common/index.js';
import type { Context, Format, Submission } from './format.js';
import { numbersIn, timesOf } from './order.js';
import { programsAmong, studentId } from './programs.js';
import { type Row, readTable } from './table.js';
import type { Tree } from './tree.js';

export const MAIN_TABLE = 'MainTable.csv';
export const FROM_CHAT =
  "sent to Rung in chat. That never becomes history, so that one student's code is not shown to another";

const EVENT_COLUMNS = {
  type: ['EventType'],
  subject: ['SubjectID'],
  state: ['CodeStateID'],
  problem: ['ProblemID'],
  assignment: ['AssignmentID'],
  order: ['Order'],
  server: ['ServerTimestamp'],
  client: ['ClientTimestamp'],
  attempt: ['Attempt'],
  origin: ['X-Source'],
};
/** The events at which a student thought the program ready. Those of the second kind count if there are none of the first. */
const ATTEMPTS = [/^(submit|run\.program|run\.test)$/i, /^compile$/i];

type Column = keyof typeof EVENT_COLUMNS | `scope:${string}`;
type Event = Row<Column>;
/** Names and values are in lower case. */
type Metadata = Map<string, string>;
type Programs = Pick<Submission, 'place' | 'problem' | 'code'>[];
/** Undefined if the data set does not hold that state. */
type CodeStates = (event: Event, problem: string | null) => Programs | undefined;

const cell = (event: Event, column: Column): string => event.cells[column]?.trim() ?? '';
const problemOf = (event: Event): string | null => cell(event, 'problem') || cell(event, 'assignment') || null;
const groupOf = (event: Event): string => JSON.stringify([cell(event, 'subject'), problemOf(event)]);

export function isFromChat(origin: string | undefined): boolean {
  return origin?.trim().toLowerCase() === 'chat';
}

function readMetadata(tree: Tree): Metadata {
  const file = tree.find('DatasetMetadata.csv');
  const rows = file ? readTable(tree, file, { name: ['Property'], value: ['Value'] }, 'name').rows : [];
  const plain = (text = '') => text.trim().toLowerCase();
  return new Map(rows.map(({ cells }) => [plain(cells.name), plain(cells.value)]));
}

function statesInTable(tree: Tree, file: string, context: Context): CodeStates {
  const columns = { id: ['CodeStateID', 'ID'], code: ['Code'], section: ['CodeStateSection'] };
  const states = new Map<string, { code: string; section: string }[]>();
  const { headings, rows } = readTable(tree, file, columns, 'code');
  if (!headings.id) throw new InputError(`${tree.label(file)}: ProgSnap2 requires the column CodeStateID. Add it.`);
  for (const { cells } of rows) {
    const id = cells.id?.trim() ?? '';
    const others = (states.get(id) ?? []).filter(({ section }) => section !== (cells.section ?? ''));
    states.set(id, [...others, { code: cells.code ?? '', section: cells.section ?? '' }]);
  }
  context.read(tree.label(file), counted(states.size, 'code state'));
  return (event, problem) => {
    const sections = states.get(cell(event, 'state'));
    if (!sections || sections.length === 1) return sections?.map(({ code }) => ({ place: event.place, problem, code }));
    const named = sections.flatMap(({ code, section }) => {
      const name = section.replace(/^.*\/|\.\w+$/g, '');
      return context.problemNamed(name) ? [{ place: event.place, problem: name, code }] : [];
    });
    if (named.length === 0)
      context.skip(event.place, 'its code is in several files. Name the program with --map FILE=ID');
    return named;
  };
}

/** A state is the folder CodeStates/ID, or CodeStates/SUBJECT/ID. */
function statesInFolders(states: Tree, context: Context): CodeStates {
  context.read(states.label(), counted(states.files.length, 'file'));
  const subjects = new Map<string, Tree | undefined>();
  return (event, problem) => {
    const [subject, id] = [cell(event, 'subject'), cell(event, 'state')];
    if (!subjects.has(subject)) subjects.set(subject, states.enter(subject));
    const folder = subjects.get(subject)?.enter(id) ?? states.enter(id);
    return folder && programsAmong(folder, folder.files, problem, context);
  };
}

/** The standard leaves the table's name open, so the only table in the code's folder is it. */
function findCodeTable(tree: Tree, folder: Tree | undefined): string | undefined {
  const [only, ...others] = folder?.files.filter((file) => /^[^/]+\.csv$/i.test(file)) ?? [];
  const named = tree.files.find((file) => /^((codestates?|linktables)\/)?codestates?\.csv$/i.test(file));
  return named ?? (only && others.length === 0 ? `${folder?.name}/${only}` : undefined);
}

function openCodeStates(tree: Tree, form: string, context: Context): CodeStates {
  const folder = tree.enter('CodeStates') ?? tree.enter('CodeState');
  const file = form === 'directory' && folder?.folders.length ? undefined : findCodeTable(tree, folder);
  if (form === 'git' || form === 'keystroke' || !(file || folder)) {
    const cause = form === 'git' || form === 'keystroke' ? `its code is kept as ${form}` : 'it has no CodeStates';
    throw new InputError(`${tree.label(MAIN_TABLE)}: ${cause}. Export it with the code as a Table or a Directory.`);
  }
  return file ? statesInTable(tree, file, context) : statesInFolders(folder as Tree, context);
}

/** The columns within whose values Order counts, as when it starts again in each session. */
function scopeColumns(metadata: Metadata): string[] {
  if (metadata.get('eventorderscope') !== 'restricted') return [];
  return (metadata.get('eventorderscopecolumns') ?? '').split(/[;,]/).flatMap((name) => name.trim() || []);
}

/** Whether Order compares all of each student's attempts at a problem. With no scope given, a repeat shows that it does not. */
function isOrderComparable(events: Event[], metadata: Metadata): boolean {
  const scope = metadata.get('eventorderscope');
  const distinct = (...parts: ((event: Event) => string)[]) =>
    new Set(events.map((event) => JSON.stringify(parts.map((part) => part(event))))).size;
  const order = (event: Event) => cell(event, 'order');
  if (!scope) return distinct(groupOf, order) === distinct(groupOf, order, (event) => cell(event, 'state'));
  if (scope !== 'restricted') return scope === 'global';
  const columns = scopeColumns(metadata).map((name) => (event: Event) => cell(event, `scope:${name}`));
  return columns.length > 0 && distinct(groupOf) === distinct(groupOf, ...columns);
}

/** By the first column that every event fills, or by the rows' own order where the data set vouches for it. */
function ordersOf(events: Event[], metadata: Metadata): (number | null)[] {
  const column = (['order', 'server', 'client', 'attempt'] as const).find(
    (name) => events.every((event) => cell(event, name)) && (name !== 'order' || isOrderComparable(events, metadata)),
  );
  if (!column) {
    const rowsInOrder = /^(true|1)$/.test(metadata.get('iseventorderingconsistent') ?? '');
    return events.map((_, index) => (rowsInOrder ? index : null));
  }
  const cells = events.map((event) => ({ place: event.place, text: cell(event, column), group: groupOf(event) }));
  return column === 'order' || column === 'attempt' ? numbersIn(cells) : timesOf(cells);
}

function attemptsAmong(events: Event[], context: Context): Event[] {
  const kind = ATTEMPTS.find((pattern) => events.some((event) => pattern.test(cell(event, 'type'))));
  const others = new Set(events.map((event) => cell(event, 'type') || '(empty)').filter((type) => !kind?.test(type)));
  if (others.size > 0) context.skip(`events of the type ${[...others].join(', ')}`, 'not attempts');
  return events.filter((event) => {
    if (!kind?.test(cell(event, 'type'))) return false;
    if (isFromChat(event.cells.origin)) context.skip(event.place, FROM_CHAT);
    return !isFromChat(event.cells.origin);
  });
}

function submissions(tree: Tree, context: Context): Submission[] {
  const metadata = readMetadata(tree);
  const file = tree.find(MAIN_TABLE) as string;
  if (/^(false|no|0)$/.test(metadata.get('x-trainable') ?? '')) {
    context.skip(tree.label(file), `the data set is marked X-Trainable: false, as code that was ${FROM_CHAT}`);
    return [];
  }
  const scope = Object.fromEntries(scopeColumns(metadata).map((name) => [`scope:${name}`, [name]]));
  const { headings, rows } = readTable<Column>(tree, file, { ...EVENT_COLUMNS, ...scope }, 'type');
  if (!headings.state || !headings.subject) {
    throw new InputError(`${tree.label(file)}: ProgSnap2 requires the columns SubjectID and CodeStateID. Add them.`);
  }
  context.read(tree.label(file), counted(rows.length, 'event'));
  const states = openCodeStates(tree, metadata.get('codestaterepresentation') ?? '', context);
  const attempts = attemptsAmong(rows, context);
  const orders = ordersOf(attempts, metadata);
  const ordered = attempts.map((event, index) => ({ event, order: orders[index] ?? null }));

  // One attempt is often several events: a Submit, and a Run for each test.
  const latest = new Map<string, string>();
  return ordered
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
    .flatMap(({ event, order }) => {
      const state = cell(event, 'state');
      if (state && latest.get(groupOf(event)) === state) return [];
      latest.set(groupOf(event), state);
      const programs = state ? states(event, problemOf(event)) : undefined;
      if (!programs) context.skip(event.place, 'its code is not in CodeStates');
      return (programs ?? []).map((program) => ({
        ...program,
        student: studentId(event.cells.subject, event.place),
        order,
      }));
    });
}

export const progsnap: Format = {
  id: 'progsnap2',
  name: 'a ProgSnap2 data set',
  recognises: (tree) => tree.find(MAIN_TABLE) !== undefined,
  submissions,
};
