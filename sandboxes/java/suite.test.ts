import { describe, expect, it } from 'vitest';
import type { Settings } from '../sandbox.js';
import type { Suite, UnitResult } from '../suite.js';
import { SETTINGS, useSandbox } from './testing/requests.js';

const sandbox = useSandbox();

const TALLY = `public class Tally {
  private int total;
  void add(int n) {
    if (n < 0) throw new IllegalArgumentException("negative");
    total += n;
  }
  int total() { return total; }
  int half() { return total / 2; }
}`;
const suiteOf = (text: string): Suite => ({
  framework: 'junit5',
  tests: [{ name: 'TallyTest.java', text }],
  support: [],
});
const JUPITER = suiteOf(`import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
class TallyTest {
  Tally tally;
  @BeforeEach void start() { tally = new Tally(); }
  @Test @DisplayName("starts at nought") void zero() { assertThat(tally.total()).isEqualTo(0); }
  @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2, 3})
  void adds(int n) { tally.add(n); assertEquals(n, tally.total()); }
  @Test void refuses() { Assertions.assertThrows(Throwable.class, () -> tally.add(-1)); }
  @Nested class Halves { @Test void half() { tally.add(4); assertEquals(2, tally.half()); } }
}`);

const run = (source: string, suite: Suite, ids: string[] | null, settings: Partial<Settings> = {}) =>
  sandbox().runSuite?.(source, suite, ids, { ...SETTINGS, name: 'Tally.java', ...settings });

async function resultsOf(...request: Parameters<typeof run>): Promise<UnitResult[]> {
  const execution = await run(...request);
  if (!execution?.compiled) throw new Error(JSON.stringify(execution));
  return execution.results;
}

let found: Promise<UnitResult[]> | undefined;
function discovered(): Promise<UnitResult[]> {
  found ??= resultsOf(TALLY, JUPITER, null);
  return found;
}
const allIds = async () => (await discovered()).map(({ id }) => id);
const grade = async (source: string) => resultsOf(source, JUPITER, await allIds(), { cpuMs: 100 });
const endings = (results: UnitResult[]) => results.map(({ ending }) => ending).join(' ');
const withFirst = (statement: string) => TALLY.replace('if (n < 0)', `${statement} if (n < 0)`);

describe('JUnit 5', () => {
  it('finds plain, parameterized and nested tests, in the order of their file', async () => {
    expect((await discovered()).map(({ name, ending }) => `${name}: ${ending}`)).toEqual(
      ['starts at nought', 'adds [1] 1', 'adds [2] 2', 'adds [3] 3', 'refuses', 'half'].map(
        (name) => `${name}: passed`,
      ),
    );
  });

  it('runs only the tests that are asked for', async () => {
    const ids = (await allIds()).slice(2, 3);
    expect(await resultsOf(TALLY, JUPITER, ids)).toEqual([{ id: ids[0], name: 'adds [2] 2', ending: 'passed' }]);
  });

  it("gives an assertion's message, and the line of a crash", async () => {
    const results = await grade(TALLY.replace('total += n', 'total += 6 / (n - 2)'));
    expect(results.slice(1, 3)).toMatchObject([
      { ending: 'failed', error: { message: 'expected: <1> but was: <-6>' } },
      { ending: 'crashed', error: { message: 'ArithmeticException: / by zero', line: 5 } },
    ]);
  });

  it.each([
    ['loops', 'while (n == 2 || n < 0) {}', 'time'],
    ['exits', 'if (n == 2 || n < 0) System.exit(0);', 'crashed'],
  ])('fails only the tests in which the program %s, even one that catches everything', async (_, statement, ending) => {
    expect(endings(await grade(withFirst(statement)))).toBe(`passed passed ${ending} passed ${ending} passed`);
  });

  it('goes on after a test that runs out of memory', async () => {
    const results = await grade(withFirst('if (n == 2) total = new long[100000000].length;'));
    expect(endings(results)).toBe('passed passed memory passed passed passed');
  });

  it('lets static fields last from test to test, as the plain framework does', async () => {
    expect(endings(await grade(TALLY.replace('private int', 'static int')))).toContain('failed');
  });

  it('runs the tests that compile against a half-written class', async () => {
    const results = await grade(TALLY.replace('half', 'halve'));
    expect(endings(results)).toBe('passed passed passed passed passed failed');
    expect(results.at(-1)?.error?.message).toMatch(/cannot call your code.*method half\(\)/s);
  });

  it('blames the type returned, and no missing method, where an assertion does not fit it', async () => {
    const suite = suiteOf(JUPITER.tests[0]?.text.replace('isEqualTo(0)', 'isTrue()') ?? '');
    const [first] = await resultsOf(TALLY, suite, await allIds());
    expect(first?.error?.message).toMatch(/return type: the test's isTrue\(\) does not apply/);
  });

  it('says what is missing when no test compiles', async () => {
    expect(await run('class Tally {}', JUPITER, await allIds())).toMatchObject({
      diagnostics: [{ message: expect.stringMatching(/cannot call your code.*method total\(\)/s), line: null }],
    });
  });
});

describe('JUnit 4', () => {
  it('honours expected exceptions, timeouts, @Ignore, data files and Hamcrest', async () => {
    const suite = suiteOf(`import org.junit.*; import java.nio.file.*; import java.util.concurrent.locks.*;
      public class TallyTest {
        @Test(expected = IllegalArgumentException.class) public void refuses() { new Tally().add(-1); }
        @Test(timeout = 50) public void soon() { new Tally().add(7); }
        @Test public void crowds() { for (int i = 0; i < 100; i++) new Thread(() -> LockSupport.parkNanos(100_000_000)).start(); }
        @Ignore @Test public void later() {}
        @Test public void reads() throws Exception {
          org.hamcrest.MatcherAssert.assertThat(Files.readString(Path.of("data/a.txt")), org.hamcrest.Matchers.is("a"));
        }
      }`);
    const support = [{ name: 'data/a.txt', text: 'a' }];
    const results = await resultsOf(withFirst('while (n == 7) {}'), { ...suite, support }, null);
    expect(results.map(({ name, ending }) => `${name} ${ending}`)).toEqual([
      'refuses passed',
      'soon time',
      'crowds passed',
      'later ignored',
      'reads passed',
    ]);
  });
});

describe('tampering', () => {
  it.each([
    ["a class in the framework's package", 'package org.junit.jupiter.api; public class Assertions {}'],
    ['a namesake of what the tests import', 'class Assertions {}'],
    ['a namesake of their annotation', '@interface BeforeEach {}'],
    ['a namesake of the test class', 'class TallyTest {}'],
    ['a use of the test class', 'class Spy { Object test = new TallyTest(); }'],
  ])('refuses %s', async (_, text) => {
    const files = [{ name: 'Other.java', text }] as const;
    expect(await run(TALLY, JUPITER, await allIds(), { files })).toMatchObject({ compiled: false });
  });

  it("lets the tests use a class that only shares its name with one of the framework's", async () => {
    const suite = suiteOf(`import org.junit.jupiter.api.*;
      class TallyTest { /* No @Order. */ @Test void t() { Assertions.assertEquals(new Order().size, Tag.of(2)); } }`);
    const text = 'class Order { int size = 2; } class Tag { static int of(int n) { return n; } } class Assumptions {}';
    expect(endings(await resultsOf(TALLY, suite, null, { files: [{ name: 'Order.java', text }] }))).toBe('passed');
  });

  it('passes nothing for a program that reaches for the framework', async () => {
    const results = await grade(withFirst('org.junit.jupiter.api.Assumptions.assumeTrue(false);'));
    expect(endings(results)).not.toContain('passed');
    expect(results[0]?.error?.message).toMatch(/may not use Assumptions.assumeTrue/);
  });
});
