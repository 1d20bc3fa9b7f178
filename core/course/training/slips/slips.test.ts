import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { LANGUAGES, type Language } from '../../../../sandboxes/sandbox.js';
import { seededRandom } from '../../../common/random.js';
import { allCauses } from '../../../diagnosis/explaining/catalogue.js';
import { sides } from '../../../diagnosis/explaining/testing/steps.js';
import { essence } from '../../../program/syntax/lexemes.js';
import { loadLanguage, parse } from '../../../program/syntax/program.js';
import { AWKWARD } from '../../../program/syntax/testing/programs.js';
import { parsesCleanly } from '../../../program/syntax/tree.js';
import { plantSlips, SLIPS } from './index.js';

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

const PROBLEMS = join(import.meta.dirname, '../../../../examples/course/problems');

function correctPrograms(): [Language, string][] {
  const files = readdirSync(PROBLEMS, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /solution\.\w+$/.test(file),
  );
  const languageOf = (file: string) => extname(file).slice(1).replace(/^py$/, 'python') as Language;
  return [
    ...files.sort().map((file): [Language, string] => [languageOf(file), readFileSync(join(PROBLEMS, file), 'utf8')]),
    ...LANGUAGES.map((language): [Language, string] => [language, AWKWARD[language]]),
  ];
}

const everySlip = (language: Language, source: string) =>
  plantSlips(parse(language, source), seededRandom(1), Infinity);

describe('plantSlips', () => {
  it('names only causes of the catalogue', () => {
    expect(SLIPS.map(([cause]) => cause).filter((cause) => !Object.hasOwn(allCauses(), cause))).toEqual([]);
  });

  it('gives distinct programs that parse, and the same ones for the same seed', () => {
    const property = fc.property(fc.constantFrom(...correctPrograms()), fc.nat(), ([language, source], seed) => {
      const program = parse(language, source);
      const planted = plantSlips(program, seededRandom(seed), 8);
      const codes = planted.map(({ code }) => code);
      expect(new Set([source, ...codes].map((code) => essence(code, language))).size).toBe(9);
      expect(codes.filter((code) => !parsesCleanly(program.grammar, code))).toEqual([]);
      expect(plantSlips(program, seededRandom(seed), 8)).toEqual(planted);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('gives fewer where a program has few places', () => {
    expect(everySlip('java', 'boolean f() { return true; }')).toEqual([
      { cause: 'wrong-verdict', code: 'boolean f() { return false; }' },
    ]);
  });

  it('does not let a kind with many places swamp the others', () => {
    const program = parse('python', `def f(a, b, c):\n  if a and b:\n    return [${'a, b, c, '.repeat(40)}]\n`);
    const random = seededRandom(1);
    const causes = Array.from({ length: 60 }, () => plantSlips(program, random, 1)[0]?.cause);
    expect(causes.filter((cause) => cause === 'wrong-variable').length).toBeLessThan(20);
  });

  it('leaves no Java method without its result, and no local without a value', () => {
    const causes = (body: string) => everySlip('java', `int f(int n) { ${body} }`).map(({ cause }) => cause);
    expect(causes('int k = 0; if (n > 0) k = 1; else k = 2; return k;')).toContain('missing-else');
    expect(causes('int k; if (n > 0) k = 1; else k = 2; return k;')).not.toContain('missing-else');
    expect(causes('if (n > 0) return 1; else return 2;')).not.toContain('missing-else');
  });

  // `«wrong→right»` marks the slip.
  it.each<[string, Language, string]>([
    ['loop-runs-on', 'c', 'void f(int n) { for (int i=0;i<n«→-1»;i++) g(i); }'],
    ['equal-left-out', 'c', 'int f(int n) { return n«>→>=» 3; }'],
    ['condition-too-narrow', 'java', 'boolean f(int a, int b) { return b > 0 && «a < 1→(a < 1 || a > 9)»; }'],
    ['string-identity', 'java', 'boolean f(String s) { return «s != "no"→!s.equals("no")»; }'],
    ['precedence', 'python', 'print(«a + b→(a + b)» / 2)\n'],
    ['fraction-dropped', 'cpp', 'double f(int a, int b) { return «→(double) »a / b; }'],
    ['unset-variable', 'c', 'int f(int n) { int i, sum«→ = 0»; while (n--) sum += n; return sum; }'],
    ['missing-case', 'python', 'def f(xs):\n«→  if not xs:\n    return 0\n»  return xs[0]\n'],
    [
      'return-in-loop',
      'python',
      'def f(xs):\n  for x in xs:\n    if x:\n      return True\n«    else:\n    →»  return False\n',
    ],
    ['inside-loop', 'python', 'for x in xs:\n  k += x\n«  →»print(k)\n'],
    ['never-reset', 'python', '«k = 0\n→»for x in xs:\n«→  k = 0\n»  k += x\n'],
    [
      'separate-ifs',
      'c',
      'void f(int n) {\n  if (n > 9) {\n    n = 9;\n  }«\n → else» if (n > 1) {\n    n = 1;\n  }\n}',
    ],
    ['wrong-order', 'python', 'if «n > 1:\n  k = 1→n > 9:\n  k = 9»\nelif «n > 9:\n  k = 9→n > 1:\n  k = 1»\n'],
    ['stray-separator', 'c', 'void f(int n) {\n  while (n--) {\n    g(n);\n    «→if (n) »printf(" ");\n  }\n}'],
    ['missing-line-end', 'cpp', 'void f(int n) { cout << n«→ << endl»; }'],
  ])('plants %s in %s', (cause, language, marked) => {
    const [code, right] = sides(marked);
    expect(everySlip(language, right)).toContainEqual({ cause, code });
  });
});
