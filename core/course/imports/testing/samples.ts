/** A small synthetic sample of each format. */
import { join } from 'node:path';
import { type Listing, listingOf } from '../../../problem/listing.js';
import { selectListings } from '../../../store/problems.js';
import { openStore } from '../../../store/store.js';
import { type Files, writeFiles } from '../../../testing/course.js';
import { problemOf } from '../../../testing/problems.js';
import { importCourse } from '../../import.js';
import type { ImportOptions } from '../format.js';
import { readSource } from '../read-source.js';

export const RIGHT = 'print(int(input()) * 2)\n';
export const WRONG = 'print(int(input()) + 2)\n';

export const TESTS: Files = {
  'double/solution.py': RIGHT,
  'double/statement.md': '# Twice a number\nPrint twice the number.\n',
  'double/tests/sample1.in': '2\n',
  'double/tests/sample1.out': '4\n',
  'double/tests/10.in': '0\n',
  'double/tests/10.ans': '0\n',
  'double/tests/2.in': '-3\n',
  'double/tests/2.out': '-6\n',
};

export const MEAN = 'values = [int(word) for word in input().split()]\nprint("Mean", sum(values) / len(values))\n';

export const KATTIS_LEGACY: Files = {
  'mean/problem.yaml': 'validator_flags: float_tolerance 1e-3\nlimits:\n  time_multiplier: 5\n',
  'mean/problem_statement/problem.en.tex': '\\problemname{The Mean}\n\\section*{Input}\nSome \\emph{whole} numbers.\n',
  'mean/data/sample/1.in': '1 2 4\n',
  'mean/data/sample/1.ans': 'MEAN 2.333\n',
  'mean/data/secret/a.in': '5 5\n',
  'mean/data/secret/a.ans': 'mean 5\n',
  'mean/data/secret/b.in': '1 0 0\n',
  'mean/data/secret/b.ans': 'mean 0.3333\n',
  'mean/submissions/accepted/mean.py': MEAN,
  'mean/submissions/wrong_answer/first.py': 'print("Mean", input().split()[0])\n',
};

export const SPLIT = 'n = int(input())\nhalf = n // 2\nprint(half, n - half)\n';

/** Accepts any two numbers that add up to the input, and crashes on a word. */
export const SPLIT_VALIDATOR = `import sys
total = int(open(sys.argv[1]).read())
parts = [int(word) for word in sys.stdin.read().split()]
if len(parts) == int(sys.argv[4]) and sum(parts) == total and min(parts) > 0:
    sys.exit(42)
message = open(sys.argv[3] + "teammessage.txt", "w")
message.write("They do not add up.")
sys.exit(43)
`;

export const KATTIS_CURRENT: Files = {
  'split/problem.yaml':
    'problem_format_version: 2025-09\nname: {en: Split a number}\nuuid: 1\nlimits: {time_limit: 1.5}\nconstants: {parts: 2}\n',
  'split/statement/problem.en.md': 'Print {{parts}} positive numbers that add up to the input.\n',
  'split/data/test_group.yaml': 'output_validator_args: ["{{parts}}"]\n',
  'split/data/sample/1.in': '5\n',
  'split/data/sample/1.ans': 'possible\n',
  'split/data/secret/1.in': '2\n',
  'split/data/secret/1.ans': 'possible\n',
  'split/data/secret/2.in': '40\n',
  'split/data/secret/2.ans': 'possible\n',
  'split/output_validator/check.py': SPLIT_VALIDATOR,
  'split/submissions/accepted/halves.py': SPLIT,
};

type Case = [code: string, expected: string, display?: string, stdin?: string];

export function question(name: string, type: string, answer: string, cases: Case[], more = ''): string {
  const tests = cases.map(
    ([code, expected, display = 'SHOW', stdin = '']) => `
      <testcase testtype="0" useasexample="0" hiderestiffail="0" mark="1.0000000">
        <testcode><text><![CDATA[${code}]]></text></testcode>
        <stdin><text>${stdin}</text></stdin>
        <expected><text>${expected}</text></expected>
        <extra><text></text></extra>
        <display><text>${display}</text></display>
      </testcase>`,
  );
  return `
  <question type="coderunner">
    <name><text>${name}</text></name>
    <questiontext format="html"><text><![CDATA[<p>Write <code>sqr</code>, for n &lt; 100.</p>]]></text></questiontext>
    <coderunnertype>${type}</coderunnertype>
    <prototypetype>0</prototypetype>
    <answer><![CDATA[${answer}]]></answer>${more}
    <testcases>${tests.join('')}
    </testcases>
  </question>`;
}

export const quiz = (...questions: string[]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<quiz>${questions.join('')}\n</quiz>\n`;

export const SQR = 'def sqr(n):\n    return n * n\n';

export const CODERUNNER: Files = {
  'quiz.xml': quiz(
    question('Python: sqr', 'python3', SQR, [
      ['print(sqr(3))', '9'],
      ['print("&lt;", sqr(-2))', '&amp;lt; &#52;', 'HIDE'],
    ]),
  ),
};

const cell = (code: string): string => `"${code.replaceAll('"', '""')}"`;

export const PROGSNAP: Files = {
  'DatasetMetadata.csv': 'Property,Value\nVersion,6\nCodeStateRepresentation,Table\n',
  'MainTable.csv': `EventType,EventID,SubjectID,ToolInstances,CodeStateID,ProblemID,ServerTimestamp
Run.Program,3,s17,x,b,double,2025-03-01T10:09:00
Run.Program,1,s17,x,a,double,2025-03-01T10:00:00
Run.Test,2,s17,x,a,double,2025-03-01T10:00:01
Submit,4,UNKNOWN,x,b,double,2025-03-02T09:00:00
`,
  'CodeStates/CodeStates.csv': `CodeStateID,Code\na,${cell(WRONG)}\nb,${cell(RIGHT)}\n`,
};

export const GRADESCOPE: Files = {
  'export/submission_metadata.yml': `---
submission_101:
  :submitters:
  - :name: Ann Lee
    :sid: 's17'
    :email: ann@example.edu
  :created_at: 2025-03-01 10:09:00.000000000 Z
  :score: 1.0
...
submission_102:
  :submitters:
  - :name: Bo Ray
    :sid:
    :email: bo@example.edu
  - :name: Cy Day
    :sid: '007'
    :email: cy@example.edu
  :created_at: 2025-03-02 09:00:00.000000000 -08:00
`,
  'export/submission_101/main.py': RIGHT,
  'export/submission_102/main.py': `# Bo Ray and Cy Day\n${WRONG}`,
};

export const CSV: Files = {
  'past.csv': `Student ID,Problem,Submitted At,Code
s17,double,2025-03-01 10:00:00,${cell(WRONG)}
s17,double,2025-03-01 10:09:00,${cell(RIGHT)}
s18,double,2025-03-14 08:00:00,${cell('print("a;b", 2)\n')}
`,
};

/** For formats that hold history alone. */
export const KNOWN: Listing[] = ['double', 'count-above'].map((id) =>
  listingOf({ ...problemOf('python', 'stdin', []), id, title: id }),
);

type Options = Partial<ImportOptions> & { path?: string };

export function read(files: Files, { path = '', ...options }: Options = {}, known = KNOWN) {
  return readSource(join(writeFiles(files), path), { problems: [], history: true, ...options }, known);
}

export async function importInto(data: string, files: Files, options: Options = {}) {
  const store = openStore(data, undefined, { create: true });
  try {
    return await importCourse(store, await read(files, options, selectListings(store)));
  } finally {
    store.db.close();
  }
}
