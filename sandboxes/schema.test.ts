import { Script } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Base, Splice } from './sandbox.js';
import { createPlanner } from './schema/plan.js';
import { insertBefore, marked, replace } from './schema/testing/marks.js';
import { createSchemata, type Dialect, type Placed, textBuilder, withProbes } from './schema.js';
import { applySplices } from './splice.js';

// JavaScript has C's statements, so it stands in for the compiled languages and makes thousands of cases cheap.
const base = marked(`let g = 1;
function main() «{
  ·let a = ⟨2 + g⟩;
  ·«for (let i = 0; ‹i < 4›; i++) «{
    ·«if (‹i == 1›) «continue;»»
    ·«if (‹a > 3›) «say(1);» else «say(2);»»
    ·«switch (i) «{ «case 2: ·«say(3);» ·«break;»» «default: «say(4);»» }»»
    ·«a += i;»
  ·}»»
  ·«if (‹a > 0›) «say(a);»»
  ·«say(g);»
·}»
`);

function evaluate(text: string, selectors: number[] = []): string {
  const said: unknown[] = [];
  const say = (value: unknown) => said.push(value);
  try {
    new Function('S', 'say', `${text}\nmain();`)(selectors, say);
  } catch {
    say('thrown');
  }
  return said.join();
}

function errorLines(text: string): number[] | null {
  const lines = text.split('\n').flatMap((line, index) => (line.includes('bad') ? [index + 1] : []));
  if (lines.length > 0) return lines;
  try {
    new Script(text);
    return text.includes('elusive') ? [] : null;
  } catch {
    return [];
  }
}

function open(maxUnits = 100, more = {}) {
  const log = { compiled: 0, released: 0 };
  const dialect: Dialect = {
    selector: (site) => `(S[${site}] ?? 0)`,
    condition: ['!!(', ')'],
    value: () => ['(', ')'],
    repeatsLabels: false,
  };
  const schemata = createSchemata<string>({
    work: { spent: 0 },
    ...textBuilder(dialect, async (all) =>
      all.map(({ text }) => {
        log.compiled++;
        const lines = errorLines(text);
        return lines ? { errorLines: lines } : { program: text };
      }),
    ),
    release: () => log.released++,
    maxUnitChars: 10_000,
    maxUnits,
    ...more,
  });
  const outputs = async (candidates: Splice[][], of: Base = base) =>
    (await schemata.place(of, candidates, Number.POSITIVE_INFINITY)).map(outputOf);
  return { log, schemata, outputs };
}

function outputOf(placed: Placed<string> | null): string | null {
  if (!placed) return null;
  const selectors: number[] = [];
  for (let at = 0; at < placed.selection.length; at += 2)
    selectors[placed.selection[at] ?? 0] = placed.selection[at + 1] ?? 0;
  return evaluate(placed.program, selectors);
}

function truth(candidate: Splice[]): string | null {
  const text = applySplices(base.source, candidate);
  return errorLines(text) ? null : evaluate(text);
}

const gaps = base.slots.filter((slot) => slot.kind === 'gap');
const sayings = base.slots.filter(({ start, end }) => /^say\(.\);$/.test(base.source.slice(start, end)));
const edits: Splice[] = [
  ...[...base.source.matchAll(/\d/g)].flatMap(({ index }) =>
    ['0', '5', '3 // why\n', 'bad'].map((text) => ({ start: index, end: index + 1, text })),
  ),
  ...gaps.flatMap(({ start, end }) =>
    ['say(7);', 'if (g > 1) ', 'else say(8);', 'return;', '{', '}'].map((text) => ({ start, end, text })),
  ),
  ...sayings.flatMap(({ start, end }) =>
    ['', 'say(5); say(6);', 'if (g > 1) say(9);', '{ say(0); }'].map((text) => ({ start, end, text })),
  ),
  replace(base, 'continue;', 'break;'),
  replace(base, 'break;', ''),
  { ...insertBefore(base, 'say(g)', 'let g = 9;'), declares: true },
  insertBefore(base, 'function', 'g++;'),
];
const candidates = fc
  .uniqueArray(fc.constantFrom(...edits), { maxLength: 3 })
  .map((splices) =>
    splices
      .sort((a, b) => a.start - b.start || a.end - b.end)
      .filter((splice, at, all) => all.slice(0, at).every((earlier) => earlier.end <= splice.start)),
  );

describe('a schema', () => {
  test('behaves as each single edit does', async () => {
    const singles = edits.map((edit) => [edit]);
    expect(await open().outputs(singles)).toEqual(singles.map(truth));
  });

  test('behaves as any combination of edits does, whatever was compiled before', async () => {
    const { outputs } = open(20);
    await fc.assert(
      fc.asyncProperty(fc.array(candidates, { maxLength: 12 }), async (batch) => {
        expect(await outputs(batch)).toEqual(batch.map(truth));
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('an edit that many candidates share', () => {
  const withEach = (shared: Splice[]) =>
    edits
      .map((edit) => [...new Set([...shared, edit])].sort((a, b) => a.start - b.start || a.end - b.end))
      .filter((splices) => splices.every((splice, at) => (splices[at - 1]?.end ?? 0) <= splice.start));

  test('behaves the same when it is pinned', async () => {
    await fc.assert(
      fc.asyncProperty(candidates, async (shared) => {
        const batch = withEach(shared);
        expect(await open(1000, { startChars: 0 }).outputs(batch)).toEqual(batch.map(truth));
      }),
      { seed: 2, numRuns: 40 },
    );
  });

  test('is compiled once, and found again when one of them comes back', async () => {
    const shared = { ...insertBefore(base, 'say(g)', 'let z = 9;'), declares: true };
    const batch = ['1', '2', '3', '5', '6'].map((bound) => [replace(base, '4', bound), shared]);
    const { log, schemata } = open(100, { startChars: 0 });
    const placed = await schemata.place(base, batch, Number.POSITIVE_INFINITY);
    expect(placed.map((each) => each?.program.split('let z').length)).toEqual([2, 2, 2, 2, 2]);
    await schemata.place(base, batch.slice(0, 1), Number.POSITIVE_INFINITY);
    expect(log.compiled).toBe(1);
  });
});

describe('planning', () => {
  const plan = createPlanner(base, false);
  const texts = (...splices: Splice[]) => plan(splices).variants.map((variant) => variant.text);

  test('takes the smallest slot', () => {
    expect(texts(replace(base, '<', '<='))).toEqual(['i <= 4']);
    expect(texts(insertBefore(base, 'a += i', 'g++;'))).toEqual(['g++;']);
  });

  test('gives nested edits to the outer slot', () => {
    expect(texts(replace(base, 'a > 0', 'g'), replace(base, ' say(a)', 'say(0)'))).toEqual(['if (g)say(0);']);
  });

  test('makes one variant of equal texts', () => {
    expect(plan([replace(base, '<', '<=')]).variants[0]).toBe(plan([replace(base, 'i < 4', 'i <= 4')]).variants[0]);
  });

  test('fixes what lies in no slot', () => {
    const global = replace(base, 'g = 1', 'g = 2');
    expect(plan([global, replace(base, '<', '<=')])).toMatchObject({ fixed: [global], variants: [{ text: 'i <= 4' }] });
  });
});

describe('compiled units', () => {
  const [first, second] = [replace(base, 'i < 4', 'i < 3'), replace(base, 'say(g)', 'say(-g)')] as [Splice, Splice];

  test('serve new combinations, and remember failures, without compiling', async () => {
    const { log, outputs } = open();
    const broken = replace(base, 'a > 3', 'bad');
    await outputs([[first], [second], [broken]]);
    expect(log.compiled).toBe(2);
    expect(await outputs([[first, second], [], [first, broken]])).toEqual([truth([first, second]), truth([]), null]);
    expect(log.compiled).toBe(2);
  });

  test('survive an error that names no line', async () => {
    const batch = [[first], [replace(base, 'a > 3', 'elusive')], [second]];
    expect(await open().outputs(batch)).toEqual([truth([first]), null, truth([second])]);
  });

  test('let a candidate mend a base that does not compile', async () => {
    const faulty = marked('function main() «{ «say(bad);» «say(2);» }»');
    expect(await open().outputs([[replace(faulty, 'bad', '1')], [replace(faulty, '2', '3')]], faulty)).toEqual([
      '1,2',
      null,
    ]);
  });

  test('are released when there are too many', async () => {
    const { log, outputs } = open(1);
    for (const edit of [first, second, first]) expect(await outputs([[edit]])).toEqual([truth([edit])]);
    expect(log).toEqual({ compiled: 3, released: 1 });
  });

  test('are not made after the deadline', async () => {
    const { log, schemata } = open();
    expect(await schemata.place(base, [[first]], 0)).toEqual([null]);
    expect(log.compiled).toBe(0);
  });
});

test('probes leave a program as it was, and mark the statements that ran', () => {
  const { text, lines } = withProbes(base, (probe) => `S[${probe}] = 1;`, false);
  const hits: number[] = [];
  expect(evaluate(text, hits)).toBe(truth([]));
  expect(new Set(lines.filter((_, probe) => hits[probe]))).toEqual(new Set([2, 4, 5, 6, 7, 8, 10, 11]));
});
