/** Synthetic unit-test problems in Python, whose checks are written out by hand. */
import { openSandbox } from '../../../sandboxes/index.js';
import type { Call, SourceFile } from '../../../sandboxes/sandbox.js';
import { DEFAULT_SEARCH } from '../../common/search-options.js';
import type { Problem, Test } from '../../problem/problem.js';
import { type SubmittedFiles, withFilesOf } from '../../problem/submission.js';
import { problemOf } from '../../testing/problems.js';
import { diagnose } from '../diagnose.js';
import type { Diagnosis } from '../diagnosis.js';
import { type Exercise, unguarded } from '../search/testing/requests.js';

/** Statements, and assertions as `[expression, value]`. `checks` replaces what a reader would lift from those. */
export interface Case {
  setup?: string;
  asserts: [string, string][];
  checks?: [string, string][];
}

function sourceOf({ setup, asserts }: Case, name: string): string {
  const lines = [
    ...(setup?.split('\n') ?? []),
    ...asserts.map(([call, value]) => `self.assertEqual(${call}, ${value})`),
  ];
  return [`    def ${name}(self):`, ...lines.map((line) => `        ${line}`)].join('\n');
}

function testOf(each: Case, at: number): Test {
  const name = `test_${at}`;
  const checks = (each.checks ?? each.asserts).map(([text, expected]) => {
    const input: Call = { kind: 'call', text, ...(each.setup && { setup: each.setup }) };
    return { input, expected };
  });
  const last = checks.at(-1) ?? { input: { kind: 'call', text: '0' }, expected: '0' };
  return {
    name,
    public: true,
    ...last,
    unit: { id: `shop_test.py::Tests::${name}`, source: sourceOf(each, name), checks },
  };
}

/** The program is `shop.py`. */
export function suiteExercise(reference: string, cases: Case[], more: Partial<Problem> = {}): Promise<Exercise> {
  const plain = problemOf('python', 'call', [], { reference });
  const tests = cases.map(testOf);
  const text = [
    'import unittest',
    'from shop import *',
    'class Tests(unittest.TestCase):',
    ...tests.map(({ unit }) => unit?.source),
    '',
  ].join('\n');
  const suites = { all: { framework: 'unittest' as const, tests: [{ name: 'shop_test.py', text }], support: [] } };
  return unguarded({ ...plain, settings: { ...plain.settings, name: 'shop.py' }, tests, suites, ...more });
}

export async function diagnoseFiles(
  { problem, index }: Exercise,
  code: string,
  ...others: SourceFile[]
): Promise<Diagnosis> {
  const files: SubmittedFiles = [{ name: problem.settings.name ?? '', text: code }, ...others];
  const sandbox = await openSandbox(problem.language);
  const options = { ...DEFAULT_SEARCH, budgetSeconds: 100 };
  return diagnose({ sandbox, problem: withFilesOf(problem, files), index, code, files, options }).finally(() =>
    sandbox.close(),
  );
}
