import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cToolchain } from '../../../../sandboxes/c/index.js';
import { testId } from '../../../../sandboxes/c/suites/frameworks.js';
import { among, useSandbox } from '../../../../sandboxes/c/testing/agreement.js';
import { cppToolchain } from '../../../../sandboxes/cpp/index.js';
import type { Framework, Suite } from '../../../../sandboxes/suite.js';
import type { Lifted } from '../reader.js';
import { nativeReader } from './index.js';

const fileFor = (framework: Framework) => (framework === 'unity' ? 'test_shelf.c' : 'shelf_test.cpp');
const readerFor = (framework: Framework) => nativeReader(framework === 'unity' ? 'c' : 'cpp');
const suiteOf = (framework: Framework, text: string, support: Suite['support'] = []): Suite => ({
  framework,
  tests: [{ name: fileFor(framework), text }],
  support,
});

function liftedFrom(framework: Framework, text: string, name: string, header = ''): Lifted[] {
  const settings = among('shelf.c', { 'shelf.h': header });
  const [reading] = readerFor(framework).read(suiteOf(framework, text), [testId(fileFor(framework), name)], settings);
  return reading?.lifted ?? [];
}

const spelt = (lifted: Lifted[]) =>
  lifted.map(({ call }) => [call.setup?.replace(/\s+/g, ' '), call.text].join(' ').trim());
const unity = (body: string, before = '', header = '') =>
  liftedFrom('unity', `${before}\nvoid test_it(void) {\n${body}\n}\n`, 'test_it', header);
const catch2 = (body: string, before = '', header = '') =>
  liftedFrom('catch2', `${before}\nTEST_CASE("it", "[tag]") {\n${body}\n}\n`, 'it', header);

test.each([
  ['t.c', '#include "unity.h"\nvoid test_a(void) { TEST_ASSERT_TRUE(1); }', 'unity'],
  ['runner.c', '#include "unity.h"\nvoid test_a(void);\nint main(void) { RUN_TEST(test_a); }', null],
  ['lib/unity.c', '#include "unity.h"\nvoid test_a(void) { TEST_ASSERT_TRUE(1); }', null],
  ['t.cpp', '#include <catch2/catch_test_macros.hpp>\nSCENARIO("a") {}', 'catch2'],
  ['t.cpp', '#include "doctest.h"\nTEST_CASE("a") {}', 'doctest-cpp'],
  ['t.cc', '#include <gtest/gtest.h>\nTEST_F(A, b) {}', 'googletest'],
  ['shelf.cpp', '// TEST_CASE("a") {}\nint test_a() { return 1; }', null],
])('%s with %j is for %s', (name, text, framework) => {
  expect(nativeReader('cpp').frameworkOf({ name, text })).toBe(framework);
});

test('tests that are off only for the student are turned on, and no others', () => {
  const enabled = (framework: Framework, text: string) =>
    readerFor(framework).enable(suiteOf(framework, text)).tests[0]?.text;
  expect(enabled('unity', 'void test_a(void) {\r\n TEST_IGNORE(); // go\r\n if (big) TEST_IGNORE(); }')).toBe(
    'void test_a(void) {\r\n  // go\r\n if (big) TEST_IGNORE(); }',
  );
  expect(enabled('catch2', '#if defined(EXERCISM_RUN_ALL_TESTS)\r\n#ifdef EXERCISM_INCLUDE_BENCHMARK\r\n')).toBe(
    '#if 1\r\n#ifdef EXERCISM_INCLUDE_BENCHMARK\r\n',
  );
  expect(enabled('googletest', 'TEST(A, DISABLED_b) { f("DISABLED_b"); }')).toBe('TEST(A, b) { f("DISABLED_b"); }');
});

describe('Unity', () => {
  test.each([
    ['TEST_ASSERT_EQUAL_INT_MESSAGE(3, count("a,b"), "a, b");', 'count("a,b")', '3'],
    ['TEST_ASSERT_EQUAL(count(1), 3);', 'count(1)', '3'],
    [
      'const char *in = "a"; char *expected = "A"; char *got = up(in); TEST_ASSERT_EQUAL_STRING(expected, got);',
      'up("a")',
      '"A"',
    ],
    ['TEST_ASSERT_TRUE(is_full(2));', 'is_full(2)', '1'],
    ['TEST_ASSERT_TRUE(count(2));', 'count(2) != 0', '1'],
    ['TEST_ASSERT_NULL(find(2));', 'find(2)', 'NULL'],
    ['TEST_ASSERT_GREATER_THAN(1, count(2));', 'count(2) > 1', '1'],
    ['TEST_ASSERT_EQUAL(count(1), count(2));', 'count(1) == count(2)', '1'],
    ['TEST_ASSERT_EQUAL(NO_ROOM, count(9));', 'count(9) == NO_ROOM', '1'],
    [
      'int expected[] = {1, 2}, a[2]; fill(a); TEST_ASSERT_EQUAL_INT_ARRAY(expected, a, 2);',
      'int expected[] = {1, 2}, a[2]; fill(a); items(a, 2)',
      undefined,
    ],
    [
      'int expected[] = {1, 2}; TEST_ASSERT_EQUAL_INT_ARRAY(expected, all(), 2);',
      'items(all(), 2)',
      'items((int[]){1, 2}, 2)',
    ],
  ])('%s is %s', (body, call, expected) => {
    const lifted = unity(body, '', 'bool is_full(int);\nenum { NO_ROOM = -1 };');
    expect([spelt(lifted), lifted[0]?.expect]).toEqual([[call], expected]);
  });

  test('a tolerance goes with its call', () => {
    const [lifted] = unity('double near = 0.01; TEST_ASSERT_FLOAT_WITHIN(near, 1.5, mean(3));');
    expect(lifted).toMatchObject({ call: { text: 'mean(3)' }, compare: { absolute: 0.01, relative: 0 } });
  });

  test("an earlier assertion's call is kept only if it can change what a later one sees", () => {
    const before = 'static shelf *s;\nvoid setUp(void) { s = make(); }';
    const body =
      'TEST_ASSERT_EQUAL(1, twice(3)); TEST_ASSERT_EQUAL(1, size_of(s)); TEST_ASSERT_EQUAL(1, take(s)); TEST_ASSERT_EQUAL(2, take(s));';
    expect(spelt(unity(body, before, 'int size_of(const shelf *s);')).at(-1)).toBe(
      'shelf *s = make(); take(s); take(s)',
    );
  });

  const { graded } = useSandbox(cToolchain);
  test.each(['\n', '\r\n'])(
    'assertions in helpers and loops become calls that run, with lines that end in %j',
    async (end) => {
      const header =
        '#pragma once\ntypedef struct { int count; const char *titles[9]; } shelf;\nvoid add(shelf *s, const char *title);\n';
      const source = '#include "shelf.h"\nvoid add(shelf *s, const char *title) { s->titles[s->count++] = title; }\n';
      const helpers = `\uFEFF#include "unity.h"
      #include "shelf.h"
      #define CHECK_COUNT(n, s) do { TEST_ASSERT_EQUAL(n, (s)->count); } while (0)
      static void check(const char *expected[], int count, shelf *actual) {
        CHECK_COUNT(count, actual);
        for (int i = 0; i < count; i++) TEST_ASSERT_EQUAL_STRING(expected[i], actual->titles[i]);
        for (int i = count; i < 9; i++) { TEST_ASSERT_NULL(actual->titles[i]); }
      }`;
      const body =
        'shelf s = {0};\nconst char *expected[] = {"}", "b"};\nadd(&s, "}");\nadd(&s, "b"); // {\ncheck(expected, 2, &s);';
      const calls = unity(body.replaceAll('\n', end), helpers.replaceAll('\n', end), header).map(({ call }) => call);
      expect(await graded(source, calls, among('shelf.c', { 'shelf.h': header }))).toEqual(['2', '{"}", "b"}', '0']);
    },
  );
});

describe('C++', () => {
  test.each([
    ['REQUIRE(shelf::count(1) == 3);', 'shelf::count(1)', '3'],
    [
      'const std::vector<int> expected{1, 2}; auto got = all(); CHECK(expected == got);',
      'all()',
      'std::vector<int>{1, 2}',
    ],
    ['REQUIRE(get<int, 2>(1) == 3);', 'get<int, 2>(1)', '3'],
    ['REQUIRE_FALSE(find(1));', 'bool(find(1))', 'false'],
    ['REQUIRE(first() == Book{1, 2});', 'first() == Book{1, 2}', 'true'],
    ['REQUIRE(mean(1) == Approx(1.5).margin(0.1));', 'mean(1)', '1.5'],
    ['REQUIRE_THAT(mean(1), Catch::Matchers::WithinAbs(1.5, 0.1));', 'mean(1)', '1.5'],
    ['CHECK_EQ(up("a"), "A");', 'up("a")', '"A"'],
    ['EXPECT_LT(count(1), 3) << "few";', 'count(1) < 3', 'true'],
    ['Shelf s; REQUIRE_NOTHROW(s.add(1)); INFO("x"); REQUIRE(s.take() == 1);', 'Shelf s; s.add(1); s.take()', '1'],
  ])('%s is %s', (body, call, expected) => {
    const lifted = catch2(body);
    expect([spelt(lifted), lifted[0]?.expect]).toEqual([[call], expected]);
  });

  test('each section starts from what stands before the sections', () => {
    const body =
      'Shelf s; SECTION("a") { s.add(1); REQUIRE(s.take() == 1); } SECTION("b") { REQUIRE_THROWS_AS(s.take(), Empty); }';
    const lifted = catch2(body);
    expect(spelt(lifted)).toEqual(['Shelf s; s.add(1); s.take()', 'Shelf s; s.take()']);
    expect(lifted[1]?.call.raises).toEqual({ type: 'Empty' });
  });

  test('each row of a table is a call', () => {
    const before = 'struct Row { int in; int out; };\nconst std::vector<Row> rows = {{1, 2}, {2, 4}};';
    expect(spelt(catch2('for (const auto &row : rows) REQUIRE(twice(row.in) == row.out);', before))).toEqual([
      'Row row = {1, 2}; twice(row.in)',
      'Row row = {2, 4}; twice(row.in)',
    ]);
  });

  test('a helper that is a template takes the type that its call names', () => {
    const before =
      'template <class T> void check(const Box<T> &box, const std::vector<T> &expected) { REQUIRE(box.all() == expected); }';
    expect(spelt(catch2('check(make<int>(2), {1, 2});', before))).toEqual([
      'const Box<int> &box = make<int>(2); box.all()',
    ]);
  });

  test('what needs the framework is not lifted', () => {
    expect(catch2('auto n = GENERATE(1, 2); REQUIRE(twice(n) > 0);')).toEqual([]);
  });

  const { graded } = useSandbox(cppToolchain);
  test("a fixture's members and set-up become the call's own", async () => {
    const header = '#pragma once\nstruct Shelf { int books = 0; void add(int n) { books += n; } int take(); };\n';
    const text = `#include <gtest/gtest.h>
      #include "shelf.h"
      namespace {
      class Stocked : public ::testing::Test {
       protected:
        void SetUp() override { shelf.add(2); }
        void empty() { shelf.books = 0; }
        Shelf shelf;
      };
      TEST_F(Stocked, Takes) { EXPECT_EQ(shelf.take(), 1); empty(); EXPECT_THROW(shelf.take(), int); }
      }`;
    const lifted = liftedFrom('googletest', text, 'Stocked.Takes', header);
    expect(spelt(lifted)[0]).toBe('Shelf shelf; shelf.add(2); shelf.take()');
    const source = '#include "shelf.h"\nint Shelf::take() { if (!books) throw 0; return --books; }\n';
    const calls = lifted.map(({ call }) => call);
    expect(await graded(source, calls, among('shelf.cpp', { 'shelf.h': header }))).toEqual(['1', 'raises int']);
  });
});

describe('without hidden tests', () => {
  test('their helpers, data, comments and lines in main go too', () => {
    const text = `#include "unity.h"
      #include "rows.h"
      #define SECRET 41
      static int shared(void) { return 1; }
      static int secret_helper(void) { return SECRET + SECRET_ROW + shared(); }
      static void test_secret(void);
      void test_open(void) { TEST_ASSERT_EQUAL(OPEN_ROW, shared()); }
      // The secret is 42.
      static void test_secret(void) { TEST_ASSERT_EQUAL(secret_helper(), count("secret.txt")); }
      int main(void) { RUN_TEST(test_open); RUN_TEST(test_secret); }`;
    const support = [
      { name: 'rows.h', text: '#define OPEN_ROW 1\n#define SECRET_ROW 2\n' },
      { name: 'data/secret.txt', text: '42' },
    ];
    const shown = nativeReader('c').without(suiteOf('unity', text, support), [testId('test_shelf.c', 'test_secret')]);
    expect(JSON.stringify(shown)).not.toMatch(/secret/i);
    expect(JSON.stringify(shown)).toMatch(/int shared.*void test_open.*RUN_TEST\(test_open\).*define OPEN_ROW/);
  });

  test('a test that a macro makes can be hidden only with its whole file', () => {
    const made = '#define CASE(name) TEST_CASE(#name)\nCASE(secret) { CHECK(f(42)); }\n';
    const hide = (text: string) =>
      nativeReader('cpp').without(suiteOf('catch2', text), [testId('shelf_test.cpp', 'secret')]);
    expect(hide(made).tests).toEqual([]);
    expect(() => hide(`${made}TEST_CASE("open") {}`)).toThrow('Put hidden tests in a file of their own');
  });

  test('any choice of tests leaves just the others', () => {
    const names = ['a0', 'a1', 'a2', 'a3'];
    const text = names
      .map((name) => `const char *data_${name} = "}";\nTEST_CASE("${name}") { CHECK(f(data_${name})); }\n`)
      .join('');
    const property = fc.property(fc.subarray(names), (hidden) => {
      const ids = hidden.map((name) => testId('shelf_test.cpp', name));
      const shown = JSON.stringify(nativeReader('cpp').without(suiteOf('catch2', text), ids));
      expect(names.filter((name) => shown.includes(name))).toEqual(names.filter((name) => !hidden.includes(name)));
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

test('any run of tokens is read to its end', () => {
  const tokens = [
    ...'(){}[];,="\'#<>\n',
    'if',
    'for',
    'else',
    'do',
    'int a',
    'REQUIRE',
    'f',
    'SECTION',
    '/*',
    'template',
    '==',
    'struct',
  ];
  const soup = fc.array(fc.constantFrom(...tokens), { maxLength: 30 }).map((each) => each.join(' '));
  fc.assert(
    fc.property(
      soup,
      soup,
      (body, before) => Array.isArray(catch2(body, before)) && Array.isArray(unity(body, before)),
    ),
    { seed: 1, numRuns: 500 },
  );
});
