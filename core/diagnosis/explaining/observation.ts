/** Puts the parting of two runs in terms of the student's own run. No value of the mended one is told. */
import type { Span } from '../../../sandboxes/sandbox.js';
import { contains, descendants, type Node, type Program, type Statement, textOf } from '../../program/index.js';
import { lineOf } from '../evidence/clue.js';
import { MEMBERS } from '../tracing/expressions.js';
import { isConstant } from '../tracing/scope.js';
import { type Recording, withFewDecimals } from '../tracing/trace.js';
import { type Blanks, deciderOf, endingOf, ignoredBy, isNamedIn, isShown, MAX_CHARS, routeTo } from './course.js';
import type { Filled } from './explanation.js';
import { afterwards, type Event, eventsOf, type Parting } from './parting.js';

const MAX_VALUES = 4;

export interface Run {
  program: Program;
  events: Event[];
  /** The statements that the step edits, and the pieces of them that it replaces. */
  edited: Set<Statement>;
  pieces: Node[];
  /** The example, if it is a call of a function. */
  call?: { output: string; expected: string };
}

/** What a variable, an item or a call came to at this moment, unless it had several values. */
function seenValue({ program }: Run, node: Node, event: Event): string | undefined {
  const seen = event.watched.filter(({ start, end }) => start === node.start && end === node.end);
  if (seen.length > 0) return seen.every(({ value }) => value === seen[0]?.value) ? seen[0]?.value : undefined;
  const isPlain = program.variableAt.has(node) && node.field !== 'left' && event.changed?.[node.text] === undefined;
  return isPlain ? event.values[node.text] : undefined;
}

/** What is returned is told by itself. */
function isReturned({ parent }: Node): boolean {
  return parent?.type === 'return_statement' || (parent?.type === 'parenthesized_expression' && isReturned(parent));
}

/** As many as fit, as `i = 2, xs[i] = 7`. They are given the most telling first, and shown by their `place`. */
function listOf(candidates: { name: string; value: string | undefined; place: number }[]): Blanks {
  const kept = new Map<string, number>();
  for (const { name, value, place } of candidates) {
    const item = `${name} = ${withFewDecimals(value ?? '')}`;
    const fits = kept.size < MAX_VALUES && [...kept.keys(), item].join(', ').length <= MAX_CHARS;
    if (isShown(value) && fits && !kept.has(item)) kept.set(item, place);
  }
  const values = [...kept].sort(([, a], [, b]) => a - b).map(([item]) => item);
  return values.length > 0 ? { values: values.join(', ') } : {};
}

/** The values that a line works with. Those nearest to what the step changes are kept. */
function valuesAt(run: Run, event: Event): Blanks {
  const { program, pieces } = run;
  const { calls, subscripts } = program.grammar;
  const isItem = ({ type }: Node): boolean => subscripts.includes(type) || MEMBERS.includes(type);
  const isOperand = (node: Node): boolean => {
    const { parent } = node;
    // The item says more than the whole that it is taken from, and a call that stands alone is not made for its value.
    const isWhole = !!parent && isItem(parent) && parent.children[0] === node && isShown(seenValue(run, parent, event));
    if (isWhole || parent?.type === 'expression_statement' || isReturned(node)) return false;
    const variable = program.variableAt.get(node);
    return variable ? !isConstant(variable) : isItem(node) || calls.includes(node.type);
  };
  const remoteness = (node: Node): number =>
    Math.min(program.source.length, ...pieces.map(({ start }) => Math.abs(start - node.start)));
  const nodes = event.statement ? descendants(event.statement.node).filter((node) => contains(event, node)) : [];
  const operands = nodes.filter(isOperand).sort((a, b) => remoteness(a) - remoteness(b));
  return listOf(
    operands.map((node) => ({
      name: textOf(program, node),
      value: seenValue(run, node, event),
      place: program.variableAt.has(node) ? 0 : node.end,
    })),
  );
}

/** Where the step adds a test, the student's own values of the variables that mark the case out. */
function valuesOfCase({ values }: Event, { words }: Event): Blanks {
  const names = Object.keys(values).filter((name) => isNamedIn(words, name));
  return listOf(names.map((name, place) => ({ name, value: values[name], place })));
}

/** The calculation that the step changes, and what it came to. */
function partAt(run: Run, event: Event): Blanks {
  const { program, pieces } = run;
  const piece = pieces.find((each) => contains(event, each));
  const part = [piece, piece?.parent].find(
    (node) => node && program.grammar.binaries.includes(node.type) && !isReturned(node),
  );
  const result =
    part && (part.start !== event.start || part.end !== event.end) ? seenValue(run, part, event) : undefined;
  const text = part ? textOf(program, part) : '';
  return isShown(result) && text.length <= MAX_CHARS ? { part: text, result: withFewDecimals(result) } : {};
}

function passesBefore({ events }: Run, loop: Statement | undefined, event: Event): Blanks {
  const earlier = events.slice(0, events.indexOf(event)).filter(({ statement }) => statement === loop);
  const began = earlier.findLastIndex(({ kind }) => kind === 'loop');
  // A recursive call may have run the same loop in between, and a `do` loop makes a pass before its first test.
  if (loop?.node.type === 'do_statement' || earlier.some(({ depth }) => depth !== earlier[0]?.depth)) return {};
  const count = earlier.length - began - 1;
  return { passes: count === 0 ? 'no passes' : count === 1 ? '1 pass' : `${count} passes` };
}

function ofTest(run: Run, mine: Event): Filled {
  const { statement, held } = mine;
  if (statement?.kind !== 'loop') return { cause: held ? 'branch-taken' : 'branch-skipped', blanks: {} };
  return held
    ? { cause: 'loop-goes-on', blanks: {} }
    : { cause: 'loop-ends', blanks: passesBefore(run, statement, mine) };
}

function ofValue(mine: Event, name: string, cause: string): Filled | null {
  const value = (cause === 'counter-differs' ? mine.values : afterwards(mine))[name];
  return isShown(value) ? { cause, blanks: { name, value: withFewDecimals(value) } } : null;
}

function ofMissing(mine: Event, theirs: Event): Filled | null {
  if (theirs.prints) return { cause: 'print-skipped', blanks: {} };
  if (theirs.statement?.kind === 'return' || theirs.statement?.kind === 'jump')
    return { cause: 'carries-on', blanks: {} };
  const name = Object.keys(theirs.changed ?? {}).find((each) => isShown(mine.values[each]));
  return name && mine.depth === theirs.depth
    ? { cause: 'value-stays', blanks: { name, value: mine.values[name] as string } }
    : null;
}

function ofParting(run: Run, parting: Exclude<Parting, { kind: 'other' }>): Filled | null {
  const { mine } = parting;
  const isEdited = (statement = mine.statement): boolean => !!statement && run.edited.has(statement);
  if (parting.kind === 'missing') return ofMissing(mine, parting.theirs);
  if (parting.kind === 'extra' || parting.kind === 'unguarded')
    return mine.kind === 'call' ? null : { cause: 'line-runs', blanks: {} };
  if (parting.kind === 'fewer-passes') {
    const blanks = { ...passesBefore(run, parting.loop, mine), line: String(lineOf(run.program, parting.loop)) };
    return isEdited(parting.loop) ? { cause: 'loop-ends', blanks } : null;
  }
  // Anywhere else, the runs differ only because of something earlier that the recording did not show.
  if (!isEdited()) return null;
  switch (parting.kind) {
    case 'test':
      return ofTest(run, mine);
    case 'more-passes':
      return { cause: 'loop-goes-on', blanks: {} };
    case 'counter':
      return ofValue(mine, parting.name, 'counter-differs');
    case 'value':
      // A variable that only the step names would give the step away.
      return isNamedIn(mine.words, parting.name) ? ofValue(mine, parting.name, 'value-differs') : null;
    case 'return':
      return isShown(mine.returned) ? { cause: 'return-differs', blanks: { value: mine.returned } } : null;
    case 'print':
      return isShown(mine.prints.trim()) && !mine.prints.trim().includes('\n')
        ? { cause: 'print-differs', blanks: { value: mine.prints.trim() } }
        : null;
  }
}

function contextOf(run: Run, parting: Exclude<Parting, { kind: 'other' }>): Blanks {
  const { kind, mine } = parting;
  if ('guard' in parting && parting.guard) return valuesOfCase(mine, parting.guard);
  if (kind === 'fewer-passes' || kind === 'counter' || kind === 'missing') return {};
  const test = parting.kind === 'test' && { ...deciderOf(run.program, mine), ...ignoredBy(mine, parting.theirs) };
  return { ...valuesAt(run, mine), ...partAt(run, mine), ...test };
}

export function observationOf(run: Run, parting: Parting | null): Filled | null {
  if (!parting || parting.kind === 'other') return null;
  const observed = ofParting(run, parting);
  const { mine } = parting;
  if (!observed) return null;
  const course = { ...routeTo(run.program, run.events, mine), ...(run.call && endingOf(run.events, mine, run.call)) };
  const blanks = { line: String(mine.line), ...course, ...contextOf(run, parting), ...observed.blanks };
  return { ...observed, blanks };
}

/** What a calculation that a cause speaks of came to, if the run worked it out just once. */
export function workingOf(program: Program, own: Recording, code: string | undefined): Filled | null {
  const isIt = ({ start, end }: Span): boolean => program.source.slice(start, end) === code;
  const moments = own.moments.filter(({ watched }) => watched.some(isIt));
  const events = moments.length === 1 ? eventsOf(program, { ...own, moments }, new Map()) : [];
  const [event] = events;
  const nodes = event?.statement ? descendants(event.statement.node) : [];
  const part = nodes.find((node) => isIt(node) && program.grammar.binaries.includes(node.type));
  if (!event || !part || !code) return null;
  const run = { program, events, edited: new Set<Statement>(), pieces: [part] };
  const result = seenValue(run, part, event);
  const { values } = valuesAt(run, { ...event, start: part.start, end: part.end });
  return values && isShown(result) ? { cause: 'works-out', blanks: { values, part: code, result } } : null;
}
