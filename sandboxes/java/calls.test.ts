import { describe, expect, it } from 'vitest';
import type { Call, Input, Run, Settings } from '../sandbox.js';
import { applySplices } from '../splice.js';
import { baseOf, mainOf, replace, runsOf, SETTINGS, useSandbox } from './testing/requests.js';

const sandbox = useSandbox();
const call = (text: string, rest: Partial<Call> = {}): Call => ({ kind: 'call', text, ...rest });
const summary = (runs?: Run[] | null) => runs?.map(({ ending, output }) => (ending === 'finished' ? output : ending));

/** What the program answers, once grading and screening have agreed on it and on each edit of it. */
async function answers(marked: string, inputs: Input[], given: Partial<Settings> = {}, edits: [string, string][] = []) {
  const [base, settings] = [baseOf(marked), { ...SETTINGS, ...given }];
  const candidates = [[], ...edits.map(([old, text]) => [replace(base, old, text)])];
  const limits = { stepLimits: inputs.map(() => 5000), outputLimit: 1000, deadline: Infinity };
  const screened = (await sandbox().screen({ base, candidates, inputs, ...limits }, settings)).map(summary);
  for (const [at, candidate] of candidates.entries()) {
    const source = applySplices(base.source, candidate);
    expect(screened[at], source).toEqual(summary(runsOf(await sandbox().execute(source, inputs, settings))));
  }
  return screened[0];
}

const COUNTER = `class Counter {
  int count;
  Counter add(int n) { if (n < 0) throw new IllegalArgumentException("no " + n); count += n; return this; }
  void show() { System.out.println("é\\"" + count); }
  static void ask() { System.out.print(new java.util.Scanner(System.in).next()); }
}`;

describe('a call', () => {
  it('has its set-up and helpers afresh in each run', async () => {
    const helpers = [
      'import static java.lang.Math.max;',
      'static int made;',
      'static Counter make() { made++; return new Counter(); }',
    ];
    const twice = call('max(c.count, 0) + made', { setup: 'Counter c = make();\nc.add(2);', helpers });
    expect(await answers(COUNTER, [twice, twice])).toEqual(['3', '3']);
  });

  it('may use a helper class that makes its own objects', async () => {
    const helpers = ['public class Box { int n = 2; static Box make() { return new Box(); } }'];
    expect(await answers(COUNTER, [call('Box.make().n', { helpers })])).toEqual(['2']);
  });

  it('answers with the exception that it should throw, and only from its expression', async () => {
    const raises = { type: 'RuntimeException', message: true } as const;
    const inputs = [
      call('c.add(-1)', { setup: 'Counter c = null; c = new Counter();', raises }),
      call('new Counter().show()', { raises }),
      call('new Counter().add(-1)', { raises: { type: 'ArithmeticException' } }),
      call('0', { setup: 'new Counter().add(-1);', raises }),
    ];
    expect(await answers(COUNTER, inputs)).toEqual(['raises RuntimeException: no -1', 'null', 'crashed', 'crashed']);
  });

  it('answers with what its expression prints', async () => {
    const inputs = [
      call('c.add(1).show()', { setup: 'Counter c = new Counter(); c.show();', prints: true }),
      call('ask()', { stdin: 'hi', prints: true }),
    ];
    expect(await answers(COUNTER, inputs)).toEqual([JSON.stringify('é"1\n'), '"hi"']);
  });

  it('fails alone in a half-written class, and is not quoted if it is hidden', async () => {
    const inputs = [call('new Counter().count'), call('new Counter().add(secret)'), call('new Counter().reset()')];
    expect(await answers(COUNTER, inputs, { name: 'Counter.java' })).toEqual(['0', 'crashed', 'crashed']);
    expect(JSON.stringify(await sandbox().execute(COUNTER, inputs, SETTINGS, 1))).not.toContain('secret');
  });
});

describe('surroundings', () => {
  it('give arguments and files, and take the files written and the status', async () => {
    const program = mainOf(`var in = new java.util.Scanner(new java.io.File(args[0]));
      if (in.hasNext()) try (var out = new java.io.PrintWriter("out.txt")) { out.print(in.next()); }
      System.out.print("done"); System.exit(args.length);`);
    const input = (text: string): Input => ({
      kind: 'stdin',
      text: '',
      args: ['d/in.txt', 'x'],
      files: [{ name: 'd/in.txt', text }],
      written: ['out.txt'],
      status: true,
    });
    expect(await answers(program, [input('a'), input('')])).toEqual([
      'done\x1efile out.txt\na\x1eexit status 2\n',
      'done\x1eno file out.txt\n\x1eexit status 2\n',
    ]);
  });

  it('seed every source of random numbers as one sequence', async () => {
    const program = `double[] own() { var r = new Random(System.nanoTime()); return new double[]{r.nextDouble(), r.nextDouble()}; }
      double[] mixed() { return new double[]{Math.random(), new Random().nextDouble()}; }`;
    const outputs = await answers(program, [call('own()', { seed: 42 }), call('mixed()', { seed: 42 })]);
    expect(outputs).toEqual(Array(2).fill('new double[]{0.7275636800328681, 0.6832234717598454}'));
  });

  it("do not let a program open its JVM's memory", async () => {
    const program = 'int f() throws Exception { new java.io.FileReader("/proc/self/mem"); return 1; }';
    expect(await answers(program, [call('f()')])).toEqual(['crashed']);
  });
});

describe('several files', () => {
  const shop =
    'package shop;\npublic class Shop {\n  static int cost(int n) {\n    return 12 / new stock.Item(n).price();\n  }\n}';
  const item = 'package stock; public record Item(int n) { public int price() «s{ «sreturn n + 1;» }» }';
  const settings = { name: 'Item.java', entry: 'Shop.java', files: [{ name: 'Shop.java', text: shop }] } as const;

  it('are built with each candidate, which the entry calls', async () => {
    expect(await answers(item, [call('cost(2)')], settings, [['n + 1', 'n']])).toEqual(['4']);
  });

  it('are named where a crash or an error is in one of them', async () => {
    const execute = (source: string) => sandbox().execute(source, [call('cost(-1)')], { ...SETTINGS, ...settings });
    const { source } = baseOf(item);
    expect(runsOf(await execute(source))[0]?.error).toEqual({
      message: 'ArithmeticException: / by zero',
      elsewhere: { file: 'Shop.java', line: 4 },
    });
    expect(await execute(source.replace('price', 'cost'))).toMatchObject({
      diagnostics: [{ file: 'Shop.java', line: 4 }],
    });
  });
});

describe('screening', () => {
  it('reaches constructors, fields, generics, records and enums', async () => {
    const program = `import java.util.*;
      class Box<T> {
        enum Size { SMALL(1); final int n; Size(int n) «s{ «sthis.n = n;» }» int twice() «s{ «sreturn 2 * n;» }» }
        record Span(int low) { Span «s{ «slow = Math.abs(low);» }» }
        static class Ids { static int next = «v7»; }
        static List<String> log = «vnew ArrayList<>()»;
        private final T item;
        private int extra = «v10»;
        Box(T item) «s{«g» «sthis(item, 0);»«g» «sextra++;»«g» }»
        Box(T given, int n) «s{ «sthis.item = given;» «slog.add("");» }»
        static <V extends Comparable<V>> V most(V a, V b) «s{ V best = «va»; «sif («cb.compareTo(a) > 0») «sbest = b;»» return best; }»
        public String toString() { return "" + item + extra + Size.SMALL.twice() + new Span(-3).low() + Ids.next++ + log.size() + most(1, 2); }
      }`;
    const edits: [string, string][] = [
      ['this.n = n', 'this.n = -n'],
      ['2 * n', '3 * n'],
      ['Math.abs(low)', 'low - 1'],
      ['7', '8'],
      ['new ArrayList<>()', 'new LinkedList<>(List.of(""))'],
      ['10', '20'],
      ['this(item, 0)', 'this(null, 0)'],
      ['extra++', 'extra--'],
      ['this.item = given', 'this.item = null'],
      ['best = b;', 'best = a;'],
    ];
    const inputs = [call('new Box<>("a").toString()'), call('new Box<>("b").toString()')];
    expect(await answers(program, inputs, {}, edits)).toEqual(['"a1123712"', '"b1123712"']);
  });
});
