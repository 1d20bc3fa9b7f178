/** Makes a recording small enough to store, and puts what it did in the order in which it happened. */
import type { Moment, Recording, Trace, TraceEvent, Values } from './trace.js';

/** How many events are kept from the start, before and after the anchor, and from the end. */
const KEPT = { first: 12, before: 24, after: 8, last: 12 };
/** Of JSON. Fewer are kept of a program that has many long values. */
const MAX_STORED_CHARS = 10_000;
const MAX_PRINTED_CHARS = 60;
const MAX_TEST_CHARS = 20;

/** A moment that calls a function is a `start` before that function's moments, and an `end` after them. */
interface Stage {
  moment: Moment;
  part: 'whole' | 'start' | 'end';
}

function cut(text: string, chars: number): string {
  return text.length > chars ? `${text.slice(0, chars)}…` : text;
}

function stagesOf({ moments, ending }: Recording): Stage[] {
  const stages: Stage[] = [];
  const waiting: Moment[] = [];
  const resume = (next: Moment | undefined) => {
    for (let top = waiting.at(-1); top && top.depth >= (next?.depth ?? 0); top = waiting.at(-1)) {
      waiting.pop();
      if (top.changed || (top.returned && (next || ending === 'finished'))) stages.push({ moment: top, part: 'end' });
    }
  };
  moments.forEach((moment, i) => {
    const calls = (moments[i + 1]?.depth ?? 0) > moment.depth;
    resume(moment);
    stages.push({ moment, part: calls ? 'start' : 'whole' });
    if (calls) waiting.push(moment);
  });
  resume(undefined);
  return stages;
}

/** A loop moves its own variable on between two moments, so changes are found by comparing. */
function eventsOf(
  source: string,
  recording: Recording,
  stages: readonly Stage[],
  isKept: (index: number) => boolean,
): TraceEvent[] {
  const known = new Map<number, Values>();
  let printedSoFar = 0;
  return stages.flatMap(({ moment, part }, index) => {
    const { kind, line, within, depth, held, returned } = moment;
    const hasEnded = part !== 'start';
    const values = hasEnded ? { ...moment.values, ...moment.changed } : moment.values;
    const before = kind === 'call' ? {} : (known.get(depth) ?? {});
    const from = printedSoFar;
    printedSoFar = Math.max(from, (hasEnded && moment.printedAfter) || moment.printed);
    known.set(depth, values);
    if (!isKept(index)) return [];
    const changed = Object.keys(values).filter((name) => values[name] !== before[name]);
    const printed = cut(recording.output.slice(from, printedSoFar), MAX_PRINTED_CHARS);
    const test =
      held === undefined ? '' : cut(source.slice(moment.start, moment.end).replace(/\s+/g, ' '), MAX_TEST_CHARS);
    const outcome = hasEnded && { ...(held !== undefined && { held, test }), ...(returned && { returned }) };
    return { number: index + 1, kind, line, within, depth, values, changed, ...outcome, ...(printed && { printed }) };
  });
}

export function abridge(source: string, recording: Recording, anchor: Moment | undefined): Omit<Trace, 'focus'> {
  const stages = stagesOf(recording);
  const { length } = stages;
  const found = stages.findLastIndex(({ moment }) => moment === anchor);
  const at = found < 0 ? length - 1 : found;
  // Below 1 for an event that is kept. Those nearest to the start, the anchor or the end are the last to go.
  const remoteness = (index: number) =>
    Math.min(
      index / KEPT.first,
      (length - 1 - index) / KEPT.last,
      index < at ? (at - index) / KEPT.before : (index - at) / KEPT.after,
    );
  const isShort = length <= KEPT.first + KEPT.before + KEPT.after + KEPT.last;
  let events = eventsOf(source, recording, stages, (index) => isShort || remoteness(index) < 1);
  for (let share = 1; JSON.stringify(events).length > MAX_STORED_CHARS; share *= 0.8) {
    events = events.filter(({ number }) => remoteness(number - 1) < share);
    if (events.length <= 3) break;
  }
  return { events, length, ending: recording.ending, anchor: at + 1 };
}
