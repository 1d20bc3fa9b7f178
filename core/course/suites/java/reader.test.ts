import { beforeAll, describe, expect, it } from 'vitest';
import type { Suite } from '../../../../sandboxes/suite.js';
import { loadLanguage } from '../../../program/syntax/program.js';
import { javaReader } from './index.js';

beforeAll(() => loadLanguage('java'));

const JUPITER = 'import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;\n';
const VINTAGE = 'import org.junit.*;\nimport static org.junit.Assert.*;\n';
const SETTINGS = { flags: [], prelude: '', cpuMs: 500, name: 'Bag.java' };

const suiteOf = (members: string, header = JUPITER): Suite => ({
  framework: 'junit5',
  tests: [{ name: 'BagTest.java', text: `${header}class BagTest {\n${members}\n}\n` }],
  support: [],
});
const idOf = (method: string, row?: number) =>
  `[engine:junit-jupiter]/[class:BagTest]/${row ? `[test-template:${method}(int)]/[test-template-invocation:#${row}]` : `[method:${method}()]`}`;
const read = (suite: Suite, id = idOf('t')) => javaReader.read(suite, [id], SETTINGS)[0];

/** Each call as its set-up, its expression and what it expects. */
function lifted(...request: Parameters<typeof read>): string[] {
  return (read(...request)?.lifted ?? []).map(({ call: { setup, text, raises, prints }, expect: value }) =>
    [setup?.replaceAll('\n', ' '), text, raises && `raises ${raises.type}`, prints && 'prints', value && `is ${value}`]
      .filter(Boolean)
      .join(' '),
  );
}

describe('lifting', () => {
  it.each([
    ['assertEquals(2, Bag.twice(1), "why");', 'Bag.twice(1) is 2'],
    ['assertEquals(Bag.twice(1), 2);', 'Bag.twice(1) is 2'],
    ['int n = 1; int[] want = {1}; int[] got = Bag.of(n); assertArrayEquals(want, got);', 'Bag.of(1) is new int[]{1}'],
    ['Bag<String> b = new Bag<>(); assertThat(b.isEmpty()).as("x").isTrue();', 'new Bag<String>().isEmpty() is true'],
    ['assertThat(Bag.of(1)).hasSize(1).containsExactly(1);', 'Bag.of(1)'],
    ['assertThat(Bag.of(1)).containsExactlyInAnyOrder(2, 1);', 'inAnyOrder(Bag.of(1))'],
    ['assertThat(Bag.size(), is(equalTo(3)));', 'Bag.size() is 3'],
    ['assertEquals(new Bag(2), Bag.of(1).plus(1));', 'new Bag(2).equals(Bag.of(1).plus(1)) is true'],
    ['assertThat(Bag.name()).startsWith("a");', 'passes(() -> assertThat(Bag.name()).startsWith("a")) is true'],
    ['Bag b = new Bag(); assertThrows(Oops.class, b::take);', 'Bag b = new Bag(); b.take() raises Oops'],
    ['try { Bag.of(-1); fail(); } catch (Oops e) {}', 'Bag.of(-1) raises Oops'],
    [
      'Oops e = assertThrows(Oops.class, () -> { new Bag(-1); }); assertEquals("no", e.getMessage());',
      'new Bag(-1) raises Oops is "no"',
    ],
    [
      'assertThatThrownBy(() -> Bag.of(-1)).isInstanceOf(Oops.class).hasMessage("no");',
      'Bag.of(-1) raises Oops is "no"',
    ],
    [
      `PrintStream old = System.out; var out = new ByteArrayOutputStream(); System.setOut(new PrintStream(out));
       try { Bag.show(); assertEquals("a", out.toString()); } finally { System.setOut(old); }`,
      'Bag.show() prints is "a"',
    ],
  ])('reads %s', (body, call) => {
    expect(lifted(suiteOf(`@Test void t() { ${body} }`))).toEqual([call]);
  });

  it('keeps of fields and earlier assertions only what changes the object', () => {
    const suite = suiteOf(`Bag bag; Bag other = new Bag(9);
      @BeforeEach void start() { this.bag = new Bag(); }
      @Test void t() { bag.put(1); assertAll(() -> assertEquals(1, bag.size()), () -> assertEquals(1, bag.take())); assertTrue(bag.isEmpty()); }`);
    expect(lifted(suite).at(-1)).toBe('Bag bag = new Bag(); bag.put(1); bag.take(); bag.isEmpty() is true');
  });

  it('reads through a helper that asserts, and keeps its tolerance', () => {
    const suite = suiteOf(`static final double NEAR = 0.01;
      void check(double want, double got) { assertEquals(want, got, NEAR); }
      @Test void t() { check(0.5, Bag.mean()); }`);
    expect(read(suite)?.lifted).toMatchObject([{ call: { text: 'Bag.mean()' }, compare: { absolute: 0.01 } }]);
  });

  it('brings along the helpers, and the fields that they use', () => {
    const suite = suiteOf(
      'Bag bag = new Bag(); void fill() { bag.put(1); } void idle() {} @Test void t() { fill(); assertEquals(1, bag.size()); }',
    );
    expect(read(suite)?.lifted[0]?.call).toMatchObject({
      setup: 'fill();',
      helpers: ['Bag bag = new Bag();', 'void fill() { bag.put(1); }'],
    });
  });

  it('brings along a class that only the tests have, with its imports', () => {
    const aid = 'public class Bags { public static Bag of(List<Integer> all) { return new Bag(all); } }';
    const suite = suiteOf('@Test void t() { assertEquals(0, Bags.of(null).size()); }', `${JUPITER}import aid.Bags;\n`);
    const support = [{ name: 'Bags.java', text: `package aid;\nimport java.util.List;\n${aid}` }];
    expect(read({ ...suite, support })?.lifted[0]?.call.helpers).toEqual(['import java.util.List;', aid]);
  });

  it.each([
    ['@CsvSource({"a, 1", "\'b, c\', 2"})', 'String s, int n', 'Bag.count("b, c") is 2'],
    ['@NullSource @ValueSource(strings = "x")', 'String s', 'Bag.count("x") is n'],
    ['@MethodSource("rows")', 'String s, int n', 'Bag.count("q") is 4'],
  ])('fills in a case of %s', (source, parameters, call) => {
    const suite =
      suiteOf(`static Stream<Arguments> rows() { return Stream.of(arguments("p", 3), Arguments.of("q", 4)); }
      @ParameterizedTest ${source} void t(${parameters}) { assertEquals(n, Bag.count(s)); }`);
    expect(lifted(suite, idOf('t', 2))).toEqual([call]);
  });

  it("reads JUnit 4's messages, expected exceptions and ids", () => {
    const members = '@Test(expected = Oops.class) public void t() { assertEquals("why", 0, Bag.size()); Bag.of(-1); }';
    const id = '[engine:junit-vintage]/[runner:BagTest]/[test:t(BagTest)]';
    expect(lifted(suiteOf(members, VINTAGE), id)).toEqual(['Bag.size() is 0', 'Bag.of(-1) raises Oops']);
  });

  it('reads a file with a byte order mark and CRLF as a clean one', () => {
    const members = '@Test void t() {\n  assertEquals(1, // one\n    Bag.size());\n}';
    expect(read(suiteOf(members.replaceAll('\n', '\r\n'), `\uFEFF${JUPITER}`))).toEqual(read(suiteOf(members)));
  });
});

describe('a suite', () => {
  it('has its disabled tests turned on, but not a text that says so', () => {
    const [file] = javaReader.enable(suiteOf('@Disabled("later") @Test void t() { say("@Disabled"); }')).tests;
    expect(file?.text).toContain('\n @Test void t() { say("@Disabled"); }');
  });

  it.each([
    ['', false],
    ['visibility = "visible"', false],
    ['visibility = "after_due_date"', true],
  ])('is hidden or not by @GradedTest(%s)', (elements, hidden) => {
    expect(read(suiteOf(`@Test @GradedTest(${elements}) void t() {}`))?.hidden).toBe(hidden);
  });

  it('keeps no trace of a hidden test, its comments, helpers or data', () => {
    const suite = suiteOf(`Bag bag; static final int SECRET = 4321;
      @BeforeEach void start() { bag = new Bag(); }
      @Test void open() { assertEquals(0, bag.size()); } // plain
      /** The secret case. */
      @Test void secret() { assertEquals(secretly(), bag.load("secret.txt")); } // secret too
      int secretly() { return SECRET + SecretHelper.one(); }`);
    const support = [
      { name: 'SecretHelper.java', text: 'class SecretHelper { static int one() { return 1; } }' },
      { name: 'data/secret.txt', text: '1' },
      { name: 'data/other.txt', text: '2' },
    ];
    const shown = javaReader.without({ ...suite, support }, [idOf('secret')]);
    expect(JSON.stringify(shown)).not.toMatch(/secret|4321/i);
    expect(JSON.stringify(shown)).toMatch(/Bag bag;.*void start.*void open.*plain.*other.txt/);
  });

  it('keeps the numbers of the cases beside a hidden one', () => {
    const suite = suiteOf('@ParameterizedTest @ValueSource(ints = {1, 4321, 3}) void t(int n) {}');
    expect(javaReader.without(suite, [idOf('t', 2)]).tests[0]?.text).toContain('{1, 1, 3}');
  });
});
