import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_CODE_BYTES } from '../../problem/file.js';
import type { Listing } from '../../problem/listing.js';
import { readForm, readMessage } from './message.js';
import { tidyCode } from './straighten.js';

const listing = (id: string, aliases: string[] = [], functions: string[] = []): Listing => ({
  id,
  aliases,
  functions,
  title: id,
  language: 'python',
});
const PROBLEMS = [listing('largest', ['p7']), listing('week1-sum'), listing('isOdd', [], ['isOdd']), listing('3')];

const PY = 'def biggest(xs):\n    """The `top` one."""\n\n    return max(xs)';
const C = '#include <stdio.h>\nint main(void) {\n    puts("hi");\n}';
const JAVA = 'public boolean isOdd(int n) {\n    return n % 2 == 1;\n}';
const TRACEBACK = 'Traceback (most recent call last):\n  File "x.py", line 2\n    y = biggest([])\nValueError: empty';
const GCC = "a.c: In function 'main':\na.c:3:9: error: expected ';'\n    3 |     f(x);\n      |     ~~~~^";
const JAVAC = 'Main.java:2: error: cannot find symbol\n    return y;\n           ^\n  symbol: variable y\n1 error';
const SHELL = 'ana@lab:~$ ./a.out\nn = 3\nana@lab:~$';
const HELPER = 'def first(xs):\n    return xs[0]';
const F = '```';

const fenced = (code: string) => `${F}\n${code}\n${F}`;
const eachLine = (code: string, change: (line: string, i: number) => string) => code.split('\n').map(change).join('\n');

function read(message: string) {
  const { naming, code } = readMessage(message, PROBLEMS);
  return [naming.kind === 'named' ? naming.problem.id : naming.kind, code];
}

describe('a message', () => {
  it.each([
    ['a tagged fence', `largest\n${F}python\n${PY}\n${F}`, 'largest', PY],
    ['a tag with a space after it', `largest\n${F}py \n${PY}${F}`, 'largest', PY],
    ['a tag on the line of the code', `largest ${F}python ${PY}${F}`, 'largest', PY],
    ['code on the line of the fence', `isOdd ${F}${JAVA}${F}`, 'isOdd', JAVA],
    ['a fence that touches the id', `week1-sum${F}c\n${C}\n${F}`, 'week1-sum', C],
    ['four backticks', `largest\n${F}\`\n${PY}\n${F}\``, 'largest', PY],
    ['a fence left open', `largest\n${F}\n${PY}`, 'largest', PY],
    ['a fence closed short', `largest\n${F}\n${PY}\n\`\``, 'largest', PY],
    ['a fence inside a string', `largest\n${F}\nprint("${F}")\n${F}`, 'largest', `print("${F}")`],
    ['tildes', `week1-sum\n~~~c\n${C}\n~~~`, 'week1-sum', C],
    ['quotes for a fence', `week1-sum\n'''\n${C}\n'''`, 'week1-sum', C],
    ['single backticks', `\`isOdd\` \`${JAVA}\``, 'isOdd', JAVA],
    ['the id inside the fence', `${F}\nlargest\n${PY}\n${F}`, 'largest', PY],
    ['no fence', `largest\n${PY}`, 'largest', PY],
    ['no fence, on one line with the id', `p7: ${PY}`, 'largest', PY],
    ['no fence, amid prose', `hello!\nweek1-sum\n\n${C}\n\nwhy is it wrong (again)?`, 'week1-sum', C],
    ['no fence, with a traceback', `largest\n${PY}\nI get\n${TRACEBACK}`, 'largest', PY],
    ['no fence, with a comment first', `largest\n# mine\n${PY}`, 'largest', `# mine\n${PY}`],
    ['no fence, with a docstring first', `largest\n"""\nMine\n"""\n${PY}`, 'largest', `"""\nMine\n"""\n${PY}`],
    ['no fence, with a broken last line', 'largest\nx = 1\nprint x', 'largest', 'x = 1\nprint x'],
    ['the id later, in another case', `so stuck\n${F}\n${C}\n${F}\nit's Week1 / Sum, any idea?`, 'week1-sum', C],
    ['a mention first', `<@123> P7\n${F}\n${PY}\n${F}`, 'largest', PY],
    ['a traceback in the first block', `largest\n${F}\n${TRACEBACK}\n${F}\n${F}\n${PY}\n${F}`, 'largest', PY],
    ['Windows line ends', `largest\n${F}\n${PY}\n${F}`.replaceAll('\n', '\r\n'), 'largest', PY],
    ['blank lines at the top, which count', `largest\n${F}\n\n${PY}\n${F}`, 'largest', `\n${PY}`],
    ['only a function to go by', `${F}\n${JAVA}\n${F}`, 'isOdd', JAVA],
    ['an id that is just a word', `it fails on the largest input\n${F}\n${JAVA}\n${F}`, 'isOdd', JAVA],
    ['a number that is an id', `problem 3 please\n${F}\n${PY}\n${F}`, '3', PY],
    ['a number that is not', `test 3 still fails\n${F}\n${PY}\n${F}`, 'unnamed', PY],
    ['a follow-up', `fixed!\n${F}\n${PY}\n${F}`, 'unnamed', PY],
    ['an id alone', ' Week1_Sum. ', 'week1-sum', null],
    ['an empty fence', `largest\n${F}\n\n${F}`, 'largest', null],
    ['an unknown id', `fizzbuzz\n${F}\n${JAVA}\n${F}`, 'unknown', JAVA],
    ['a slip in a sentence', `help with week1-sun please\n${F}\n${C}\n${F}`, 'unknown', C],
    ['only the closing fence', `largest\n${PY}\n${F}\nwhy?`, 'largest', PY],
    ['words after a fence left open', `${F}py\n${PY}\n\nthis is for p7`, 'largest', PY],
    ['the tag under the fence', `largest\n${F}\npython\n${PY}\n${F}`, 'largest', PY],
    ['a spoiler', `largest ||${PY}||`, 'largest', PY],
    ['a spoiler around an or', 'p7 ||if (a || b) f();||', 'largest', 'if (a || b) f();'],
    ['a spoiler on each line', `week1-sum\n${eachLine(C, (line) => `||${line}||`)}`, 'week1-sum', C],
    ['prose that looks like code', `p7\nfor some reason it fails:\n${PY}\nbiggest([1]) gives 0`, 'largest', PY],
    ['the compiler first', `week1-sum\n${GCC}\n\n${C}`, 'week1-sum', C],
    ['the compiler in the same block', fenced(`${JAVAC}\n${JAVA}\n${JAVAC}`), 'isOdd', JAVA],
    ['only the error fenced', `p7\n${PY}\n${fenced(TRACEBACK)}`, 'largest', PY],
    ['only an error', `p7\n${fenced(TRACEBACK)}`, 'largest', null],
    ['a shell around it', `week1-sum\n$ cat a.c\n${C}\n${SHELL}`, 'week1-sum', C],
    ['a trial in a console', `p7\n${fenced(`${PY}\n>>> biggest([1])\n1`)}`, 'largest', PY],
    ['its output under a heading', `week1-sum\n${fenced(`${C}\nOutput:\nhi`)}`, 'week1-sum', C],
    ['a block for each function', `p7\n${fenced(HELPER)}\nand\n${fenced(PY)}`, 'largest', `${HELPER}\n${PY}`],
    ['words between functions', `p7\n${HELPER}\nthen comes\n${PY}`, 'largest', `${HELPER}\n${PY}`],
    ['a cut in mid-function', `week1-sum\n${fenced(C.replace('\n}', `\n${F}\n${F}\n}`))}`, 'week1-sum', C],
    ['an excerpt', `week1-sum\n${fenced(C)}\nis it\n${fenced('    puts("hi");')}`, 'week1-sum', C],
    ['an older version', `${fenced(JAVA.replace('1', '0'))}\nnow\n${fenced(JAVA)}`, 'isOdd', JAVA],
    ['words on the first line of the code', `can anyone help with p7? ${PY}`, 'largest', PY],
    ['words on the first and last', `week1-sum here: ${C} why is this wrong`, 'week1-sum', C],
    ['words inside the fence', `p7\n${fenced(`my code:\n${PY}\nwhy does it fail`)}`, 'largest', PY],
    ['an indented question', `p7\n${PY}\n    why is that?`, 'largest', PY],
    ['a remark after the id', `p7 (python)\n${PY}`, 'largest', PY],
    ['escaped backticks', `p7\n${fenced(PY).replaceAll(F, '\\`\\`\\`')}`, 'largest', PY],
    ['quotes that a fence closes', `p7\n'''python\n${PY}\n${F}`, 'largest', PY],
    ['the id after the tag', `${F}python p7\n${PY}\n${F}`, 'largest', PY],
    ['a title after the tag', `p7\n${F}python title="a.py"\n${PY}\n${F}`, 'largest', PY],
    ['more test calls than program', `p7\n${fenced(HELPER)}\nI ran\n${fenced('f(1)\nf(2)\nf(3)')}`, 'largest', HELPER],
    [
      'a script after its function',
      `p7\n${HELPER}\nand then I do\nfirst(input())`,
      'largest',
      `${HELPER}\nfirst(input())`,
    ],
    ['a first line that is like an id', fenced('p = 7\nf(p)'), 'unnamed', 'p = 7\nf(p)'],
    ['two ids', `p7 or week1-sum\n${F}\n${C}\n${F}`, 'ambiguous', C],
  ])('is read with %s', (_name, message, problem, code) => {
    expect(read(message)).toEqual([problem, code]);
  });

  it.each([
    'def f():\n    """\nTraceback (most recent call last):\n>>> f()\nnot code at all\n    """',
    '"""\nTitle\n~~~~~\n"""\nx = 1\ny = "~~~~~"',
    "'''\nx = 0\n'''\nx = 1\n'''\nx = 2\n'''",
    `/* Call it so:\n * ${F}\n * f();\n * ${F} */\nvoid f() {}`,
    'int\nmain()\n{\nonError: return a\n|| b || c;\nOutput:\nf();\n}',
    'Node *find(Node *list)\n{\n}\n// the end',
    'xs = [\n1,\n2]',
    'from math import sqrt\nx = 1',
    'async def f():\n    pass',
    'final public class A {\n}',
    'r"""Mine"""\nx = 1',
    'if x: print(1)\nelse: print(2)',
    '(a, b) = 1, 2\nd[a + 1] >>= 2',
    'é = 1 + \\\n2',
    '@memo\ndef f():\n    pass',
    'n = 1\nprnt n\nwhile n less than 3:\n    n += 1',
    'std::vector<int> f(const Row& a)\n{\n  return a;\n} // why is this wrong',
    'Map<String, Integer> f(int a) throws Exception\n{\n}',
  ])('keeps all of %j, fenced or bare', (code) => {
    for (const message of [code, fenced(code)]) expect(read(`p7\n${message}`)).toEqual(['largest', code]);
  });

  it('gives back the program from any mixture of margins, marks, words and output', () => {
    const program = fc.constantFrom(['python', PY, TRACEBACK], ['c', C, GCC], ['c', C, SHELL], ['java', JAVA, JAVAC]);
    const margin = fc.constantFrom<(i: number) => string>(
      () => '',
      () => '> ',
      (i) => `${i + 8} `,
      (i) => `  ${i + 1} | `,
    );
    const mark = fc.constantFrom('', F, '~~~', '||', '´´´');
    const words = fc.constantFrom('', 'hello', 'f(2) gives 3, why?', 'if you have time please look', 'x = 2 fails too');
    fc.assert(
      fc.property(program, margin, mark, words, words, fc.nat(2), ([language, code, error], margin, mark, a, b, at) => {
        const block = [mark, eachLine(code, (line, i) => margin(i) + line), mark].filter(Boolean);
        const message = ['p7', a, at === 0 ? `${error}\nmy code` : '', ...block, b, at === 1 ? error : ''].join('\n');
        const [problem, found] = read(message);
        expect([problem, tidyCode(found ?? '', language).code]).toEqual(['largest', code]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('gives back fenced code unchanged', () => {
    const line = fc.string().filter((text) => !text.includes('``'));
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        const code = ['x = 1', ...lines, 'y = 2'].join('\n');
        expect(read(`largest\n${F}\n${code}\n${F}`)).toEqual(['largest', code]);
      }),
      { seed: 1 },
    );
  });

  it('never yields code that was not in it', () => {
    const piece = fc.constantFrom(F, '`', '\n', ' ', "'''", 'largest', 'py', 'x = 1', '~~~', '#', '"', 'why?', '{');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
        const { code } = readMessage(pieces.join(''), PROBLEMS);
        for (const line of code?.split('\n') ?? []) expect(pieces.join('')).toContain(line);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('a problem', () => {
  const problems = [
    ...['lab02-ex03', 'hw1.2', 'hw12', 'set-1', 'set01', 'isOdd', 'largest'].map((id) => listing(id)),
    { ...listing('q9'), title: 'Leap years' },
  ];
  const shown = ({ naming }) => naming.problem?.id ?? naming.kind;

  it.each([
    ['Lab 2 ex 3', 'lab02-ex03'],
    ['lab02ex03', 'lab02-ex03'],
    ['LAB2.EX3.c', 'lab02-ex03'],
    ['HW 1.2', 'hw1.2'],
    ['hw 12', 'hw12'],
    ['is_odd', 'isOdd'],
    ['leap years', 'q9'],
    ['set01', 'set01'],
    ['set1', 'ambiguous'],
    ['lab2-ex30', 'unknown'],
  ])('typed as %j is %s, in a message and in a form', (typed, expected) => {
    expect(shown(readMessage(`${typed}\n${fenced(PY)}`, problems))).toBe(expected);
    expect(shown(readForm({ problem: typed, code: PY }, problems))).toBe(expected);
  });

  it.each([
    ['stuck on lab 2 ex 3 again', 'lab02-ex03'],
    ['see https://school.example/problems/hw12', 'hw12'],
    ['**largest.py** is wrong', 'largest'],
    ['isOdd怎么错了', 'isOdd'],
    ['need help with leap years', 'q9'],
    ['it forgets leap years', 'unnamed'],
    ['the answer is odd', 'unnamed'],
    ['heyyy', 'unnamed'],
    ['try2', 'unnamed'],
    ['this is ex03 of the lab', 'unknown'],
    ['help with lagrest', 'unknown'],
  ])('in the words %j is %s', (words, expected) => {
    expect(shown(readMessage(`${words}\n${fenced(PY)}`, problems))).toBe(expected);
  });
});

describe('a file beside a message', () => {
  function attach(message: string, name: string, text: string) {
    const { naming, code, unreadable } = readMessage(message, PROBLEMS, [{ name, bytes: Buffer.from(text) }]);
    return [naming.kind === 'named' ? naming.problem.id : naming.kind, unreadable ?? code];
  }

  it.each([
    ['', 'message.txt', `hi\r\np7\r\n${fenced(PY)}\r\nwhy?`, 'largest', PY],
    ['p7', 'Message (2).txt', PY, 'largest', PY],
    ['p7', 'message.txt', '\0', 'largest', 'binary'],
    ['', 'message.txt', 'x = 1\n'.repeat(12_000), 'unnamed', 'oversized'],
    [`p7, is it ${fenced('x = 1')}`, 'week1-sum.c', `\n${C}\nhello`, 'largest', `\n${C}\nhello`],
    ['', 'Week1_Sum (1).c', C, 'week1-sum', C],
    ['any idea?', 'ana-week1_sum.final.c.txt', C, 'week1-sum', C],
    ['', 'largest.java', JAVA, 'isOdd', JAVA],
    ['', 'try 3.c', C, 'unnamed', C],
    ['', 'p7.py', ' ', 'largest', 'empty'],
  ])('is read with the message %j and the name %s', (message, name, text, problem, code) => {
    expect(attach(message, name, text)).toEqual([problem, code]);
  });
});

describe('a form', () => {
  const upload = (file: Uint8Array) =>
    readForm({ problem: 'P7', code: 'ignored' }, PROBLEMS, [{ name: '', bytes: file }]);

  it('takes a file saved on Windows', () => {
    expect(upload(Buffer.from(`\uFEFF${PY.replaceAll('\n', '\r\n')}`)).code).toBe(PY);
  });

  it('says why a file is not code', () => {
    const files = [
      Buffer.alloc(MAX_CODE_BYTES + 1, 'x'),
      Buffer.from('\x7fELF\0'),
      Buffer.of(0xff),
      Buffer.from(' \n'),
    ];
    expect(files.map((file) => upload(file).unreadable)).toEqual(['oversized', 'binary', 'binary', 'empty']);
  });

  it('takes typed code with or without a fence', () => {
    for (const code of [PY, `${F}py\n${PY}\n${F}`]) expect(readForm({ problem: 'p7', code }, PROBLEMS).code).toBe(PY);
  });
});
