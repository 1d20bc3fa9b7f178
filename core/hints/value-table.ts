/** The values at one line, as a sentence or as a table that fits a phone. */
import { counted, inline, type Part, type Reply, say, showControls, table, text } from '../common/index.js';
import { type Column, type Table, UNKNOWN_VALUE, withFewDecimals } from '../diagnosis/index.js';

/** What a phone shows of a code block without wrapping it. */
export const PHONE_CHARS = 32;
const GAP_CHARS = 2;
/** Of a heading, and of a value in a table and in a sentence. */
const MAX_CHARS = { heading: 16, cell: 18, name: 34, value: 40 };
const MAX_SIDEWAYS = 6;
const MAX_FACTS = 4;
const NOT_WORKED_OUT = '-';
const LEGENDS = {
  [UNKNOWN_VALUE]: ' means unset, or out of bounds.',
  [NOT_WORKED_OUT]: ' means that the line did not get that far.',
};

export function shortened(value: string, chars: number): string {
  const letters = [...value];
  return letters.length > chars ? `${letters.slice(0, chars - 1).join('')}…` : value;
}

/** `a, b and c`. */
function joined(items: Part[][]): Part[] {
  return items.flatMap((item, i) => [...(i === 0 ? [] : [i < items.length - 1 ? ', ' : ' and ']), ...item]);
}

/** A number or a truth value reads better without quoting. */
export function valuePart(value: string): Part {
  return /^(-?[\d.]{1,20}|true|false)$/i.test(value)
    ? withFewDecimals(value)
    : inline(shortened(value, MAX_CHARS.value));
}

function cellsOf({ name, role, cells }: Column, crashes: boolean): string[] {
  const heading = { used: name, set: `new ${name}`, outcome: 'true?', returned: 'returns' }[role];
  const written = cells.map((cell, row) => {
    if (cell === null) return crashes && role !== 'used' && row === cells.length - 1 ? 'crash' : NOT_WORKED_OUT;
    return role === 'outcome'
      ? cell === 'true'
        ? 'yes'
        : 'no'
      : shortened(showControls(withFewDecimals(cell)), MAX_CHARS.cell);
  });
  return [heading, ...written];
}

/** A value that was sometimes not worked out is steady if it is only background. */
function isSteady({ cells, isMinor }: Column): boolean {
  return new Set(isMinor ? cells.filter((cell) => cell !== null) : cells).size === 1;
}

function byImportance(columns: readonly Column[]): Column[] {
  const rank = ({ role, isMinor }: Column) => (role !== 'used' ? 0 : isMinor ? 2 : 1);
  return columns.toSorted((a, b) => rank(a) - rank(b));
}

/** As many as there is room for. */
function fitted(columns: readonly Column[], crashes: boolean): Column[] {
  const kept = new Set<Column>();
  let room = PHONE_CHARS + GAP_CHARS;
  for (const column of byImportance(columns)) {
    const [heading = '', ...cells] = cellsOf(column, crashes);
    const width = Math.max(heading.length, ...cells.map(({ length }) => length)) + GAP_CHARS;
    const isCutAlike = new Set(cells).size === 1 && !isSteady(column);
    const isCutAside = column.isMinor && cells.some((cell) => cell.endsWith('…'));
    if (heading.length > MAX_CHARS.heading || width > room || isCutAlike || isCutAside) continue;
    kept.add(column);
    room -= width;
  }
  return columns.filter((column) => kept.has(column));
}

function fact({ name, role, cells }: Column): Part[] {
  const value = cells.find((cell) => cell !== null) ?? '';
  if (role === 'outcome') return [`the condition is ${value}`];
  if (value === UNKNOWN_VALUE) return role === 'used' ? [inline(name), ' has no proper value'] : [];
  if (value === 'freed') return [inline(name), ' points to freed memory'];
  if (role === 'returned') return ['it returns ', valuePart(value)];
  return [inline(name), role === 'set' ? ' becomes ' : ' is ', valuePart(value)];
}

/** Such as "`a` is 7 and `b` is 2; `mean` becomes 3". */
function facts(columns: readonly Column[], sizes: Table['sizes']): Part[] {
  const used = columns.filter(({ role, name }) => role === 'used' && name.length <= MAX_CHARS.name);
  const kept = byImportance(used).slice(0, MAX_FACTS);
  const measures = sizes.slice(0, 1).map(({ name, size, unit }) => [inline(name), ` has ${counted(size, unit)}`]);
  const causes = joined([...used.filter((column) => kept.includes(column)).map(fact), ...measures]);
  const results = columns.filter(({ role }) => role !== 'used').slice(-MAX_FACTS);
  const effects = joined(results.map(fact).filter(({ length }) => length > 0));
  return [...causes, ...(causes.length > 0 && effects.length > 0 ? ['; '] : []), ...effects];
}

function sentence(start: string, parts: Part[]): Part[] {
  return parts.length > 0 ? [start, ...parts, '.'] : [];
}

function howOften({ line, isLoop, times, visit, crashes }: Table, isCut: boolean): string {
  const count = times === 1 ? 'once' : times === 2 ? 'twice' : `${times.toLocaleString('en')} times`;
  if (!isLoop) return `line ${line} runs ${isCut ? 'at least ' : ''}${count}`;
  if (isCut) return `the loop on line ${line} is still going after ${times.toLocaleString('en')} passes`;
  // The crash itself has been told with the input.
  if (crashes) return `the loop on line ${line} gets no further than ${times > 0 ? `pass ${times}` : 'its test'}`;
  const when = visit === undefined ? '' : visit === 1 ? ' the first time it starts' : ' one of the times it starts';
  return `the loop on line ${line} ${times === 0 ? 'skips its body' : `goes round ${count}`}${when}`;
}

function whichRows({ times, skipped, isLoop }: Table, rows: number): string {
  // A loop's test is made once more than its body runs.
  if (isLoop && skipped + rows > times && skipped > 0) return `the last ${rows} checks`;
  if (skipped === 0) return rows >= times ? '' : `the first ${rows}`;
  return skipped + rows >= times ? `the last ${rows}` : `runs ${skipped + 1} to ${skipped + rows}`;
}

function widthOf(grid: readonly string[][]): number {
  const widths = (grid[0] ?? []).map((_, i) => Math.max(...grid.map((row) => row[i]?.length ?? 0)));
  return widths.reduce((sum, width) => sum + width + GAP_CHARS, -GAP_CHARS);
}

/** Long names fit better down the side, with the last few runs beside them. `runs` counts those. */
function layOut(columns: Column[], crashes: boolean): { grid: string[][]; shown: Column[]; runs: number } {
  const all = columns[0]?.cells.length ?? 0;
  const shown = fitted(columns, crashes);
  const major = columns.filter(({ isMinor }) => !isMinor);
  if (major.length <= MAX_SIDEWAYS && major.some((column) => !shown.includes(column))) {
    for (let runs = all; runs >= 2; runs--) {
      const grid = major.map((column) => cellsOf(column, crashes).toSpliced(1, all - runs));
      if (widthOf(grid) <= PHONE_CHARS) return { grid, shown: major, runs };
    }
  }
  const cells = shown.map((column) => cellsOf(column, crashes));
  return { grid: Array.from({ length: all + 1 }, (_, row) => cells.map((each) => each[row] ?? '')), shown, runs: all };
}

function describeOneRow(lead: string, values: Table, isCut: boolean): Reply {
  const { line, isLoop, sizes, columns, crashes } = values;
  const found = facts(
    columns.filter(({ cells, role }) => cells[0] !== null && !(isLoop && role === 'outcome')),
    sizes,
  );
  if (crashes && !isLoop) return found.length > 0 ? say(...sentence(`${lead}at line ${line}, `, found)) : [];
  return found.length > 0 || isLoop ? say(`${lead}${howOften(values, isCut)}.`, ...sentence(' There ', found)) : [];
}

/** `lead` begins the first sentence, as `On test 2, ` does. */
export function describeTable(lead: string, values: Table, isCut: boolean): Reply {
  const { isLoop, sizes, skipped, crashes = false } = values;
  const rows = values.columns[0]?.cells.length ?? 0;
  if (rows <= 1) return describeOneRow(lead, values, isCut);
  const opening = lead + howOften(values, isCut);
  // That a loop's test held is plain from its passes.
  const columns = values.columns.filter((column) => !(isLoop && column.role === 'outcome' && isSteady(column)));
  const steady = columns.filter(isSteady);
  const { grid, shown, runs } = layOut(
    columns.filter((column) => column.role !== 'used' || !isSteady(column)),
    crashes,
  );
  const which = runs === 0 ? '' : whichRows({ ...values, skipped: skipped + rows - runs }, runs);
  if (shown.every((column) => isSteady(column) || (isLoop && column.role === 'outcome')))
    return say(`${opening}.`, ...sentence(which ? ` In ${which}, ` : ' Each time, ', facts(steady, sizes)));

  const aside = sentence(
    'Here ',
    facts(
      steady.filter(({ role }) => role === 'used'),
      sizes,
    ),
  );
  const [only] = shown;
  if (shown.length === 1 && only?.role === 'used' && !only.cells.includes(null)) {
    const taken = only.cells.slice(-runs).flatMap((cell, i) => [i === 0 ? ' is ' : ', then ', valuePart(cell ?? '')]);
    return say(
      opening,
      which ? `. In ${which}, ` : ': ',
      inline(only.name),
      ...taken,
      aside.length > 0 ? '. ' : '.',
      ...aside,
    );
  }
  const legends = Object.entries(LEGENDS).flatMap(([mark, meaning]) =>
    grid.flat().includes(mark) ? [[inline(mark), meaning]] : [],
  );
  const notes = [aside, ...legends]
    .filter(({ length }) => length > 0)
    .flatMap((note, i) => (i > 0 ? [' ', ...note] : note));
  return [
    text(which ? `${opening}. These are ${which}:` : `${opening}:`),
    table(grid),
    ...(notes.length > 0 ? [text(...notes)] : []),
  ];
}
