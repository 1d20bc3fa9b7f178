/** The columns of a line's table: what it uses and gives, at each of some moments. */
import {
  calledName,
  child,
  contains,
  descendants,
  forParts,
  loopsAround,
  type Node,
  type Program,
  type Statement,
  textOf,
} from '../../program/index.js';
import { readsInput } from '../evidence/facts/effects.js';
import { accessOf, isLiteral, isNative } from './expressions.js';
import { INDEXERS, operandsOf, operatorOf, subjectOf } from './operands.js';
import { type Column, isOpaque, type Moment, type Table, UNKNOWN_VALUE } from './trace.js';

function nameOf(program: Program, node: Node): string {
  return textOf(program, node).replace(/\s+/g, ' ');
}

function valueAt({ values }: Moment, name: string): string | null {
  return Object.hasOwn(values, name) ? (values[name] as string) : null;
}

function valueAfter(moment: Moment, name: string): string | null {
  return valueAt({ ...moment, values: { ...moment.values, ...moment.changed } }, name);
}

function usedColumn(program: Program, node: Node, rows: readonly Moment[]): Column {
  const name = nameOf(program, node);
  const isSetHere = node.field === 'left' && node.parent?.children[1]?.text === '=';
  const cells = rows.map((moment) => {
    const seen = moment.watched.find(({ start, end }) => start === node.start && end === node.end);
    return seen?.value ?? (isSetHere ? valueAfter : valueAt)(moment, name);
  });
  return { name, role: 'used', cells };
}

/** The variables that tell one pass of a loop from another. */
function countersOf(program: Program, loop: Statement | undefined): Node[] {
  if (!loop) return [];
  const { node, condition } = loop;
  const own = child(node, 'left') ?? child(node, 'name') ?? child(node, 'declarator');
  const parts = own
    ? [own]
    : [...forParts(node).update, ...(condition && node.type !== 'for_statement' ? [condition] : [])];
  return parts.flatMap((part) => descendants(part)).filter((each) => program.variableAt.has(each));
}

/** What a statement or a condition assigns to, and the expression that it assigns. */
function assignmentsIn(program: Program, node: Node): { name: string; value: Node; isPlain: boolean }[] {
  return descendants(node).flatMap((each) => {
    const [target, operator, value] = program.grammar.assignments.includes(each.type) ? each.children : [];
    if (target && value) return [{ name: nameOf(program, target), value, isPlain: operator?.text === '=' }];
    return program.grammar
      .bindings(each)
      .flatMap(({ name, value }) => (value ? { name: name.text, value, isPlain: true } : []));
  });
}

function resultColumns(program: Program, node: Node, rows: readonly Moment[]): Column[] {
  const assignments = assignmentsIn(program, node);
  const names = new Set([
    ...assignments.map(({ name }) => name),
    ...rows.flatMap(({ changed }) => Object.keys(changed ?? {})),
  ]);
  // That `k = 0` makes `k` 0 is news only in a condition.
  for (const { name, value, isPlain } of assignments)
    if (isPlain && isLiteral(program, value) && rows[0]?.kind !== 'condition') names.delete(name);
  const set = [...names].map(
    (name): Column => ({ name, role: 'set', cells: rows.map((row) => (row.changed ? valueAfter(row, name) : null)) }),
  );
  return [
    ...set,
    { name: '', role: 'outcome', cells: rows.map(({ held }) => (held === undefined ? null : String(held))) },
    { name: '', role: 'returned', cells: rows.map(({ returned }) => returned ?? null) },
  ];
}

/** The part of a statement whose values its moments hold. */
export function headOf({ node, condition, kind }: Statement): Node | null {
  if (condition) return condition;
  if (kind === 'other') return child(node, 'condition');
  return kind === 'loop' ? (child(node, 'right') ?? child(node, 'value')) : node;
}

function varies({ cells }: Column): boolean {
  return new Set(cells.filter((cell) => cell !== null)).size > 1;
}

function minor(column: Column): Column {
  return { ...column, isMinor: true };
}

/** `entry` is the moment at which a loop was reached, when what it goes through was worked out. */
function operandColumns(program: Program, head: Node, rows: readonly Moment[], entry: Moment | undefined): Column[] {
  const operands = operandsOf(program, head);
  return operands.map((node) => {
    const isOnce = entry && (rows.length === 0 || node.type !== 'identifier');
    const column = usedColumn(program, node, isOnce ? (rows.length > 0 ? rows : [entry]).map(() => entry) : rows);
    const isPart = operands.some(
      (other) => other !== node && contains(other, node) && operatorOf(program, other) !== '',
    );
    return isPart || /^[A-Z_]{2,}$/.test(node.text) ? minor(column) : column;
  });
}

export function columnsOf(program: Program, statement: Statement, rows: readonly Moment[], entry?: Moment): Column[] {
  const { kind, condition, parent } = statement;
  const head = headOf(statement);
  const isLoop = kind === 'loop';
  const column = (node: Node) => usedColumn(program, node, rows);
  const operands = head ? operandColumns(program, head, rows, condition ? undefined : entry) : [];
  const isUsed = (name: string) => operands.some((operand) => operand.name === name);
  const counters = countersOf(program, isLoop ? statement : loopsAround(parent)[0]).map(column);
  const inBody = isLoop
    ? program.tokens.filter((token) => contains(statement, token) && program.variableAt.has(token))
    : [];
  const results = head && (condition || !isLoop) ? resultColumns(program, head, rows) : [];
  const columns = [
    ...counters
      .filter((each) => varies(each) || (isLoop && !condition))
      .map((each) => (isLoop || isUsed(each.name) ? each : minor(each))),
    ...operands,
    ...inBody
      .map(column)
      .filter((other) => varies(other) && !other.cells.includes(null) && !other.cells.join().includes(UNKNOWN_VALUE))
      .map(minor),
    ...results.filter(({ name }) => !condition || !isUsed(name)),
  ];
  const tells = ({ cells, role }: Column) =>
    cells.some(
      (cell) => cell !== null && (role === 'returned' || !isOpaque(cell)) && !(role === 'set' && cell.endsWith('…]')),
    );
  const isFirst = (each: Column) => columns.find(({ name, role }) => name === each.name && role === each.role) === each;
  const isResult = (each: Column) =>
    each.role === 'used' &&
    head &&
    nameOf(program, head).replace(/;$/, '').endsWith(` ${each.name}`) &&
    !/^\w+$/.test(each.name) &&
    results.some(({ cells }) => cells.join() === each.cells.join());
  // What a read is about to fill is rightly unset.
  const isFilled = ({ role, cells }: Column) =>
    role === 'used' && head !== null && readsInput(head) && cells.join().includes(UNKNOWN_VALUE);
  return columns.filter((each) => tells(each) && isFirst(each) && !isResult(each) && !isFilled(each));
}

function isInBounds(program: Program, node: Node, at: Moment): boolean {
  const { base, index } = accessOf(program, node) ?? {};
  const place = Number((index && valueAt(at, nameOf(program, index))) ?? Number.NaN);
  return !!base && place >= 0 && place < (at.sizes[nameOf(program, base)] ?? 0);
}

/** A C array's size says something only when an index has left it. */
export function sizesOf(
  program: Program,
  statement: Statement,
  at: Moment,
  columns: readonly Column[],
): Table['sizes'] {
  const scope = statement.kind === 'loop' ? statement.node : headOf(statement);
  const indexed = (scope ? descendants(scope) : []).filter(
    (node) =>
      program.grammar.subscripts.includes(node.type) ||
      (program.grammar.calls.includes(node.type) && INDEXERS.test(calledName(node)?.text ?? '')),
  );
  // Of several, one whose index is sound would draw the eye to the wrong place.
  const suspects =
    statement.kind === 'loop' || indexed.length < 2
      ? indexed
      : indexed.filter((node) => !isInBounds(program, node, at));
  const subjects = suspects.flatMap((node) => subjectOf(program, node) ?? []);
  return [...new Map(subjects.map((subject) => [nameOf(program, subject), subject]))].flatMap(([name, subject]) => {
    const value = valueAt(at, name);
    if (value === null || value.startsWith('{') || !Object.hasOwn(at.sizes, name)) return [];
    const isArray = isNative(program) && /[[*]/.test(program.variableAt.get(subject)?.type ?? '');
    const hasLeft = columns.some((each) => each.name.startsWith(`${name}[`) && each.cells.includes(UNKNOWN_VALUE));
    const isMeasured = columns.some((each) =>
      [name, `len(${name})`, `${name}.length`, `${name}.length()`, `${name}.size()`].includes(each.name),
    );
    if ((isArray && !hasLeft) || isMeasured) return [];
    return {
      name,
      size: at.sizes[name] as number,
      unit: isArray ? 'place' : /^["']/.test(value) ? 'character' : 'item',
    } as const;
  });
}
