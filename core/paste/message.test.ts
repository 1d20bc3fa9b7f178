import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Listing } from '../course/listing.js';
import { MAX_CODE_BYTES } from './file.js';
import { asksForMore, readForm, readMessage } from './message.js';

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
const F = '```';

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
    ['two ids', `p7 or week1-sum\n${F}\n${C}\n${F}`, 'ambiguous', C],
  ])('is read with %s', (_name, message, problem, code) => {
    expect(read(message)).toEqual([problem, code]);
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
        expect(pieces.join('')).toContain(readMessage(pieces.join(''), PROBLEMS).code ?? '');
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('asks for more only when that is all it says', () => {
    expect(['more', ' More help, please! ', 'one more thing'].map(asksForMore)).toEqual([true, true, false]);
  });
});

describe('a form', () => {
  const upload = (file: Uint8Array) => readForm({ problem: 'P7', code: 'ignored', file }, PROBLEMS);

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
