/** What the student's own program did on the example. Nothing here comes from the step. */
import { codeBlock, inline, type Part, type Reply, say, showControls, text } from '../common/index.js';
import type { Diagnosis, Focus, Trace, TraceEvent } from '../diagnosis/index.js';
import { describeInput, testLabel } from '../problem/index.js';
import { describeEnding, describeEvent } from './events.js';
import { describeTable, PHONE_CHARS, shortened, valuePart } from './value-table.js';
import { whichFile } from './which-file.js';

/** Rows of the longer view. At a phone's width they fit one Discord message. */
const MAX_ROWS = 30;
const MAX_ROWS_OF_EVENT = 4;
/** So many events are shown from the start and from the end, however far off the anchor is. */
const ENDS = 3;
const MAX_INPUT_CHARS = 60;

/** Names the run. A made-up input has just been shown. */
function runName({ grade, example }: Diagnosis): string {
  const failure = grade.mask === null ? null : grade.failure;
  if (example || !failure) return 'that input';
  return failure.test.unit ? 'the failing test' : `test ${testLabel(failure.test, failure.number)}`;
}

function describeHistory(lead: string, { name, values, skips }: Extract<Focus, { kind: 'history' }>): Reply {
  const [first = '', ...later] = values;
  if (later.length === 0) return say(lead, inline(name), ' stays ', valuePart(first), '.');
  const rest = later.flatMap((value, i): Part[] => [
    skips && i === later.length - 1 ? ', and in the end ' : ', then ',
    valuePart(value),
  ]);
  return say(lead, inline(name), ' is ', valuePart(first), ...rest, '.');
}

/** The few values that matter at the finding's place, for `location`. */
export function showValues(diagnosis: Diagnosis): Reply {
  const { focus, ending } = diagnosis.trace ?? {};
  const lead = `On ${runName(diagnosis)}, `;
  if (!focus) return [];
  if (focus.kind === 'history') return describeHistory(lead, focus);
  if (focus.kind === 'table') {
    const { table, controls } = focus;
    const link = controls ? `Whether line ${controls} runs depends on line ${table.line}. ` : '';
    return describeTable(link + lead, table, ending === 'cut');
  }
  const never = `${lead}line ${focus.line} never runs`;
  if ('leftAt' in focus.gate) return say(`${never}: line ${focus.gate.leftAt} leaves before it.`);
  const why = describeTable(`${never}. Above it, `, focus.gate, false);
  return why.length > 0 ? why : say(`${never}, because of line ${focus.gate.line}.`);
}

/** On two rows at most. */
function wrapped(phrase: string, room: number): string[] {
  const letters = [...phrase];
  if (letters.length <= room) return [phrase];
  const at = letters.lastIndexOf(' ', room);
  const end = at > room / 2 ? at : room;
  return [letters.slice(0, end).join(''), shortened(` ${letters.slice(end).join('')}`, room)];
}

function rowsOf(event: TraceEvent, margin: number): string[] {
  const room = PHONE_CHARS - margin;
  const rows: string[] = [];
  for (const phrase of describeEvent(event).map(showControls)) {
    const longer = `${rows.at(-1)}, ${phrase}`;
    if (rows.length > 0 && longer.length <= room) rows[rows.length - 1] = longer;
    else rows.push(...wrapped(phrase, room));
  }
  const kept = rows.length > MAX_ROWS_OF_EVENT ? [...rows.slice(0, MAX_ROWS_OF_EVENT - 1), ...rows.slice(-1)] : rows;
  return kept.map((row, i) => (i === 0 ? `${event.line} | ` : '| ').padStart(margin) + row);
}

/** The events nearest to the anchor, mostly before it, and the first and last few. A gap is a row of its own. */
function timeline({ events, anchor }: Trace): string[] {
  const margin = `${Math.max(...events.map(({ line }) => line))} | `.length;
  const told = events.map((event) => ({ number: event.number, rows: rowsOf(event, margin) }));
  const telling = told.filter(({ rows }) => rows.length > 0);
  const ends = [...telling.slice(0, ENDS), ...telling.slice(-ENDS)];
  const distance = (each: (typeof told)[number]) =>
    ends.includes(each) ? 1 : each.number > anchor ? 3 * (each.number - anchor) : anchor - each.number;
  const kept = new Set<number>();
  let room = MAX_ROWS;
  for (const { number, rows } of telling.toSorted((a, b) => distance(a) - distance(b))) {
    room -= rows.length;
    if (room >= 0) kept.add(number);
  }
  const gap = `${'| '.padStart(margin)}…`;
  const rows = told.flatMap(({ number, rows: own }, i) => [
    ...(number > (told[i - 1]?.number ?? 0) + 1 ? [gap] : []),
    ...(kept.has(number) || own.length === 0 ? own : [gap]),
  ]);
  return rows.filter((row, i) => row !== gap || rows[i - 1] !== gap);
}

/** What the Show what happened button gives. Empty if there is no trace. */
export function showWhatHappened(diagnosis: Diagnosis): Reply {
  const { trace, example } = diagnosis;
  const rows = trace ? timeline(trace) : [];
  if (!trace || rows.length < 2) return [];
  const input = example && describeInput(example.input).trim().replaceAll('\n', ' ↵ ');
  const run = example ? (input ? [inline(shortened(input, MAX_INPUT_CHARS))] : ['no input']) : [runName(diagnosis)];
  const ending = describeEnding(trace);
  return [
    text('What your code did on ', ...run, ', line by line', ...whichFile('in', diagnosis.file), ':'),
    codeBlock(rows.join('\n')),
    ...(ending ? [text(ending)] : []),
  ];
}
