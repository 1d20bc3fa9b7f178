/** A small synthetic course, written to a temporary folder. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Progress } from '../course/history/grading.js';
import { importCourse } from '../course/import.js';
import type { Choices } from '../course/plan.js';
import { readCourse, type Selection } from '../course/read-course.js';
import { MAX_INPUT_LENGTH } from '../problem/extra-tests/candidates.js';
import { openInstallation, openStore } from '../store/store.js';

/** Null leaves a file out. */
export type Files = Record<string, string | Uint8Array | null>;

export const CORRECT = `def count_above(limit, values):
    count = 0
    for value in values:
        if value > limit:
            count += 1
    return count`;

/** Fails the second test. */
export const ONE_BUG = CORRECT.replace('value > limit', 'value >= limit');
/** Fails every test. */
export const TWO_BUGS = ONE_BUG.replace('count = 0', 'count = 1');

export const COURSE: Files = {
  'problems/count-above/problem.yaml': `title: Count the values above a limit
language: python
aliases: [p1]
calls:
  - {call: 'count_above(2, [1, 3, 5])', expect: '2', public: true}
  - {call: 'count_above(3, [3, 3, 4])', expect: '1', public: true}
  - {call: 'count_above(0, [])', expect: '0'}
`,
  'problems/count-above/statement.md': 'Count the values that are larger than the limit.\n',
  'problems/count-above/solution.py': `${CORRECT}\n`,
  'problems/double/problem.yaml': 'title: Twice a number\nlanguage: python\ncompare: exact\npublic: [01]\n',
  'problems/double/statement.md': 'Read a number.\nPrint twice that.\n',
  'problems/double/solution.py': 'number = int(input())\nprint(number * 2)\n',
  'problems/double/tests/01.in': '4\n',
  'problems/double/tests/01.out': '8\n',
  'problems/double/tests/02.in': '-3\n',
  'problems/double/tests/02.out': '-6\n',
  'history.jsonl': [
    { problem: 'count-above', code: ONE_BUG, student: 7, order: 1 },
    { problem: 'P1', code: CORRECT, student: 7, order: 2 },
    { problem: 'count-above', code: CORRECT },
    { problem: 'count-above', code: 'def count_above(:' },
  ]
    .map((row) => `${JSON.stringify(row)}\n`)
    .join(''),
};

const PADDING = ' '.repeat(MAX_INPUT_LENGTH);

/** The same, with inputs too long to be varied. It gets no extra tests, which take most of an import's time. */
export const UNVARIED_COURSE: Files = {
  ...COURSE,
  'problems/count-above/problem.yaml': String(COURSE['problems/count-above/problem.yaml']).replaceAll(
    'count_above(',
    `count_above(${PADDING}`,
  ),
  'problems/double/tests/01.in': `4${PADDING}\n`,
  'problems/double/tests/02.in': `-3${PADDING}\n`,
};

/** So that a slow machine finds what a fast one does. Only for programs with a small fix, at which a search stops. */
export const AMPLE_SECONDS = 60;

export const EVERYTHING: Selection = { problems: [], history: true };

/** Removed when the test ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'rung-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeFiles(files: Files, folder = temporaryFolder()): string {
  for (const [path, content] of Object.entries(files)) {
    if (content === null) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Returns what was imported, and how many jobs each stage ran. */
export async function importFiles(
  data: string,
  files: Files,
  selection: Selection & Choices = EVERYTHING,
  course?: string,
) {
  const folder = writeFiles(files, mkdtempSync(join(tmpdir(), 'rung-test-')));
  const store = openStore(data, course, { create: true });
  const jobs: Record<string, number> = {};
  try {
    const progress: Progress = (stage, _done, total) => {
      jobs[stage] = total;
    };
    const { problems: imported } = await importCourse(
      store,
      readCourse(folder, selection),
      { progress, say() {} },
      selection,
    );
    return { imported, jobs };
  } finally {
    store.db.close();
    rmSync(folder, { recursive: true });
  }
}

/** Runs one statement on a data folder's database, and returns its rows. */
export function query(data: string, sql: string): unknown[] {
  const { db } = openInstallation(data, 'create');
  try {
    const statement = db.prepare(sql);
    return statement.reader ? statement.all() : [statement.run()];
  } finally {
    db.close();
  }
}

export const TILL = `from prices import price


class Till:
    def __init__(self):
        self.total = 0

    def add(self, count):
        self.total += price(count)
        return self.total
`;
export const PRICES = 'def price(count):\n    if count >= 3:\n        return 4 * count\n    return 5 * count\n';
/** Fails the second test. */
export const WRONG_PRICES = PRICES.replace('>=', '>');

/** A problem of two files, with a starter. */
export const TWO_FILES: Files = {
  'problems/checkout/problem.yaml': `title: A till
language: python
student_file: till.py
calls:
  - {call: 'Till().add(1)', expect: '5', public: true}
  - {call: 'Till().add(3)', expect: '12', public: true}
  - {call: 'Till().add(5)', expect: '20'}
`,
  'problems/checkout/statement.md': 'An item costs 5, or 4 for three or more.\n',
  'problems/checkout/starter/till.py': TILL.replace(/self\.total \+=[\s\S]*/, 'pass\n'),
  'problems/checkout/starter/prices.py': 'def price(count):\n    pass\n',
  'problems/checkout/solution/till.py': TILL,
  'problems/checkout/solution/prices.py': PRICES,
};
