import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type Zippable, zipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { COURSE, EVERYTHING, type Files, writeFiles } from '../../testing/course.js';
import { roomFor } from './archive.js';
import { describeSkipped, readSource, type Source } from './read-source.js';
import {
  CODERUNNER,
  CSV,
  GRADESCOPE,
  KATTIS_CURRENT,
  KATTIS_LEGACY,
  PROGSNAP,
  question,
  quiz,
  RIGHT,
  read,
  SQR,
  TESTS,
  WRONG,
} from './testing/samples.js';
import { openTree } from './tree.js';
import { createUnpacker } from './unpacking.js';

const content = ({ format, problems, history }: Source) => ({
  format,
  problems: problems.map(({ place, ...problem }) => problem),
  history,
});
const skipped = (source: Source) => describeSkipped(source.skipped).join('\n');
const rewritten = (files: Files, change: (path: string, text: string) => [string, string | Uint8Array]) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => change(path, String(text))));
const replacing = (files: Files, path: string, from: string | RegExp, to: string) => ({
  ...files,
  [path]: String(files[path]).replace(from, to),
});
const attempts = ({ history }: Source) =>
  history.map(({ problem, student, name, order }) => [problem, student ?? name, order]);
const DOUBLE = { problems: ['double'] };

describe.for<[string, Files, { problems?: string[] }]>([
  ['rung', COURSE, {}],
  ['tests', TESTS, {}],
  ['kattis', { ...KATTIS_LEGACY, ...KATTIS_CURRENT }, {}],
  ['coderunner', CODERUNNER, {}],
  ['progsnap2', PROGSNAP, {}],
  ['gradescope', GRADESCOPE, DOUBLE],
  ['table', CSV, {}],
  ['submissions', { 'double/ann.py': RIGHT, 'double/bo.py': WRONG }, {}],
])('%s', ([format, files, options]) => {
  it('is the same from Windows, with stray files, and zipped inside a folder', async () => {
    const clean = content(await read(files, options));
    expect(clean.format).toBe(format);
    const windows = rewritten(files, (path, text) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    const stray = rewritten(files, (path) => [path.replace(/[^/]+$/, '._$&'), Uint8Array.of(0)]);
    const messy = { ...windows, ...stray, 'Thumbs.db': '', '__MACOSX/a/b.py': '' };
    expect(content(await read(messy, options))).toEqual(clean);

    const entries = Object.entries(messy).map(([path, text]) => [`Term 1/${path}`, Buffer.from(text)]);
    const zipped = { 'all.ZIP': zipSync(Object.fromEntries(entries)) };
    expect(content(await read(zipped, { ...options, path: 'all.ZIP' }))).toEqual(clean);
  });
});

describe('a folder of tests', () => {
  it('has its samples first and public, and its orphans reported', async () => {
    const source = await read({ ...TESTS, 'double/tests/3.in': '' }, { path: 'double' });
    expect(source.problems).toMatchObject([{ id: 'double', title: 'Twice a number', language: 'python' }]);
    expect(source.problems[0]?.tests.map((test) => [test.name, test.public, test.expected])).toEqual([
      ['sample1', true, '4\n'],
      ['2', false, '-6\n'],
      ['10', false, '0\n'],
    ]);
    expect(skipped(source)).toBe('tests/3.in: an input with no output.');
  });

  it.for([
    ['ans/input_001.txt', 'ans/output_001.txt'],
    ['input/input00.txt', 'output/output00.txt'],
    ['in/a.txt', 'out/a.txt'],
    ['in/A.IN', 'out/a.out'],
  ] as const)('pairs %s with %s, and knows a call', async ([input, output]) => {
    const { problems } = await read({ [input]: 'sqr(3)\n', [output]: '9\n', 'a.py': SQR }, { problems: ['sqr'] });
    expect(problems).toMatchObject([
      { id: 'sqr', tests: [{ input: { kind: 'call', text: 'sqr(3)' }, expected: '9' }] },
    ]);
  });

  it('needs a reference, which may be elsewhere', async () => {
    const files = { ...TESTS, 'double/solution.py': null };
    await expect(read(files)).rejects.toThrow(/double: there is no file for the reference solution.*--reference/);
    const reference = join(writeFiles({ 'mine.py': RIGHT }), 'mine.py');
    expect((await read(files, { reference })).problems[0]?.reference).toBe(RIGHT);
  });

  it('is not read through a link that leaves it', async () => {
    const folder = writeFiles(TESTS);
    symlinkSync(join(writeFiles({ other: '' }), 'other'), join(folder, 'double/tests/4.in'));
    await expect(readSource(folder, EVERYTHING, [])).rejects.toThrow('4.in: a link that leads out');
  });
});

describe('a Kattis package', () => {
  const MANIFEST = 'mean/problem.yaml';

  it('gives its tolerance, its statement and its other submissions', async () => {
    const { problems, history } = await read({
      ...KATTIS_LEGACY,
      'mean/data/sample/testdata.yaml': 'output_validator_flags: case_sensitive',
    });
    const rules = { caseSensitive: false, spaceSensitive: false, absolute: 1e-3, relative: 1e-3 };
    expect(problems).toMatchObject([
      { id: 'mean', title: 'The Mean', statement: '## Input\nSome *whole* numbers.', compare: rules, cpuMs: null },
    ]);
    expect(problems[0]?.tests.map((test) => [test.name, test.public, test.compare])).toEqual([
      ['sample/1', true, { ...rules, caseSensitive: true }],
      ['secret/a', false, undefined],
      ['secret/b', false, undefined],
    ]);
    expect(history).toMatchObject([{ problem: 'mean', student: null }]);
  });

  it('reads a key that a no-break space follows', async () => {
    expect((await read({ ...KATTIS_LEGACY, [MANIFEST]: 'name:\u00a0Copied' })).problems[0]?.title).toBe('Copied');
  });

  it('passes over keys that change no verdict, in either version', async () => {
    const clean = { ...KATTIS_LEGACY, ...KATTIS_CURRENT };
    const extra = 'source_url: https://example.edu\ncredits: Synthetic\ndifficulty: 2\n';
    const files = replacing(replacing(clean, MANIFEST, /$/, extra), 'split/problem.yaml', /$/, extra);
    expect(content(await read(files))).toEqual(content(await read(clean)));
  });

  it('takes .C for C++', async () => {
    const files = { 'mean/submissions/accepted/mean.py': null, 'mean/submissions/accepted/A.C': 'int main() {}' };
    expect((await read({ ...KATTIS_LEGACY, ...files })).problems[0]?.language).toBe('cpp');
  });

  it('gives its validator, constants and time limit', async () => {
    expect((await read(KATTIS_CURRENT)).problems).toMatchObject([
      { title: 'Split a number', cpuMs: 1500, compare: { args: ['2'] }, validator: { main: ['check.py'] } },
    ]);
  });

  it.for<[Files, RegExp]>([
    [{ [MANIFEST]: 'validator_flags: float_tolerance 1 float_absolute_tolerance 1' }, /set already/],
    [{ [MANIFEST]: 'validator_flags: float_tolerance' }, /needs a number/],
    [{ [MANIFEST]: 'validator_flags: ignore_case' }, /no flag "ignore_case"/],
    [{ [MANIFEST]: 'validator_flag: x' }, /no key validator_flag. Write validator_flags/],
    [{ [MANIFEST]: 'output_validator_args: [case_sensitive]' }, /Write validator_flags/],
    [{ [MANIFEST]: 'limit: {time_limit: 2}' }, /Write limits/],
    [{ [MANIFEST]: 'validation: custom' }, /needs a program in output_validators/],
    [{ [MANIFEST]: 'validation: custom interactive' }, /mean: Rung cannot run interactive problems/],
    [{ 'mean/data/secret/a.ans': null }, /secret\/a.ans: missing/],
    [{ 'mean/submissions/accepted/mean.py': null }, /holds no solution/],
  ])('is refused by cause: %j', async ([changes, message]) => {
    await expect(read({ ...KATTIS_LEGACY, ...changes })).rejects.toThrow(message);
  });
});

describe('CodeRunner XML', () => {
  it('gives each test as code that prints', async () => {
    const [problem] = (await read(CODERUNNER)).problems;
    expect(problem).toMatchObject({ id: 'python-sqr', statement: 'Write `sqr`, for n < 100.', reference: SQR });
    expect(problem?.tests).toEqual([
      { name: '1', public: true, input: { kind: 'snippet', text: 'print(sqr(3))', stdin: '' }, expected: '9' },
      {
        name: '2',
        public: false,
        input: { kind: 'snippet', text: 'print("&lt;", sqr(-2))', stdin: '' },
        expected: '&lt; 4',
      },
    ]);
  });

  it('names each question that Rung cannot run, and refuses one that is asked for', async () => {
    const ask = (name: string, type: string, more = '', answer = SQR) =>
      question(name, type, answer, [['', '1', 'SHOW', ' 7']], more);
    const files = {
      'quiz.xml': quiz(
        ask('Near', 'python3', '<grader>NearEqualityGrader</grader>'),
        ask('Own', 'python3', '<template>{{ STUDENT_ANSWER }}</template>'),
        ask('Query', 'sql'),
        ask('Blank', 'c_function', '', ''),
      ),
    };
    const source = await read(files);
    expect(source.problems).toMatchObject([{ compare: 'near', tests: [{ input: { kind: 'stdin', text: ' 7\n' } }] }]);
    expect(skipped(source)).toMatch(/"Own": it has a custom template.*"Query".*"sql".*"Blank".*--reference/s);
    await expect(read(files, { problems: ['own'] })).rejects.toThrow('"Own": it has a custom template');
  });

  it('takes a reference for a question that has none, and leaves out a question on request', async () => {
    const files = { 'quiz.xml': quiz(...['a', 'b'].map((name) => question(name, 'python3', '', [['sqr(1)', '']]))) };
    const reference = join(writeFiles({ 'mine.py': SQR }), 'mine.py');
    await expect(read(files, { reference })).rejects.toThrow('--reference is for one');
    expect((await read(files, { reference, exclude: ['A'] })).problems).toMatchObject([{ id: 'b', reference: SQR }]);
  });

  it('is refused when cut short, or with entities of its own', async () => {
    await expect(read(replacing(CODERUNNER, 'quiz.xml', '</quiz>', ''))).rejects.toThrow('not valid XML');
    const entities = replacing(CODERUNNER, 'quiz.xml', '<quiz>', '<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>');
    await expect(read(entities)).rejects.toThrow('defines entities');
  });
});

describe('ProgSnap2', () => {
  it('gives one attempt for the events of one program, in order, from a table or from folders', async () => {
    const { history } = await read(PROGSNAP);
    expect(history.map(({ student, code }) => [student, code])).toEqual([
      ['s17', WRONG],
      ['s17', RIGHT],
      [null, RIGHT],
    ]);
    const folders = { 'CodeStates/CodeStates.csv': null, 'CodeStates/s17/a/x.py': WRONG, 'CodeStates/b/x.py': RIGHT };
    expect((await read({ ...PROGSNAP, ...folders })).history).toEqual(history);
  });

  it.for(['CodeStates/CodeState.csv', 'CodeState.csv', 'CodeState/codestate.CSV', 'CodeStates/Code.csv'])(
    'finds its code in %s',
    async (path) => {
      const moved = rewritten(PROGSNAP, (file, text) => [file.startsWith('CodeStates/') ? path : file, text]);
      expect((await read(moved)).history).toEqual((await read(PROGSNAP)).history);
    },
  );

  it.for<[string, string, string[]]>([
    ['Global', '', [RIGHT, WRONG]],
    ['Restricted', 'SubjectID', [RIGHT, WRONG]],
    ['Restricted', 'SubjectID;SessionID', [WRONG, RIGHT]],
    ['None', '', [WRONG, RIGHT]],
  ])('goes by Order only within its scope, and else by time: %s %s', async ([scope, columns, programs]) => {
    const { history } = await read({
      ...replacing(PROGSNAP, 'DatasetMetadata.csv', /$/, `EventOrderScope,${scope}\nEventOrderScopeColumns,${columns}`),
      'MainTable.csv': `EventType,SubjectID,SessionID,Order,CodeStateID,ProblemID,ServerTimestamp
Submit,s17,monday,9,a,double,2025-03-03T10:00:00
Submit,s17,friday,1,b,double,2025-03-07T10:00:00`,
    });
    expect(history.map(({ code }) => code)).toEqual(programs);
  });

  it('finds a problem that it calls something else', async () => {
    const files = replacing(PROGSNAP, 'MainTable.csv', /double/g, '13');
    await expect(read(files)).rejects.toThrow('no problem "13". Import it first, or add --map "13=ID"');
    expect((await read(files, { map: [['13', 'Double']] })).history).toEqual((await read(PROGSNAP)).history);
  });

  it('never gives what was sent in chat, and says why', async () => {
    const marked = replacing(PROGSNAP, 'MainTable.csv', /Timestamp(\n.*)/, 'Timestamp,X-Source$1,chat');
    const source = await read(marked);
    expect(source.history.filter(({ student }) => student === 's17')).toMatchObject([{ code: WRONG }]);
    expect(skipped(source)).toContain('row 2: sent to Rung in chat');

    const exported = replacing(PROGSNAP, 'DatasetMetadata.csv', /$/, 'X-Trainable,FALSE\n');
    await expect(read(exported)).rejects.toThrow(/Nothing was imported.*X-Trainable: false/s);
    await expect(read(exported, { ...DOUBLE, path: 'CodeStates' })).rejects.toThrow('not one whole');
  });
});

describe('a Gradescope export', () => {
  it('gives a row for each submitter, and needs to be told the problem', async () => {
    expect((await read(GRADESCOPE, DOUBLE)).history).toMatchObject([
      { student: 's17', name: 'Ann Lee', email: 'ann@example.edu', order: Date.UTC(2025, 2, 1, 10, 9) },
      { student: null, name: 'Bo Ray', order: Date.UTC(2025, 2, 2, 17) },
      { student: '007', name: 'Cy Day' },
    ]);
    await expect(read(GRADESCOPE)).rejects.toThrow('Name it with --problem ID');
    await expect(read(GRADESCOPE, DOUBLE, [])).rejects.toThrow('Import its problems first');
  });

  it("reads a test's output that Ruby closed with a quote in column 0", async () => {
    const results = "  :results:\n    tests:\n    - output: 'Failed: 1 != 2\n\n'\n      score: 0\n  :score: 1.0";
    const files = replacing(GRADESCOPE, 'export/submission_metadata.yml', '  :score: 1.0', results);
    expect((await read(files, DOUBLE)).history).toEqual((await read(GRADESCOPE, DOUBLE)).history);
  });

  it('does not guess which of several files is the program', async () => {
    const files = { ...GRADESCOPE, 'export/submission_101/notes.py': WRONG };
    expect(skipped(await read(files, DOUBLE))).toContain('--map main.py=ID');
    expect((await read(files, { map: [['main.py', 'double']] })).history).toHaveLength(3);
  });
});

describe('a table of submissions', () => {
  const dated = (first: string, second: string) =>
    read({ 'a.csv': `student,date,code\nann,${first},1\nann,${second},2\n` }, DOUBLE);

  it.for([';', '\t'])('is the same with %j between cells, a title and empty rows', async (separator) => {
    const text = String(CSV['past.csv'])
      .replace(/,(?! 2)/g, separator)
      .replace('Student ID', ' STUDENT_ID');
    const saved = `Week 1 code${separator}\n\n${text}${separator.repeat(3)}\n`;
    expect((await read({ 'past.csv': saved })).history).toEqual((await read(CSV)).history);
  });

  it.for([
    ['13/02/2025 10:00', '01/03/2025 09:00'],
    ['2/13/25 10:00 PM', '3/1/25 9:00 AM'],
    ['05.02.2025', '01.03.2025'],
    ['01/02/2025 09:00', '01/02/2025 10:00'],
    ['28 February 2025 10:00', '"Mar 1, 2025"'],
    ['45700.25', '45700.5'],
  ] as const)('puts %s before %s', async ([first, second]) => {
    const [a, b] = (await dated(first, second)).history;
    expect(a?.order).toBeLessThan(b?.order as number);
  });

  it('lists the rows that it skips for one reason together', async () => {
    const source = await read({ 'a.csv': 'sid,code\na,\nb,x\nc,\nd,\ne,\n' }, DOUBLE);
    expect(skipped(source)).toBe('a.csv, row 2, 4, 5 and 1 more: no code.');
  });

  it('reads the ids and gaps that a data frame writes', async () => {
    const files = { 'a.csv': 'sid,problem,attempt,code\n7.0,13.0,2.0,x\nNaN,13.0,NA,y\n' };
    expect(attempts(await read(files, { map: [['13', 'double']] }))).toEqual([
      ['double', '7', 2],
      ['double', null, null],
    ]);
  });

  it('names an id that a spreadsheet has rounded', async () => {
    await expect(read({ 'a.csv': 'sid,code\n1.23457E+11,1\n' }, DOUBLE)).rejects.toThrow('row 2: a spreadsheet has');
  });

  it('names a date that could go either way, a cell that is no date, and a cell too many', async () => {
    await expect(dated('01/02/2025', '02/01/2025')).rejects.toThrow(
      /row \d: it is not clear whether "0.*day or the month/,
    );
    await expect(dated('soon', '2025-01-01')).rejects.toThrow('row 2: "soon" is not a time');
    await expect(dated('', '1,2')).rejects.toThrow('row 3: more cells than the header');
  });
});

it.for<[string[], unknown[]]>([
  [
    ['double/ann.py', 'double/bo.py'],
    ['double', 'ann', null],
  ],
  [
    ['ann/double.py', 'bo/Count_Above.py'],
    ['double', 'ann', null],
  ],
  [
    ['ann_count_above.py', 'double-bo.py'],
    ['count-above', 'ann', null],
  ],
  [
    ['all/double/ann/attempt2.py', 'all/double/bo/1.py'],
    ['double', 'ann', 2],
  ],
  [['double/ann_v3.py'], ['double', 'ann', 3]],
  [['Ann Lee_5501_assignsubmission_file_/double.py'], ['double', 'Ann Lee', null]],
  [['leeann_LATE_4711_880022_double-1.py'], ['double', '4711', null]],
])('a folder of submissions says whose each is: %j', async ([paths, first]) => {
  expect(attempts(await read(Object.fromEntries(paths.map((path) => [path, RIGHT]))))[0]).toEqual(first);
});

describe('archives in a folder', () => {
  const zip = (files: Files) => zipSync(rewritten(files, (path, text) => [path, Buffer.from(text)]) as Zippable);

  it('are read as the packages that they hold', async () => {
    const zipped = await read({ 'mean.kpp': zip(KATTIS_LEGACY), 'split.zip': zip(KATTIS_CURRENT) });
    expect(content(zipped)).toEqual(content(await read({ ...KATTIS_LEGACY, ...KATTIS_CURRENT })));
  });

  it("are read as students' folders, and a broken one is named", async () => {
    const source = await read({ 'ann.zip': zip({ 'double/main.py': RIGHT }), 'bo/double.py': WRONG, 'cy.zip': 'x' });
    expect(attempts(source).map(([, student]) => student)).toEqual(['ann', 'bo']);
    expect(skipped(source)).toContain('cy.zip: it cannot be unpacked');
  });

  it('share one limit', async () => {
    const one = zip({ 'a.py': 'x'.repeat(600) });
    const unpacker = createUnpacker(roomFor({ bytes: 1000, entries: 10 }));
    onTestFinished(unpacker.close);
    const tree = openTree(writeFiles({ 'a.zip': one, 'b.zip': one }));
    await expect(unpacker.openInner(tree, () => {})).rejects.toThrow('b.zip: it expands to over');
  });
});

it("does not take a student's own trial input for a problem", async () => {
  const files = { 'ann/main.py': RIGHT, 'ann/1.in': '1', 'ann/1.out': '2', 'bo/main.py': WRONG, 'cy/main.py': WRONG };
  await expect(read(files, DOUBLE)).rejects.toThrow('--format submissions');
  expect((await read(files, { ...DOUBLE, format: 'submissions' })).history).toHaveLength(3);
});

it.for([
  ['marks.xlsx', 'Save it as "CSV UTF-8"'],
  ['course.tar.gz', 'Unpack it'],
] as const)('says what to do with %s', async ([path, remedy]) => {
  await expect(read({ [path]: 'x' }, { path })).rejects.toThrow(remedy);
});
