import { describe, expect, it } from 'vitest';
import { COURSE, EVERYTHING, type Files, temporaryFolder, writeFiles } from '../testing/course.js';
import { readCourse } from './read-course.js';

const DOUBLE = 'problems/double/problem.yaml';
const CALLS = 'problems/count-above/problem.yaml';

const read = (changes: Files = {}, selection = EVERYTHING) =>
  readCourse(writeFiles({ ...COURSE, ...changes }), selection);
const rewritten = (change: (path: string, text: string) => [string, string]) =>
  readCourse(
    writeFiles(Object.fromEntries(Object.entries(COURSE).map(([path, text]) => change(path, String(text))))),
    EVERYTHING,
  );

describe('a course as people save it', () => {
  it('is read with its tests in order and its history under the real ids', () => {
    const { problems, history, warnings } = read();
    expect(problems[1]?.tests).toEqual([
      { name: '01', public: true, input: { kind: 'stdin', text: '4\n' }, expected: '8\n' },
      { name: '02', public: false, input: { kind: 'stdin', text: '-3\n' }, expected: '-6\n' },
    ]);
    expect(history[1]).toMatchObject({ problem: 'count-above', student: '7', order: 2 });
    expect(history[2]).toMatchObject({ student: null, order: null });
    expect(warnings).toEqual([]);
  });

  it('is the same with Windows line ends and byte order marks', () => {
    expect(rewritten((path, text) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`])).toEqual(read());
  });

  it('is the same with file names in capitals', () => {
    expect(rewritten((path, text) => [path.replace(/(tests\/)?[^/]+$/, (name) => name.toUpperCase()), text])).toEqual(
      read(),
    );
  });

  it('is the same with stray files and empty rows', () => {
    const stray = {
      'problems/.DS_Store': Uint8Array.of(0),
      'problems/__MACOSX/x': '',
      'problems/double/tests/._01.in': Uint8Array.of(0),
      'problems/double/tests/Thumbs.db': Uint8Array.of(0),
      'problems/double/tests/01.out~': '',
      'history.jsonl': `\n${String(COURSE['history.jsonl']).replaceAll('\n', '\n \n')}`,
    };
    expect(read(stray)).toEqual(read());
  });

  it('is the same with keys in capitals, blank keys and a list without brackets', () => {
    const yaml = 'Title: Twice a number\nLanguage: Python\nCompare: EXACT\nPublic: 01\naliases:\nforbid: null\n';
    expect(read({ [DOUBLE]: yaml })).toEqual(read());
  });

  it('keeps unquoted values as they were typed', () => {
    const values = ['1.0', 'True', 'null', '007', '[1, 2]'];
    const calls = values.map((value) => `  - call: f()\n    expect: ${value}\n`).join('');
    const [problem] = read({ [CALLS]: `title: 1\nlanguage: py\naliases: [p1, 12]\ncalls:\n${calls}` }).problems;
    expect(problem?.tests.map((test) => test.expected)).toEqual(values);
    expect(problem?.aliases).toEqual(['p1', '12']);
  });

  it('warns of what it skips', () => {
    const { warnings } = read({
      [DOUBLE]: `${COURSE[DOUBLE]}author: staff\n`,
      'history.jsonl': '{"problem": "gone", "code": ""}',
    });
    expect(warnings).toEqual([expect.stringContaining('ignored the key author'), expect.stringContaining('"gone"')]);
  });
});

describe('a broken course', () => {
  it.each<[string, Files, RegExp]>([
    ['bad YAML', { [DOUBLE]: 'title: [a\n' }, /double\/problem.yaml: not valid YAML.*line \d/],
    ['an empty manifest', { [DOUBLE]: '' }, /double\/problem.yaml: holds no keys/],
    ['no manifest', { [DOUBLE]: null }, /double\/problem.yaml: missing/],
    ['another language', { [DOUBLE]: 'title: x\nlanguage: rust' }, /language: "rust" is not one of c, cpp/],
    ['a misspelt key', { [DOUBLE]: `${COURSE[DOUBLE]}forbids: [x]` }, /forbids: unknown key. Did you mean forbid\?/],
    ['a bad time limit', { [DOUBLE]: `${COURSE[DOUBLE]}time_limit_ms: 2s` }, /time_limit_ms: give the CPU time/],
    ['an unknown public test', { [DOUBLE]: 'title: x\nlanguage: py\npublic: [3]' }, /no stdin test "3".*01, 02/],
    [
      'a call with no value',
      { [CALLS]: 'title: x\nlanguage: py\ncalls: [{call: f()}]' },
      /calls, item 1, expect: missing/,
    ],
    ['no tests', { [CALLS]: 'title: x\nlanguage: py' }, /count-above: has no tests/],
    ['an input alone', { 'problems/double/tests/03.in': '' }, /tests\/03.out: missing/],
    ['an output alone', { 'problems/double/tests/03.out': '' }, /tests\/03.in: missing/],
    ['no reference', { 'problems/double/solution.py': null }, /solution.py: missing/],
    ['UTF-16', { 'problems/double/solution.py': Buffer.from('x = 1', 'utf16le') }, /solution.py: this is not UTF-8/],
    ['a clashing alias', { [DOUBLE]: `${COURSE[DOUBLE]}aliases: [Count_Above]` }, /also names the problem count-above/],
    ['a cut row', { 'history.jsonl': '\n{"problem": ' }, /history.jsonl, line 2: not JSON/],
    ['a row with no code', { 'history.jsonl': '{"problem": "p1"}' }, /line 1: code: missing/],
  ])('is refused by file and cause: %s', (_name, changes, message) => {
    expect(() => read(changes)).toThrow(message);
  });

  it('has all its faults named at once', () => {
    const broken = { [CALLS]: 'language: cobol', 'problems/double/tests/01.out': null, 'history.jsonl': '[]' };
    expect(() => read(broken)).toThrow(/title: missing.*cobol.*01.out: missing.*history.jsonl, line 1/s);
  });

  it('can still give its sound problems', () => {
    const { problems } = read({ [DOUBLE]: '', 'history.jsonl': '{' }, { problems: ['P1'], history: false });
    expect(problems.map(({ id }) => id)).toEqual(['count-above']);
  });

  it('is told apart from a wrong path or id', () => {
    expect(() => readCourse(temporaryFolder(), EVERYTHING)).toThrow('has no problems in it');
    expect(() => read({}, { problems: ['duoble'], history: true })).toThrow('The nearest: double.');
  });
});

it('reads a tolerance as a comparison of tokens, and refuses it beside another comparison', () => {
  const readWith = (lines: string) => {
    const files = { ...COURSE, 'problems/double/problem.yaml': `title: x\nlanguage: python\n${lines}` };
    return readCourse(writeFiles(files), { problems: [], exclude: ['p1'], history: false }).problems;
  };
  expect(readWith('tolerance: 1e-6')).toMatchObject([
    { compare: { absolute: 1e-6, relative: 1e-6, caseSensitive: true } },
  ]);
  expect(() => readWith('tolerance: 0.1\ncompare: exact')).toThrow('Remove "compare"');
});
