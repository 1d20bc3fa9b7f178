import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Diagnostic, Sandbox } from '../../../sandboxes/sandbox.js';
import { grade } from '../../problem/grading/grade.js';
import type { Problem } from '../../problem/problem.js';
import { problemOf } from '../../testing/problems.js';
import { explainDiagnostic } from './explain.js';
import { mendCompileErrors } from './mend.js';

/** Replacements that break the correct program, the line to blame, and words that the explanation must have. */
type Case = [name: string, breaks: [string, string][], line: number, says: string, mended?: [string, string][]];

function edited(code: string, edits: [string, string][]): string {
  return edits.reduce((text, [from, to]) => {
    expect(text).toContain(from);
    return text.replace(from, to);
  }, code);
}

function mends(problem: Problem, correct: string, cases: Case[]): void {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await openSandbox(problem.language);
  });
  afterAll(() => sandbox.close());

  async function diagnosticsOf(code: string): Promise<Diagnostic[]> {
    const result = await grade(sandbox, problem, code);
    if (result.mask !== null) throw new Error('The broken program compiles.');
    return result.diagnostics;
  }

  it.each(cases)('explains and mends %s', async (_, breaks, line, says, mended = []) => {
    const code = edited(correct, breaks);
    const diagnostics = await diagnosticsOf(code);
    const result = await mendCompileErrors(sandbox, problem, code, diagnostics, Infinity);
    expect(result?.code, JSON.stringify(diagnostics)).toBe(edited(correct, mended));
    expect(result?.grade.mask).toMatch(/^1+$/);
    const explained = explainDiagnostic(problem.language, diagnostics[0] as Diagnostic, code);
    expect(explained, JSON.stringify(diagnostics)).toEqual({ line, explanation: expect.stringContaining(says) });
  });

  it.each([
    ['a wide space', /$/m, '\u3000', '3000'],
    ['a character of no width', /\(/, '(\u2060 \u200b', '2060', '( '],
    ['a full-width bracket', /\(/, '（', 'FF08', '('],
  ])('names and mends %s', async (_, place, odd, point, plain = '') => {
    const code = correct.replace(place, odd);
    const diagnostics = await diagnosticsOf(code);
    const result = await mendCompileErrors(sandbox, problem, code, diagnostics, Infinity);
    expect(result?.code).toBe(correct.replace(place, plain));
    expect(explainDiagnostic(problem.language, diagnostics[0] as Diagnostic, code).explanation).toContain(`U+${point}`);
  });

  it('gives up on prose, and past the deadline', async () => {
    const prose = 'I do not know how to start this one, sorry :(';
    const diagnostics = await diagnosticsOf(prose);
    expect(await mendCompileErrors(sandbox, problem, prose, diagnostics, Infinity)).toBeNull();
    const code = edited(correct, cases[0]?.[1] ?? []);
    expect(await mendCompileErrors(sandbox, problem, code, await diagnosticsOf(code), 0)).toBeNull();
  });
}

describe('C with every warning an error', () => {
  const flags = ['-Wall', '-Wextra', '-Werror', '-ansi', '-pedantic'];
  const problem = problemOf(
    'c',
    'stdin',
    [
      ['3 1 -2 4', '5'],
      ['1 -1', '0'],
    ],
    { flags },
  );
  const correct = `#include <stdio.h>

int main(void) {
    int n, i, value, total = 0;
    scanf("%d", &n); /* how many */
    for (i = 0; i < n; i++) {
        scanf("%d", &value);
        if (value > 0)
            total += value;
    }
    printf("%d\\n", total);
    return 0;
}
`;
  const helper: [string, string] = ['int main', 'int same(int a, int b) {\n    return a;\n}\nint main'];
  // biome-ignore format: one case a line
  mends(problem, correct, [
    ['a semicolon before a comment', [['&n);', '&n)']], 5, 'semicolon'],
    ['a semicolon after a declaration', [['total = 0;', 'total = 0']], 4, 'semicolon'],
    ['a bracket', [['(value > 0)', '(value > 0']], 8, 'brackets'],
    ['an inner brace', [['    }\n', '']], 6, 'never closed'],
    ['an opening brace', [['i++) {', 'i++)']], 6, 'only one statement'],
    ['a quote', [['\\n", total', '\\n, total']], 11, 'quotation mark'],
    ['curly quotes', [['"%d", &n', '“%d”, &n']], 5, 'Curly'],
    ['three errors in a row', [['&n);', '&n)'], ['+= value;', '+= Value;'], ['return 0;', 'return 0']], 5, 'semicolon'],
    ['a header', [['#include <stdio.h>\n', '']], 4, '"scanf" is not known'],
    ['a header for Windows, with its calls', [['h>\n', 'h>\n#include <conio.h>\n'], ['    return 0', '    getch();\n    return 0']], 2, 'Windows'],
    ['a misspelt function', [['printf', 'pritnf']], 11, '"pritnf" is not known'],
    ['a misspelt name, sparing the variable that seems unused', [['", total', '", totl']], 11, '"totl" is not known'],
    ['a comma', [['"%d", &n', '"%d" &n']], 5, 'separate'],
    ['a missing address', [['&value', 'value']], 7, 'needs a value of type int *'],
    ['a missing return', [['    return 0;\n', '']], 12, 'without returning'],
    ['a line comment', [['/* how many */', '// how many']], 5, 'two slashes'],
    ['a missing declaration', [['n, i,', 'n,']], 6, '"i" is not known', [['n, i,', 'n,'], ['total = 0;', 'total = 0;\n    int i;']]],
    ['a declaration in a loop', [['n, i,', 'n,'], ['(i = 0', '(int i = 0']], 6, 'for loop', [['n, i,', 'n,'], ['total = 0;', 'total = 0;\n    int i;']]],
    ['a late declaration', [[', total = 0', ''], ['    for', '    int total = 0;\n    for']], 6, 'before its first statement', [[', total = 0;', ';\n    int total;'], ['    for', '    total = 0;\n    for']]],
    ['unused variables among others', [['int n, i,', 'int a, b = 1, n, i, c,'], ['    scanf', '    char s[9];\n    scanf']], 5, 'never used'],
    ['a variable that is only set', [['int n,', 'int c, n,'], ['    for', '    c = getchar();\n    c = 1;\n    for']], 4, 'never used', [['    for', '    getchar();\n    for']]],
    ['an unused function', [['int main', 'static int one(void) {\n    return 1;\n}\nint main']], 3, 'never used'],
    ['an unused parameter', [helper], 3, 'parameter "b"', [helper, ['    return a', '    (void) b;\n    return a']]],
    ['mixed operators', [['value > 0', 'value > 9 || value > 0 && n']], 8, 'brackets', [['value > 0', 'value > 9 || (value > 0 && n)']]],
    ['an assignment as a condition', [['value > 0)', 'value = -2) value = 0;\n        if (value > 0)']], 8, 'assigns', [['value > 0)', 'value == -2) value = 0;\n        if (value > 0)']]],
    ['an empty body', [['(value > 0)', '(value > 0);']], 8, 'controls nothing'],
    ['misleading indentation', [['+= value;', '+= value;\n            value = 0;']], 8, 'only one statement', [['> 0)', '> 0) {'], ['+= value;', '+= value;\n        }\n            value = 0;']]],
    ['idle code and formats', [['    return', '    total + 1;\n    printf("");\n    return'], ['total);', 'total, n);']], 11, 'more values'],
  ]);
});

describe('C++', () => {
  const problem = problemOf('cpp', 'stdin', [['cab', 'abc 3']]);
  const correct = `#include <iostream>
#include <algorithm>
using namespace std;
int main() {
    string word;
    cin >> word;
    sort(word.begin(), word.end());
    cout << word << " " << word.size() << endl;
}
`;
  // biome-ignore format: one case a line
  mends(problem, correct, [
    ['a semicolon', [['string word;', 'string word']], 5, 'semicolon'],
    ['statements with no main', [['int main() {\n', ''], ['}\n', ''], ['    string', 'string'], ['    cin', 'cin'], ['    sort', 'sort'], ['    cout', 'cout']], 5, 'outside any function', [['main()', 'main(void)']]],
    ['a namespace', [['using namespace std;\n', '']], 4, '"string" is not known'],
    ['a header', [['#include <algorithm>\n', '']], 6, '"sort" is not known'],
  ]);
});

describe('Java', () => {
  const problem = problemOf('java', 'call', [
    ['count("banana")', '3'],
    ['count("")', '0'],
  ]);
  const correct = `public int count(String text) {
    int total = 0;
    for (int i = 0; i < text.length(); i++) {
        if (text.charAt(i) == 'a') {
            total++;
        }
    }
    return total;
}
`;
  mends(problem, correct, [
    ['a semicolon', [['total++;', 'total++']], 5, 'semicolon'],
    ['an inner brace', [['        }\n', '']], 4, 'never closed'],
    ['an extra brace', [['total;\n}\n', 'total;\n}\n}\n']], 10, 'outside any function'],
    ['a method that the tests cannot reach', [['public', 'private']], 1, '"count" is private'],
    ['length without a call', [['length()', 'length']], 3, 'no field called "length"'],
    [
      'capitals',
      [
        ['charAt', 'charat'],
        ['String', 'string'],
      ],
      1,
      '"string" is not known',
    ],
    ['an assignment as a condition', [['==', '=']], 4, 'compare'],
    ['a string for a character', [["'a'", '"a"']], 4, 'types'],
    ['a missing type', [['int i', 'i']], 3, '"i" is not known'],
    ['an initial value', [['total = 0', 'total']], 5, 'before it has been given a value'],
    ['a missing return, by the best mask', [['    return total;\n', '']], 8, 'without returning'],
    ['an unreachable statement', [['return total;', 'return total;\n    total++;\n    return 0;']], 9, 'never run'],
  ]);

  it('says what the tests could not call', async () => {
    const sandbox = await openSandbox('java');
    onTestFinished(() => sandbox.close());
    async function explained(code: string, tested = problem) {
      const graded = await grade(sandbox, tested, code);
      return graded.mask ?? explainDiagnostic('java', graded.diagnostics[0] as Diagnostic, code).explanation;
    }
    expect(await explained(correct.replace('count', 'Count'))).toContain('The tests call a method named "count"');
    expect(await explained('int count(int n) { return n; }')).toContain('its parameters');
    expect(await explained('class Main {}', problemOf('java', 'stdin', [['', '']]))).toContain('main method');
  });
});

describe('Python', () => {
  const problem = problemOf('python', 'call', [
    ['score([1, 2, 5])', '7'],
    ['score([])', '0'],
  ]);
  const correct = `def score(items):
    total = 0
    for item in items:  # each once
        if item == 1:
            total += len("a")
        elif item > 1 and item < 3:
            total += (item - 1) * 6
    return total
`;
  mends(problem, correct, [
    ['a colon before a comment', [['items:', 'items']], 3, 'colon'],
    ['an assignment as a condition', [['==', '=']], 4, 'compare'],
    [
      'a call with square brackets',
      [['len("a")', 'sum[1 for _ in "a"]']],
      5,
      'kind of brackets',
      [['len("a")', 'sum(1 for _ in "a")']],
    ],
    ['else if', [['elif', 'else if']], 6, 'starts a block'],
    ['a bracket, by the best mask', [['- 1)', '- 1']], 7, 'never closed'],
    ['a bracket lost inside a word', [['score(items', 'scoreitems']], 1, 'never opened'],
    ['a quote', [['"a"', '"a']], 5, 'quotation mark'],
    ['a block that is not indented', [['    total += len', 'total += len']], 5, 'nothing is indented'],
    ['a line that is out of line', [['    return', '   return']], 8, 'does not line up'],
    ['a tab', [['    return', '\treturn']], 8, 'tabs'],
    ['a return outside the function', [['    return', 'return']], 8, 'not inside a function'],
    [
      'four errors in a row',
      [
        ['(items):', '(items)'],
        ['==', '='],
        [' and ', ' && '],
        ['return', 'retrun'],
      ],
      1,
      'colon',
    ],
  ]);
});
