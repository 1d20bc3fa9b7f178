import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { essence } from '../../program/syntax/lexemes.js';
import { tidyCode } from './straighten.js';

const LOOP = ['def f(xs):', ...Array.from({ length: 9 }, (_, i) => `    x${i} = 0`), '', '    return xs'];
const numbered = (margin: (number: string) => string) => LOOP.map((line, i) => margin(`${i + 1}`) + line).join('\n');
const PY = LOOP.join('\n');

describe('tidying', () => {
  it.each<[string, Language, string, string, RegExp]>([
    ['curly quotes', 'c', 'puts(n ? “it’s” : “no”); c = ‘”’;', `puts(n ? "it’s" : "no"); c = '"';`, /curly/],
    ['curly long strings', 'python', '“””One\ntwo”””\nx = a // “b”', '"""One\ntwo"""\nx = a // "b"', /curly/],
    ['an apostrophe in a curly string', 'python', 'y = ‘it’s’ − 1', "y = 'it’s' - 1", /curly/],
    ['escaped curly quotes', 'java', 's = “a \\”b\\””;', 's = "a \\"b\\"";', /curly/],
    ['only the closing quote curly', 'c', 'printf("%d”, x);', 'printf("%d", x);', /curly/],
    ['the quotes of other keyboards', 'python', 'x = „a“ + «b» + ´c´', `x = "a" + "b" + 'c'`, /curly/],
    ['dashes and signs', 'c', 'i—; j–; k = a – b × 2 ≥ p→n;', 'i--; j--; k = a - b * 2 >= p->n;', /special/],
    ['full-width punctuation', 'python', 'if f（a，１０）：g【0】。x', 'if f(a,10):g[0].x', /special/],
    ['invisible marks', 'python', 'if x:\n\u00a0\u00a0y\u200b = \u202a1\ufe0f', 'if x:\n  y = 1', /invisible/],
    [
      'capitals',
      'python',
      'Def f(x):\n  If x:\n    Print(x)\n  Return x',
      'def f(x):\n  if x:\n    print(x)\n  return x',
      /capital/,
    ],
    [
      'capitals',
      'c',
      '#Include <a.h>\nInt main() {\nPuts("a");\n}',
      '#include <a.h>\nint main() {\nputs("a");\n}',
      /capital/,
    ],
    ['capitals', 'java', 'Public int f() {\nLong x = 1L;\n}', 'public int f() {\nLong x = 1L;\n}', /capital/],
    ['indentation throughout', 'python', '  if x:\n\n      y()\n# z', 'if x:\n\n    y()\n# z', /left/],
    ['indentation, but for a string', 'python', '  x = """\na"""\n  y = 1', 'x = """\na"""\ny = 1', /left/],
    ['a trimmed first line', 'python', 'x = 1\n    if x:\n        y()', 'x = 1\nif x:\n    y()', /left/],
    ['a trimmed definition', 'python', 'def f():\n    return 1\n  f()', 'def f():\n  return 1\nf()', /left/],
    [
      'a long string as well',
      'python',
      'if x:\n\u00a0"""a\u00a0b\n\u00a0"""',
      'if x:\n """a\u00a0b\n """',
      /invisible/,
    ],
    ['no plain space at all', 'c', 'return\u00a0"a\u00a0b";', 'return "a b";', /invisible/],
    ['entities', 'c', 'f(&quot;&amp;lt;&quot;, &amp;a, b &lt; c);', 'f("&lt;", &a, b < c);', /web page/],
    ['backslashes', 'python', 'my\\_x = 2 \\* "\\*"', 'my_x = 2 * "\\*"', /backslashes/],
    ['numbers but on blank lines', 'python', '1 if x:\n\n2     y()', 'if x:\n\n    y()', /numbers/],
    ['numbers and an odd indent', 'python', ' 9 if x:\n10    y()\n11    z()', 'if x:\n   y()\n   z()', /numbers/],
    ['quoted lines', 'python', '> if x:\n>\n>     y()', 'if x:\n\n    y()', /quot/],
    ['plain numbers', 'python', numbered((n) => `${n} `), PY, /numbers/],
    ['numbers padded on the left', 'python', numbered((n) => `${n.padStart(4)} | `), PY, /numbers/],
    ['numbers padded on the right', 'python', numbered((n) => n.padEnd(4)), PY, /numbers/],
    ['numbers and tabs', 'python', numbered((n) => `${n}\t`), PY, /numbers/],
    ['numbers on lines of their own', 'python', numbered((n) => `${n}\n`), PY, /numbers/],
    ['numbers all at the top', 'c', '1\n2\n3\nint main() {\nf();\n}', 'int main() {\nf();\n}', /numbers/],
    [
      'a console',
      'python',
      '>>> def f(x):\n...     return x\n...\n>>> f(1)\n1',
      'def f(x):\n    return x\n',
      /console/,
    ],
    ['IDLE', 'python', '>>> def f(x):\n\treturn x\n>>> print(f(1))\n1', 'def f(x):\n\treturn x', /console/],
    ['IPython', 'python', 'In [1]: if a:\n   ...:     b\nOut[1]: 2', 'if a:\n    b', /console/],
    ['JShell', 'java', 'jshell> int f() {\n   ...> }\n|  created method f()', 'int f() {\n}', /console/],
    ['a quotation to the end', 'c', '>>> int main() {\n}', 'int main() {\n}', /prompts/],
  ])('mends %s in %s, and says so', (_name, language, pasted, code, note) => {
    expect(tidyCode(pasted, language)).toEqual({ code, notes: [expect.stringMatching(note)] });
  });

  it('has a note for each kind of change', () => {
    const { code, notes } = tidyCode('>   Print(“a”)\u200b', 'python');
    expect([code, new Set(notes).size]).toEqual(['print("a")', 5]);
  });

  it.each<[Language, string]>([
    ['python', 'say = "a “b”\u00a0— c"  # it’s “fine”'],
    ['python', '"""She said “hi”"""\nx = "“”" + \'‘’\''],
    ['python', 'x = "a\\\n“b”"'],
    ['python', 'def Print(x): pass\nPrint(1)\nIf = 2\nReturn: int = 3\nWhile -= 1'],
    ['python', 'def f():\n        return 1'],
    ['python', 'x = [\n    1,\n]\ny = 1 + \\\n    2'],
    ['python', 'def f():\n    """\n>>> f()\n1\n"""'],
    ['python', '1 + 2\n2 + 3'],
    ['python', 'نمی\u200cدانم = ａ＿ｂ = 1'],
    ['python', 'x = "&lt;b&gt;"'],
    ['c', 'int amp, *p = &amp;'],
    ['c', '    int main() {\n    }'],
    ['c', 'typedef int Int;\nInt x;\nvoid f() {\nBreak: goto Break;\n}'],
    ['cpp', 'auto s = R"x(\n“a” — b\n)x";\nint n = 1\'000; char* t = "’";'],
    ['java', 'String s = """\n  \\""" “a”\n  """;\nDouble x = 1.0;\nchar c = \'’\';'],
  ])('leaves valid %s as it is: %j', (language, code) => {
    expect(tidyCode(code, language)).toEqual({ code, notes: [] });
  });

  it("leaves a student's own slip of indentation for the hint", () => {
    for (const code of ['def f():\n        x = 1\n    return x', '  x()\ny()']) {
      expect(tidyCode(code, 'python').code).toBe(code);
    }
  });

  it('leaves whatever a string or a comment holds', () => {
    const odd = fc.constantFrom(...'“”‘’—…（\u00a0\u200b#/* a', 'Return x', '>>> ', '1 ');
    fc.assert(
      fc.property(fc.string({ unit: odd }), fc.constantFrom(...LANGUAGES), (text, language) => {
        const code = `x = "${text}"; ${language === 'python' ? '#' : '//'} ${text}\ny = 1;`;
        expect(tidyCode(code, language)).toEqual({ code, notes: [] });
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

it("counts no comment or spacing as an edit, but does count Python's indentation", () => {
  expect(essence('int x=1; // one\n', 'c')).toBe(essence('/* 1 */ int x =\n 1;', 'c'));
  expect(essence('if a:\n  b()  # c\n\n  d()', 'python')).toBe(essence('if a :\n  b()\n  d()\n', 'python'));
  expect(essence('if a:\n  b()\n  d()', 'python')).not.toBe(essence('if a:\n  b()\nd()', 'python'));
  expect(essence('s = "a b"', 'python')).not.toBe(essence('s = "a  b"', 'python'));
});
