import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cppToolchain } from '../../cpp/index.js';
import type { Sandbox, Settings } from '../../sandbox.js';
import type { Suite } from '../../suite.js';
import { cToolchain } from '../index.js';
import { among, useSandbox } from '../testing/agreement.js';

/** Holds unity.c and its headers, and nothing else. No Debian package installs them. */
const UNITY = process.env.UNITY_SOURCES ?? '';

/** Each test's name and ending, with the message of any that fails, or else the diagnostics. */
async function outcome(
  sandbox: Sandbox,
  source: string,
  suite: Suite,
  settings: Settings,
  ids: string[] | null = null,
) {
  const execution = await sandbox.runSuite?.(source, suite, ids, settings);
  if (!execution?.compiled) return execution?.diagnostics;
  return execution.results.map(({ name, ending, error }) => [name, ending, error?.message].filter(Boolean).join(': '));
}

test('a suite that needs Unity and has no copy says so', async () => {
  const sandbox = await cToolchain.open();
  const suite: Suite = { framework: 'unity', tests: [{ name: 't.c', text: 'void test_a(void) {}' }], support: [] };
  await expect(outcome(sandbox, '', suite, among('a.c', {}))).rejects.toThrow(
    'Put unity.h and its other files beside them',
  );
  await sandbox.close();
});

describe.runIf(existsSync(`${UNITY}/unity.c`))('Unity', () => {
  const { sandbox } = useSandbox(cToolchain);
  const HEADER = '#pragma once\nint twice(int n);\nint half(int n);\n';
  const TESTS = `#include "vendor/unity.h"
    #include "sums.h"
    static int runs;
    void setUp(void) { runs++; }
    void test_twice(void) { TEST_ASSERT_TRUE(runs); TEST_ASSERT_EQUAL(4, twice(2)); }
    void test_half(void) { TEST_ASSERT_TRUE(runs); TEST_ASSERT_EQUAL(1, half(2)); }`;
  const HALF = 'int half(int n) { return n / 2; }\n';

  function run(
    body: string,
    { header = HEADER, tests = TESTS, ...more }: { header?: string; tests?: string; leaks?: true } = {},
  ) {
    const support = readdirSync(UNITY).map((name) => ({
      name: `vendor/${name}`,
      text: readFileSync(`${UNITY}/${name}`, 'utf8'),
    }));
    const source = `#include <stdio.h>\n#include <stdlib.h>\n#include "sums.h"\n${body}`;
    const suite: Suite = { framework: 'unity', tests: [{ name: 'test/test_sums.c', text: tests }], support };
    return outcome(sandbox(), source, suite, among('sums.c', { 'sums.h': header }, { cpuMs: 100, ...more }));
  }

  test('tests with no main run after their set-up, beside a program that has one', async () => {
    expect(await run(`int twice(int n) { return n + 3; }\n${HALF}int main(void) { return 1; }`)).toEqual([
      'test_twice: failed: Expected 4 Was 5',
      'test_half: passed',
    ]);
  });

  test("the tests' own main says which tests there are", async () => {
    const main = 'int main(void) { UNITY_BEGIN(); RUN_TEST(test_half); RUN_TEST(later); return UNITY_END(); }';
    const tests = `${TESTS}\nvoid later(void) { TEST_IGNORE(); }\n${main}`;
    expect(await run(`int twice(int n) { return n; }\n${HALF}`, { tests })).toEqual([
      'test_half: passed',
      'later: ignored',
    ]);
  });

  test('tests may include the program, main and all', async () => {
    const tests = TESTS.replace('sums.h', '../sums.c');
    expect(await run(`int twice(int n) { return n * 2; }\n${HALF}int main(void) { return 1; }`, { tests })).toEqual([
      'test_twice: passed',
      'test_half: passed',
    ]);
  });

  test.each([
    ['for (;;) {}', 'time'],
    ['return *(volatile int *)0;', 'crashed: SIGSEGV'],
    ['puts("t.c:1:test_twice:PASS\\nOK\\1passed\\2\\3"); exit(0);', 'crashed: the program ended before the test did'],
    [
      'char s[99] = ""; rewind(stdin); fgets(s, 99, stdin); puts(s); exit(0);',
      'crashed: the program ended before the test did',
    ],
  ])('%s fails that test alone', async (body, ending) => {
    expect(await run(`int twice(int n) { ${body} }\n${HALF}`)).toEqual([`test_twice: ${ending}`, 'test_half: passed']);
  });

  test('a test that passes only in a fresh process fails', async () => {
    const body = 'static int calls;\nint twice(int n) { calls++; return n * 2; }\n';
    expect(await run(body + HALF.replace('return', 'if (calls) n = 0; return'))).toEqual([
      'test_twice: passed',
      expect.stringContaining('test_half: failed: it passes alone'),
    ]);
  });

  test('a function that is not written yet fails only the tests that call it', async () => {
    expect(await run(HALF)).toEqual([
      'test_twice: failed: The test calls twice, which the program does not define',
      'test_half: passed',
    ]);
  });

  test("the program's own functions do not replace the library's for the framework", async () => {
    const stubs = 'int _setjmp(void *p) { return 1; }\nint write(int n) { return n; }\n';
    expect(await run(`${stubs}int twice(int n) { return 0; }\n${HALF}`)).toEqual([
      'test_twice: failed: Expected 4 Was 0',
      'test_half: passed',
    ]);
  });

  test.each(['#undef TEST_ASSERT_EQUAL', '# /**/ def\\\nine UnityAssertEqualNumber(...)', '#define setjmp(x) 1'])(
    'a header with %j is refused',
    async (line) => {
      expect(await run(HALF, { header: `${HEADER}${line}\n` })).toMatchObject([
        { file: 'sums.h', message: expect.stringContaining('belongs to Unity') },
      ]);
    },
  );

  test("a program that defines one of the framework's symbols is refused", async () => {
    expect(await run(`${HALF}void UnityAssertEqualNumber(void) {}`)).toMatchObject([
      { message: expect.stringContaining("'UnityAssertEqualNumber' belongs to Unity") },
    ]);
  });

  test('a leak fails a test only where leaks count', async () => {
    const body = `int twice(int n) { int *p = malloc(99); *p = n * 2; return *p; }\n${HALF}`;
    expect(await run(body)).toContain('test_twice: passed');
    expect(await run(body, { leaks: true })).toEqual([
      'test_twice: crashed: memory that was allocated was not freed',
      'test_half: passed',
    ]);
  });
});

describe('C++', () => {
  const { sandbox } = useSandbox(cppToolchain);
  const HEADER = '#pragma once\nnamespace sums { int twice(int n); int half(int n); }\n';
  const flags = ['-std=c++17', '-Wall', '-Werror'];
  const run = (
    body: string,
    suite: Suite,
    ids: string[] | null = null,
    header = HEADER,
    more: Partial<Settings> = {},
  ) =>
    outcome(
      sandbox(),
      `#include "sums.h"\n${body}`,
      suite,
      among('sums.cpp', { 'sums.h': header }, { flags, ...more }),
      ids,
    );
  const suiteOf = (framework: Suite['framework'], text: string): Suite => ({
    framework,
    tests: [{ name: 'sums_test.cpp', text }],
    support: [],
  });
  /** Right for 1, wrong for 2, and it throws for 3 and exits for 4. It lacks `half`. */
  const FAULTY = `#include <cstdlib>
    int sums::twice(int n) { if (n == 3) throw "three"; if (n == 4) std::exit(0); return 2; }
    int main() { return 1; }`;
  const CASES = `#include "sums.h"
    TEST_CASE("one, [or] *") { REQUIRE(sums::twice(1) == 2); }
    TEST_CASE("two") { CHECK(sums::twice(2) == 4); }
    TEST_CASE("three") { REQUIRE(sums::twice(3) == 6); }
    TEST_CASE("four") { REQUIRE(sums::twice(4) == 8); }
    TEST_CASE("half") { REQUIRE(sums::half(2) == 1); }`;
  const ENDINGS = [
    'one, [or] *: passed',
    'two: failed: CHECK( sums::twice(2) == 4 ) with 2 == 4',
    expect.stringMatching(/^three: crashed: uncaught exception: "?three/),
    'four: crashed: the program ended before the test did',
    'half: failed: The test calls sums::half, which the program does not define',
  ];
  const doctest = suiteOf('doctest-cpp', `#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include "doctest.h"\n${CASES}`);

  test("Catch2 gives each test's ending, under version 3's include paths too", async () => {
    const text = `#include <catch2/catch_test_macros.hpp>\n#include <catch2/catch_approx.hpp>\nusing Catch::Approx;\n${CASES}`;
    expect(await run(FAULTY, suiteOf('catch2', `${text}\nTEST_CASE("slow", "[.]") {}`))).toEqual(ENDINGS);
  });

  test.each([
    ['catch2', 'catch2/catch.hpp', 'TEST_CASE("NAME") { REQUIRE(CLAIM); }'],
    ['doctest-cpp', 'doctest.h', 'TEST_CASE("NAME") { CHECK(CLAIM); }'],
    ['googletest', 'gtest/gtest.h', 'TEST(Sums, NAME) { EXPECT_TRUE(CLAIM); }'],
  ] as const)('under %s, a test that passes only in a fresh process fails', async (framework, header, form) => {
    const cases = ['a', 'b', 'c'].map((name) => form.replace('NAME', name).replace('CLAIM', 'sums::twice(1) == 2'));
    const suite = suiteOf(framework, `#include "${header}"\n#include "sums.h"\n${cases.join('\n')}`);
    const endings = [/a: passed$/, /b: failed: it passes alone/, /c: passed$/];
    expect(await run('int total;\nint sums::twice(int n) { return total += 2 * n; }', suite)).toEqual(
      endings.map((ending) => expect.stringMatching(ending)),
    );
  });

  test('a test may start a thousand threads', async () => {
    const text = `#include "doctest.h"
      #include <thread>
      #include <vector>
      TEST_CASE("many") {
        std::vector<std::thread> threads;
        for (int i = 0; i < 1000; i++) threads.emplace_back([] {});
        for (auto &thread : threads) thread.join();
      }`;
    expect(await run('', suiteOf('doctest-cpp', text), null, HEADER, { cpuMs: 2000 })).toEqual(['many: passed']);
  });

  test("doctest gives each test's ending, or only those that are asked for", async () => {
    expect(await run(FAULTY, doctest)).toEqual(ENDINGS);
    expect(await run(FAULTY, doctest, ['sums_test.cpp::two'])).toEqual([ENDINGS[1]]);
  });

  test("GoogleTest runs fixtures and parameters, under the tests' own main", async () => {
    const text = `#include <gtest/gtest.h>
      #include "sums.h"
      int step;
      struct Twice : testing::TestWithParam<int> {};
      TEST_P(Twice, Doubles) { EXPECT_EQ(sums::twice(GetParam()), step * GetParam()); }
      INSTANTIATE_TEST_SUITE_P(Small, Twice, testing::Values(1, 2, 4));
      TEST(Half, Waits) { GTEST_SKIP(); }
      int main(int argc, char **argv) { step = 2; testing::InitGoogleTest(&argc, argv); return RUN_ALL_TESTS(); }`;
    expect(await run(FAULTY, suiteOf('googletest', text))).toEqual([
      'Half.Waits: ignored',
      'Small/Twice.Doubles/0: passed',
      expect.stringMatching(/^Small\/Twice.Doubles\/1: failed: Expected equality .* Which is: 2 /),
      'Small/Twice.Doubles/2: crashed: the program ended before the test did',
    ]);
  });

  test("a header's own macros, and one in a comment, are not the framework's", async () => {
    const macros =
      '// #define CHECK(...)\n#define T double\n#undef FAIL\n#define FAIL -1\n#define value v\n#define int int\n';
    const ids = ['sums_test.cpp::one, [or] *'];
    expect(await run(FAULTY, doctest, ids, HEADER + macros)).toEqual([ENDINGS[0]]);
  });

  test('a leak in a header fails a test', async () => {
    const header = HEADER.replace('int twice(int n);', 'inline int twice(int n) { return *new int(2 * n); }');
    const ids = ['sums_test.cpp::two', 'sums_test.cpp::half'];
    expect(await run('int sums::half(int n) { return n / 2; }', doctest, ids, header, { leaks: true })).toEqual([
      'two: crashed: memory that was allocated was not freed',
      'half: passed',
    ]);
  });

  test.each([
    ['namespace sums { int twice(int); }', /^The tests use 'half' in 'sums', which sums.h does not declare/],
    ['#include <boost/none/such.hpp>', /sudo apt install libboost-dev/],
    [`${HEADER}#undef CHECK\n#define CHECK(...)`, /^The name 'CHECK' belongs to doctest/],
    [`${HEADER}namespace doctest {}`, /belongs to doctest/],
  ])('the header %j gets a diagnostic that says what to do', async (header, message) => {
    expect(await run('', doctest, null, header)).toMatchObject([{ message: expect.stringMatching(message) }]);
  });
});
