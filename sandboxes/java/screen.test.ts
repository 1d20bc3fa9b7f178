import { describe, expect, it } from 'vitest';
import type { Base, Input, Run, Screening, Splice } from '../sandbox.js';
import { applySplices } from '../splice.js';
import { baseOf, calls, insert, replace, SETTINGS, stdin, useSandbox } from './testing/requests.js';

const sandbox = useSandbox();

function screen(base: Base, candidates: Splice[][], inputs: Input[], overrides: Partial<Screening> = {}) {
  const limits = { stepLimits: inputs.map(() => 5000), outputLimit: 1000, deadline: Infinity };
  return sandbox().screen({ base, candidates, inputs, ...limits, ...overrides }, SETTINGS);
}

const summary = (runs: Run[] | null) => runs?.map(({ ending, output }) => `${ending} ${output}`) ?? null;

/** Returns how many of the candidates compile. */
async function expectAgreement(base: Base, candidates: Splice[][], inputs: Input[]): Promise<number> {
  const screened = await screen(base, candidates, inputs);
  for (const [index, candidate] of candidates.entries()) {
    const source = applySplices(base.source, candidate);
    const execution = await sandbox().execute(source, inputs, SETTINGS);
    expect(summary(screened[index] ?? null), source).toEqual(summary(execution.compiled ? execution.runs : null));
  }
  return screened.filter(Boolean).length;
}

const SUM = baseOf(`int sum(int[] numbers, int limit) «s{«g»
  final int step = 1;
  int total = «v0»;
  int seen;
  «sseen = 0;»
  «sfor (int i = 0; «ci < numbers.length»; i += step) «s{«g»
    «sif («cnumbers[i] > limit») «scontinue;»»
    «stotal += numbers[i];»«g»
  }»»«g»
  «sreturn total + seen;»«g»
}»`);
const SUMS = calls('sum(new int[]{1, 9, 2}, 5)', 'sum(new int[]{}, 0)');
const edit = (old: string, text: string) => replace(SUM, old, text);

describe('screen agrees with execute', () => {
  it('on edits of values, conditions and statements, alone and together', async () => {
    const start = edit('0', 'limit++');
    const test = edit('numbers[i] > limit', 'numbers[i++] == 9');
    const leave = edit('continue;', '{ total = 50; break; }');
    const candidates = [
      ...[[], [start], [test], [leave], [start, test], [start, test, leave]],
      [edit('<', '<=')],
      [edit('total += numbers[i];', 'numbers[i] *= 2; seen += numbers[i];')],
      [edit('total += numbers[i];', '')],
      [insert(SUM, 1, 'if (i == 1) { seen--; continue; }')],
      [insert(SUM, 1, 'switch (i) { case step: break; default: total++; }')],
      [insert(SUM, 2, 'return -total;')],
      [insert(SUM, 3, 'for (int n : numbers) { if (n > 5) break; total++; } // again\n')],
      [{ ...insert(SUM, 0, 'int extra = 4;'), declares: true }, edit('total + seen', 'extra')],
      [edit('int total', 'long total'), edit('total + seen', '(int) total')],
      [edit('int sum', 'double sum')],
    ];
    expect(await expectAgreement(SUM, candidates, SUMS)).toBe(candidates.length);
  });

  it('on locals of every primitive type that start with no value', async () => {
    const base = baseOf(`double mix(int n) {
      long a; float b; double c; char d; boolean e;
      «sa = n;» b = n; c = n; d = 'd'; e = true;
      return e ? a + b + c + d : 0;
    }`);
    expect(await expectAgreement(base, [[], [replace(base, 'a = n;', 'a = 2 * n;')]], calls('mix(3)'))).toBe(2);
  });

  it('on candidates that do not compile, which do not sink the others', async () => {
    const invalid = [
      [edit('0', 'true')],
      [edit('numbers[i] > limit', 'numbers[i]')],
      [edit('total += numbers[i];', 'total + 1;')],
      [edit('total += numbers[i];', 'total = = 1;')],
      [edit('total += numbers[i];', 'int j; total += j;')],
      [edit('total + seen', 'i')],
      [edit('return total + seen;', '')],
      [insert(SUM, 0, 'total++;')],
      [insert(SUM, 1, 'break;')],
      [insert(SUM, 3, 'break;')],
      [insert(SUM, 3, 'if (total > 0) continue;')],
      [insert(SUM, 3, 'return 3;')],
      [insert(SUM, 4, 'total++;')],
      [edit('int sum', 'int total')],
    ];
    const valid = [[edit('0', '1')], [insert(SUM, 3, 'return 3;'), edit('return total + seen;', '')]];
    expect(await expectAgreement(SUM, [...invalid, ...valid], SUMS)).toBe(valid.length);
  });

  it('on a base that does not compile', async () => {
    const noReturn = baseOf('int f(int n) «s{ «sif («cn > 0») «sreturn 1;»»«g» }»');
    const fixes = [[], [insert(noReturn, 0, 'return 2;')], [replace(noReturn, '>', '<')]];
    expect(await expectAgreement(noReturn, fixes, calls('f(1)', 'f(0)'))).toBe(1);
    const illTyped = baseOf('int f(int n) «s{ «sreturn m;» }»');
    expect(await expectAgreement(illTyped, [[], [replace(illTyped, 'm', 'n')]], calls('f(1)'))).toBe(1);
  });

  it('on labels, handlers, lambdas and recursion', async () => {
    const base = baseOf(`String f(int n) «s{
      var text = «v""»;
      «souter: for (int i = 0; i < 3; i++) «swhile («ctrue») «scontinue outer;»»»
      «stry «s{ «stext += 6 / n;» }» catch (Exception e) { text += "!"; }»
      int k = «v2»;
      java.util.function.IntSupplier twice = () -> «s{ «sreturn k * 2;» }»;
      «sreturn n > 1 ? f(n - 1) : text + twice.getAsInt();»
    }»`);
    const edits = [
      ['""', '"a"'],
      ['continue outer;', '{ text += i; break outer; }'],
      ['text += 6 / n;', 'text += "b"; text += 6 / n;'],
      ['k * 2', 'k * 3'],
      ['f(n - 1)', 'f(n - 1) + f(n - 2)'],
    ] as const;
    const candidates = edits.map(([old, text]) => [replace(base, old, text)]);
    expect(await expectAgreement(base, candidates, calls('f(0)', 'f(3)'))).toBe(edits.length);
  });

  it.each([
    ['one class', ''],
    ['several classes', 'enum Kind { A }'],
  ])('on whole programs with static state in %s', async (_, extra) => {
    const base = baseOf(`import java.util.*; ${extra}
      public class Main {
        static final Scanner in = new Scanner(System.in);
        static int total;
        public static void main(String[] args) «s{
          «swhile («cin.hasNextInt()») «stotal += in.nextInt();»»
          «sSystem.out.println(total);»«g»
        }»
      }`);
    const candidates = [[], [replace(base, '+=', '-=')], [insert(base, 0, 'System.exit(total % 2);')]];
    expect(await expectAgreement(base, candidates, stdin('1 2', '4'))).toBe(candidates.length);
  });

  it('on calls that were not known when the variants were compiled', async () => {
    await screen(SUM, [[edit('0', '7')]], SUMS);
    expect(await expectAgreement(SUM, [[edit('0', '7')]], calls('sum(new int[2], 1 + 1)'))).toBe(1);
  });
});

describe('screen', () => {
  it('holds more variants of one method than 64 KB of bytecode would', async () => {
    const numbers = Array.from({ length: 3000 }, (_, n) => n);
    const candidates = numbers.map((n) => [edit('total + seen', `("" + total + ${n}).length() * 0 + ${n}`)]);
    const screened = await screen(SUM, candidates, SUMS.slice(0, 1));
    expect(screened.map((runs) => Number(runs?.[0]?.output))).toEqual(numbers);
  });

  it.each([
    ['an endless loop', 'while (limit > 0) try { for (;;) {} } catch (Throwable t) {}', 'time'],
    ['endless recursion', 'if (limit > 0) sum(numbers, limit);', 'time'],
    ['a string that doubles', 'for (String s = "x"; limit > 0; s += s) {}', 'time'],
    ['a builder that doubles', 'for (var s = new StringBuilder("x"); limit > 0; s.append(s)) {}', 'memory'],
    ['a loop of large arrays', 'while (limit > 0) numbers = new int[1 << 20];', 'memory'],
  ])('stops %s at the same step each time', async (_, text, ending) => {
    const [first, second] = await screen(SUM, [[insert(SUM, 0, text)], [insert(SUM, 0, text)]], SUMS);
    expect(first?.map((run) => run.ending)).toEqual([ending, 'finished']);
    expect(second).toEqual(first);
  });

  it('counts the same steps for a variant as for the original text', async () => {
    const [original, variant] = await screen(SUM, [[], [edit('total += numbers[i];', 'total -= -numbers[i];')]], SUMS);
    expect(variant).toEqual(original);
    expect(original?.[0]?.steps).toBeGreaterThan(original?.[1]?.steps ?? Number.NaN);
  });

  it('ends a run whose output is too long', async () => {
    const base = baseOf('class A { public static void main(String[] a) «s{ «sSystem.out.print("ab");» }» }');
    const screened = await screen(base, [[], [replace(base, 'ab', 'abcd')]], stdin(''), { outputLimit: 3 });
    expect(screened.map(summary)).toEqual([['finished ab'], ['output abc']]);
  });

  it('reports nothing past the deadline', async () => {
    expect(await screen(SUM, [[], [edit('0', '9')]], SUMS, { deadline: 0 })).toEqual([null, null]);
  });

  it.each([
    ['wedges', 'java.util.stream.Stream.generate(() -> 1).count();', 'time'],
    ['ends', '((java.util.function.IntConsumer) System::exit).accept(0);', 'crashed'],
  ])('goes on after a candidate that %s the JVM', async (_, text, ending) => {
    const screened = await screen(SUM, [[insert(SUM, 0, text)], [edit('0', '1')]], SUMS.slice(0, 1));
    expect(screened.map(summary)).toEqual([[`${ending} `], ['finished 4']]);
  });
});

describe('cover', () => {
  it('gives the lines that each input reached, even when it then failed', async () => {
    const inputs = [...SUMS, ...calls('sum(null, 0)')];
    const lines = await sandbox().cover(SUM, inputs, [100, 100, 100], { ...SETTINGS, prelude: 'int unused;\n\n' });
    expect(lines).toEqual([
      [1, 2, 3, 4, 5, 6, 7, 8, 10],
      [1, 2, 3, 4, 5, 6, 10],
      [1, 2, 3, 4, 5, 6],
    ]);
  });
});
