// An error that is pasted without its program is a question, however the chat has marked or indented it.
import { describe, expect, test } from 'vitest';
import { readForm, readMessage } from '../paste/message.js';
import { meaningOf } from './error-meanings.js';

const PROBLEMS = [{ id: 'p1', title: 'One', aliases: [], language: 'python', functions: [] }];
const PROGRAM =
  'def last(xs):\n    try:\n        return xs[len(xs)]\n    except KeyError:\n        raise ValueError("no")';
const fenced = (text: string) => `\`\`\`\n${text}\n\`\`\``;

const ERRORS = [
  [
    'Traceback (most recent call last):\n  File "a.py", line 5, in <module>\n    print(last([1]))\n  File "a.py", line 2, in last\n    return xs[len(xs)]\n           ~~^^^^^^^^^\nIndexError: list index out of range',
    'a position that does not exist',
  ],
  ['  File "a.py", line 1\n    def last(xs)\n                ^\nSyntaxError: expected \':\'', 'missing colon'],
  ["TypeError: unsupported operand type(s) for +: 'int' and 'str'", 'of a type that'],
  [
    'Exception in thread "main" java.lang.ArithmeticException: / by zero\n\tat Main.mean(Main.java:7)\n\tat Main.main(Main.java:3)',
    'divided by zero',
  ],
  ['java.lang.NullPointerException\n    at Main.main(Main.java:4)', 'a value that is not there'],
  ["Main.java:4: error: ';' expected\n        int total = 0\n                     ^\n1 error", 'before it runs'],
  [
    "a.c: In function 'main':\na.c:5:5: error: 'total' undeclared (first use in this function)\n    5 |     total = 0;\n      |     ^~~~~",
    'total',
  ],
  ["error: expected ';' before 'return'", 'before it runs'],
  ["/usr/bin/ld: a.o: in function `main':\na.c:(.text+0x9): undefined reference to `area'", 'area'],
  ['segmentation fault', 'memory that is not its own'],
  ['Segmentation fault (core dumped)', 'memory that is not its own'],
  ['*** stack smashing detected ***: terminated', 'past the end of an array'],
];

describe.each(ERRORS)('%j', (error, meaning) => {
  test('is explained, and is not taken for code', () => {
    const flat = error.replace(/^\s+/gm, '');
    const texts = [error, flat].flatMap((each) => [
      each,
      fenced(each),
      `what does this mean?\n${fenced(each)}`,
      `${each}\nhelp`,
    ]);
    const pastes = [
      ...texts.map((text) => readMessage(text, PROBLEMS)),
      readMessage('', PROBLEMS, [{ name: 'error.txt', bytes: Buffer.from(error) }]),
      readForm({ problem: '', code: error }, PROBLEMS),
      readForm({ problem: '', question: error }, PROBLEMS),
    ];
    for (const [i, { code, question }] of pastes.entries()) {
      expect(code, texts[i]).toBeNull();
      expect(meaningOf(question.error, 'c'), texts[i]).toContain(meaning);
    }
  });

  test('leaves the program beside it whole', () => {
    const { code, question } = readMessage(`p1\n${fenced(PROGRAM)}\n${fenced(error)}`, PROBLEMS);
    expect(code).toBe(PROGRAM);
    expect(meaningOf(question.error, 'c')).toContain(meaning);
  });
});

test.each([
  PROGRAM,
  'print(ValueError)',
  'x = IndexError()',
  'raise NotImplementedError',
  'pass',
  'return x',
  'return a + b',
  "print 'it is wrong'",
])('code that names an error, or looks like words, is still code: %j', (program) => {
  const { code, question } = readMessage(`p1\n${fenced(program)}`, PROBLEMS);
  expect([code, question]).toEqual([program, undefined]);
});

test('a program is kept though the traceback below it quotes every line of it', () => {
  const program = 'print(int(input()) // 0)';
  const error = `Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    ${program}\nZeroDivisionError: division by zero`;
  for (const text of [`${program}\n${error}`, `${fenced(program)}\n${fenced(error)}`])
    expect(readMessage(text, PROBLEMS)).toMatchObject({ code: program, question: { topic: 'crash' } });
});

test('a file that reads like a sentence is still the program', () => {
  const code = 'assert answer is not None';
  const bytes = Buffer.from(code);
  expect(readMessage('', PROBLEMS, [{ name: 'a.py', bytes }]).code).toBe(code);
  expect(readForm({ problem: 'p1' }, PROBLEMS, [{ name: '', bytes }]).code).toBe(code);
});

test.each(['return value is wrong', fenced('why does it crash')])(
  'words that look like code are a question: %j',
  (text) => {
    expect(readMessage(text, PROBLEMS)).toMatchObject({ code: null, question: { topic: expect.any(String) } });
  },
);
