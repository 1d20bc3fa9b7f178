/**
 * Grading as one would without Rung's runners: a fresh jail, one plain compilation, and a process for each test.
 *
 * `Sandbox.execute` will not do as the baseline, since it has a warm compiler, precompiled headers and a fork server.
 * Where there is a choice the naive way gets the cheaper one: one jail serves the compiler and all the tests, calls
 * share one build, and the JVM is tuned to start quickly.
 */
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Mask, type Problem, passes, type Test } from '../core/problem/index.js';
import { jdkConfiguration } from '../sandboxes/assets.js';
import { runInJail } from '../sandboxes/jail.js';
import { type Language, SandboxError } from '../sandboxes/sandbox.js';

/** These only catch a hang. */
const WALL_MS = 120_000;
const PROCESSES = 128;
const QUICK_JVM = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

/** Covers what the example course has: C calls that return numbers, and Java as bare methods or a class `Main`. */
interface Recipe {
  file: string;
  build(flags: readonly string[]): string[];
  run: string[];
  /** The program with an entry point that reads a test's index, and prints 1 if that call gives what is expected. */
  withCalls(code: string, tests: readonly Test[]): string;
}

function nativeRecipe(compiler: string, file: string): Recipe {
  return {
    file,
    build: (flags) => [compiler, ...flags, `/w/${file}`, '-o', 'main', '-lm'],
    run: ['./main'],
    withCalls(code, tests) {
      const cases = tests.map(({ input, expected }, i) => `case ${i}: ok = ${input.text} == ${expected}; break;`);
      const body = `int test, ok = 0; scanf("%d", &test); switch (test) { ${cases.join(' ')} } printf("%d", ok);`;
      return `${code}\n#include <stdio.h>\nint main(void) { ${body} return 0; }\n`;
    },
  };
}

const RECIPES: Record<Language, Recipe> = {
  c: nativeRecipe('gcc', 'main.c'),
  cpp: nativeRecipe('g++', 'main.cpp'),
  java: {
    file: 'Main.java',
    build: (flags) => ['javac', ...QUICK_JVM.map((flag) => `-J${flag}`), ...flags, '-d', '.', '/w/Main.java'],
    run: ['java', ...QUICK_JVM, 'Main'],
    withCalls(code, tests) {
      const cases = tests.map(
        ({ input, expected }, i) => `case ${i} -> Objects.deepEquals(new Main().${input.text}, ${expected});`,
      );
      const test = 'Integer.parseInt(new String(System.in.readAllBytes()))';
      const body = `System.out.print(switch (${test}) { ${cases.join(' ')} default -> false; } ? 1 : 0);`;
      const main = `public static void main(String[] args) throws Exception { ${body} }`;
      return `import java.util.*;\npublic class Main {\n${code}\n${main}\n}\n`;
    },
  },
  python: {
    file: 'main.py',
    build: () => [],
    run: ['python3', '-I', '/w/main.py'],
    withCalls(code, tests) {
      const cases = tests.map(({ input, expected }) => `lambda: repr(${input.text}) == repr(${expected})`);
      return `${code}\nprint(int([${cases.join(', ')}][int(input())]()))\n`;
    },
  },
};

/** A call's test becomes one on standard input, for the entry point that `withCalls` adds. */
function onStdin(test: Test, index: number): Test {
  return test.input.kind === 'stdin' ? test : { ...test, input: { kind: 'stdin', text: `${index}` }, expected: '1' };
}

/** Prints each test's output and then its exit status, each ended by a NUL. */
function scriptFor(recipe: Recipe, { tests, settings }: Problem): string {
  const line = (words: string[]) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const runs = tests.map((_, index) => `${line(recipe.run)} </w/${index}.in; printf '\\0%d\\0' $?`);
  return ['set -e', line(recipe.build(settings.flags)), 'set +e', ...runs].join('\n');
}

/** For a program that compiles and ends. */
export async function gradeNaively(problem: Problem, code: string): Promise<Mask> {
  const recipe = RECIPES[problem.language];
  const tests = problem.tests.map(onStdin);
  const source = `${problem.settings.prelude}\n${code}`;
  const files = {
    [recipe.file]: problem.tests[0]?.input.kind === 'call' ? recipe.withCalls(source, problem.tests) : source,
    'grade.sh': scriptFor(recipe, problem),
    ...Object.fromEntries(tests.map(({ input }, index) => [`${index}.in`, input.text])),
  };
  // Not TMPDIR, which the jail's user may be unable to enter.
  const assets = await mkdtemp('/tmp/rung-bench-');
  try {
    for (const [name, text] of Object.entries(files)) await writeFile(join(assets, name), text);
    await Promise.all(['.', ...Object.keys(files)].map((name) => chmod(join(assets, name), 0o755)));
    const jail = { command: ['sh', '/w/grade.sh'], assets, mounts: await jdkConfiguration(), processes: PROCESSES };
    const result = await runInJail(jail, WALL_MS);
    if (!result.ok) throw new SandboxError(`${problem.id} could not be graded naively: ${result.problem}`);
    const fields = result.stdout.split('\0');
    const passed = tests.map((test, index) => {
      const [output = '', status] = fields.slice(2 * index);
      return passes(test, { ending: status === '0' ? 'finished' : 'crashed', output }, problem);
    });
    return passed.map(Number).join('');
  } finally {
    await rm(assets, { recursive: true, force: true });
  }
}
