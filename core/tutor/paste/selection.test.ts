import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plainText } from '../../common/reply.js';
import type { Listing } from '../../problem/listing.js';
import { whatWasRun } from '../conversation/wording.js';
import { readForm, readMessage } from './message.js';

const listing = (id: string, title = id, functions: string[] = []): Listing => ({
  id,
  title,
  functions,
  aliases: [],
  language: 'python',
});
const PROBLEMS = [
  ...['hello', 'working', 'sum', 'c', 'lab2'].map((id) => listing(id)),
  listing('q9', 'Leap years'),
  listing('q10', 'Even', ['is_even']),
];

const F = '```';
const fenced = (code: string) => `${F}\n${code}\n${F}`;
const ASK = 'def ask():\n    return int(input())';
const SCRIPT = 'n = int(input())\nprint(n)';
const version = (sign: string) => `def pick(a, b):\n    return a ${sign} b`;

function read(message: string, file?) {
  const { code, selection } = readMessage(message, PROBLEMS, file && [file]);
  return { code, said: plainText(whatWasRun(selection)) };
}

describe('bare code', () => {
  it.each([
    '[print(word) for word in words]',
    '(print(1), print(2))',
    'words and print(words)',
    "print(f'there are {len(words)} of them')",
    'match words:\n    case []:\n        print(0)',
    '[print(word)\n for word in words]',
  ])('keeps %j at either end, with nothing to say', (line) => {
    for (const code of [`words = []\n${line}`, `${line}\nwords = []`])
      expect(read(`stuck on lab2:\n${code}\nwhy does it fail?\nthanks!`)).toEqual({ code, said: '' });
  });

  it('has each line that is left out named, or counted', () => {
    expect(read(`lab2\n${SCRIPT}\nprnt n`).said).toContain(
      'left out a line that did not seem part of your program: `prnt n`',
    );
    expect(read(`lab2\n${SCRIPT}\n1\n2\n3\n4\n5`).said).toMatch(/5 lines .*`1`, `2`, `3` and 2 more/);
  });

  it('is whole when it is too long for each line to be looked at', () => {
    const code = `text = """\n${'a b\n'.repeat(9000)}"""\nprint(text)`;
    for (const sent of [code, fenced(code)]) expect(read(`lab2\n${sent}\nwhy?`).code).toBe(code);
  });
});

describe('several blocks', () => {
  it.each([
    ['a helper, then its use', [ASK, 'print(ask() * ask())']],
    ['an import, then its use', ['import math', 'print(math.pi)']],
    ['input, then output', ['n = int(input())', 'print(n + 1)']],
  ])('are one program with %s', (_name, parts) => {
    expect(read(`lab2\n${parts.map(fenced).join('\nand the rest\n')}`)).toEqual({
      code: parts.join('\n'),
      said: 'Your message has 2 code blocks. I ran them together, as one program.',
    });
  });

  it('are put in an order that runs', () => {
    const [main, helper] = ['print(half(int(input())))', 'def half(n):\n    return n // 2'];
    expect(read(`lab2\n${fenced(main)}\nwhich uses\n${fenced(helper)}`).code).toBe(`${helper}\n${main}`);
  });

  it.each([
    ['first try', 'second try', 2],
    ['my code now', 'what I had earlier', 1],
    ['the old one', 'it worked before, but now I have', 2],
  ])('that are versions, under %j and %j, have block %d run', (first, second, ran) => {
    const versions = [version('+'), version('-')];
    const { code, said } = read(`lab2 ${first}\n${fenced(versions[0])}\n${second}\n${fenced(versions[1])}`);
    expect(code).toBe(versions[ran - 1]);
    expect(said).toContain(`Your message has 2 code blocks. I ran only block ${ran}.`);
  });

  it('are accounted for in the form too', () => {
    const { selection } = readForm(
      { problem: 'lab2', code: `${fenced(version('+'))}\n${fenced(version('-'))}` },
      PROBLEMS,
    );
    expect(plainText(whatWasRun(selection))).toContain('only block 2');
  });
});

it('says when code outside a block, or beside a file, is not run', () => {
  expect(read(`lab2\nimport math\n${fenced(SCRIPT)}`).said).toContain('`import math`');
  expect(read(`lab2\n${SCRIPT}\n${fenced('42')}`).said).toContain('left the blocks out');
  const file = { name: 'a.py', bytes: Buffer.from(SCRIPT) };
  expect(read('lab2 please', file).said).toBe('');
  expect(read(`lab2 ${fenced(ASK)}`, file).said).toBe('I ran only `a.py`, and left out the code that you pasted.');
});

it('never leaves out a line that could be code without a word', () => {
  const code = [
    'x = 1',
    'f(x)',
    'def f(x):',
    '    pass',
    'x + 1',
    'print x',
    '}',
    'int n;',
    '# note',
    'import os',
    '-x',
  ];
  const part = fc.tuple(fc.boolean(), fc.subarray(code, { minLength: 1, maxLength: 3 }));
  const isPlain = (line: string) => /^(x =|f\(|def|int|import|\})/.test(line);
  fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 4 }), (parts) => {
      const texts = parts.map(([isFenced, lines]) => (isFenced ? fenced(lines.join('\n')) : lines.join('\n')));
      const { code: ran, said } = read(`lab2\n${texts.join('\nand then my next bit\n')}`);
      const hasFence = parts.some(([isFenced]) => isFenced);
      const sent = parts.flatMap(([isFenced, lines]) => (isFenced || !hasFence ? lines : lines.filter(isPlain)));
      if (ran !== null && said === '') expect(ran.split('\n')).toEqual(expect.arrayContaining(sent));
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('a name that is also an ordinary word', () => {
  function named(words: string, code = fenced(SCRIPT), file?) {
    const { naming } = readMessage(`${words}\n${code}`, PROBLEMS, file && [file]);
    return `${naming.problem?.id ?? naming.kind}${naming.doubt ? '?' : ''}`;
  }

  it.each([
    ['still not working', 'working?'],
    ['working on it', 'working?'],
    ['now working', 'working?'],
    ['this is working', 'working?'],
    ['Working?', 'working?'],
    ['the sum is off by one', 'sum?'],
    ['help with sum overflow', 'sum?'],
    ['Hello!', 'hello?'],
    ['hello\ncan you look again', 'hello?'],
    ['it prints hello', 'hello?'],
    ['it fails with leap years', 'q9?'],
    ['hello, the sum is wrong', 'ambiguous?'],
    ['working', 'working'],
    ['hello', 'hello'],
    ['sum: why is it wrong', 'sum'],
    ['now sum', 'sum'],
    ['I’m stuck on working, any idea', 'working'],
    ['moving on to sum', 'sum'],
    ['this is for hello', 'hello'],
    ['my sum program fails', 'sum'],
    ['what about `sum`', 'sum'],
    ['need help with leap years', 'q9'],
    ['hello, lab2 is not working', 'lab2'],
  ])('in %j is %s', (words, expected) => {
    expect(named(words)).toBe(expected);
  });

  it("is in doubt within a file's name, and as a script's helper", () => {
    const file = (name: string) => ({ name, bytes: Buffer.from(SCRIPT) });
    expect([named('', '', file('working.py')), named('', '', file('not_working.py'))]).toEqual(['working', 'working?']);
    const helper = 'def is_even(n):\n    return n % 2 == 0';
    expect([named('', helper), named('', `${helper}\nprint(is_even(int(input())))`)]).toEqual(['q10', 'q10?']);
  });

  it("is not taken from a fence's language", () => {
    expect(named('', `${F}c\nint main() {}\n${F}`)).toBe('unnamed');
  });
});
