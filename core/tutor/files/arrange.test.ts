import { describe, expect, it } from 'vitest';
import { plainText } from '../../common/reply.js';
import type { Problem } from '../../problem/problem.js';
import { arrange } from './arrange.js';
import { filesOf, oneFileProblem, problemWith } from './testing/problems.js';

const HEADER = '#ifndef STACK_H\n#define STACK_H\nint pop(void);\n#endif\n';
const SOURCE = '#include "stack.h"\nint pop(void) { return 1; }\n';
const STACK = problemWith('c', { 'stack.c': '#include "stack.h"\n', 'stack.h': HEADER }, ['pop()'], { 'cs50.h': '' });
const SHOP = problemWith('java', { 'Shop.java': 'class Shop {}', 'Item.java': 'class Item {}' }, ['new Shop()']);
const TALLY = problemWith('python', { 'tally.py': 'def tally(xs):\n    pass\n' }, ['tally([])']);
const UNNAMED = {
  ...TALLY,
  reference: 'def tally(xs):\n    return 1',
  starter: undefined,
  settings: {},
} as unknown as Problem;
const OWN = 'def tally(xs):\n    return 0\n';

function run(sent: Record<string, string>, problem: Problem, last: Record<string, string> = {}) {
  const result = arrange(filesOf(sent), problem, filesOf(last));
  if ('refusal' in result) return { files: {}, names: [], said: plainText(result.refusal) };
  const files = Object.fromEntries(result.files.map(({ name, text }) => [name, text]));
  return { files, names: result.files.map(({ name }) => name), said: plainText(result.notes) };
}

describe('files are matched to the starter', () => {
  it.each([
    ['stack.h', 'stack.c'],
    ['Lab 3/src/STACK.H', 'Lab 3\\src\\Stack.c'],
    ['stack (1).h', 'ana_stack_final.c'],
    ['stack.h.txt', 'stack.c.txt'],
    ['a.h', 'b.c'],
  ])('as %s and %s, the main one first', (header, source) => {
    const { files, names } = run({ [header]: `${HEADER}\n`, [source]: SOURCE }, STACK);
    expect(names).toEqual(['stack.c', 'stack.h']);
    expect(files).toEqual({ 'stack.c': SOURCE, 'stack.h': `${HEADER}\n` });
  });

  it('by a guard or a public class, when they have no name', () => {
    expect(run({ '': `${HEADER}// mine` }, STACK).said).toContain('I took your code as `stack.h`.');
    expect(run({ '': 'public class Item { Shop shop; }' }, SHOP).files['Item.java']).toContain('shop');
  });

  it('by the nearest of two in a project', () => {
    const { files, said } = run({ 'lab/old/tally.py': 'x = 1', 'lab/tally.py': OWN }, TALLY);
    expect([files, said]).toEqual([
      { 'tally.py': OWN },
      'I left out `lab/old/tally.py`, which your program does not use.',
    ]);
  });

  it('or not at all, when two are as likely', () => {
    const sent = { 'tally (1).py': OWN, 'tally (2).py': `${OWN}#` };
    expect(run(sent, TALLY).said).toBe('`tally (1).py` and `tally (2).py` could each be `tally.py`.');
    expect(run({ ...sent, 'tally (2).py': OWN }, TALLY).names).toEqual(['tally.py']);
  });
});

it("stands in the student's last version for a file that is not sent, or else the starter's, and says so", () => {
  expect(run({ 'stack.c': SOURCE }, STACK).said).toBe("For `stack.h` I used the starter's version.");
  const { files, said } = run({ 'stack.h': HEADER }, STACK, { 'stack.c': SOURCE, 'stack.h': '' });
  expect([files['stack.c'], said]).toEqual([SOURCE, 'For `stack.c` I used the last version that you sent.']);
});

it('passes over tests and support files, but runs a lone program that is called test.py', () => {
  const { names, said } = run({ 'test_stack.c': 'int main() {}', 'cs50.h': 'x', 'stack.c': SOURCE }, STACK);
  expect(names).toEqual(['stack.c', 'stack.h']);
  expect(said).toContain('I passed over `test_stack.c` and `cs50.h`');
  expect(run({ 'cs50.h': 'x' }, STACK).said).toContain('no code of yours to run. Send `stack.c` and `stack.h`.');
  expect(run({ 'test.py': OWN }, TALLY)).toMatchObject({ files: { 'tally.py': OWN }, said: '' });
});

describe('in a problem that names no file', () => {
  const READER = oneFileProblem('python', []);

  it('a program is run though it is named like a test', () => {
    expect(run({ 'prime_test.py': 'print(input())', 'scratch.py': 'x = 1' }, READER).files).toEqual({
      '': 'print(input())',
    });
    expect(run({ 'tally_test.py': OWN, 'scratch.py': 'x = 1' }, UNNAMED).files).toEqual({ '': OWN });
    expect(run({ 'test_a.py': 'import a\nassert a.x', 'a.py': 'x = input()' }, READER).files).toEqual({
      '': 'x = input()',
    });
  });

  it('a script that tries out the tested function is not the program', () => {
    expect(run({ 'run.py': 'import main\nprint(main.tally([]))', 'main.py': OWN }, UNNAMED).files).toEqual({ '': OWN });
  });

  it('a module cannot be called main.py, and the student is told so', () => {
    expect(run({ 'run.py': 'import main\nprint(main.x)', 'main.py': 'x = 1' }, READER).said).toContain(
      'Rename that file',
    );
  });
});

describe("a student's own further files", () => {
  it('are built if the program uses them, directly or not', () => {
    const sent = {
      'p/lib/b.py': 'B = 1',
      'p/a.py': 'from lib.b import B',
      'p/notes.py': 'x',
      'p/ana.py': `import a\n${OWN}`,
    };
    expect(run(sent, TALLY).names).toEqual(['tally.py', 'a.py', 'lib/b.py']);
    expect(run(sent, UNNAMED).names).toEqual(['', 'a.py', 'lib/b.py']);
  });

  it('are not built if they only try the program out', () => {
    const java = {
      'Shop.java': 'class Shop { ShopRule r; }',
      'ShopRule.java': 'class ShopRule {}',
      'Main.java': 'class Main { Shop s; }',
    };
    expect(run(java, SHOP).names).toEqual(['Shop.java', 'Item.java', 'ShopRule.java']);
    const c = {
      'stack.c': '#include "list.h"\nint pop(void) { return head(); }',
      'list.h': 'int head(void);',
      'list.c': 'int head(void) { return 1; }',
      'main.c': 'int main() { pop(); }',
    };
    expect(run(c, STACK).names).toEqual(['stack.c', 'stack.h', 'list.h', 'list.c']);
  });

  it("go by a name from the program, since their own may hold the student's", () => {
    const problem = oneFileProblem('c', [], 'int main() {}');
    const sent = {
      'ana_main.c': 'int g(void);\nint main() { return g(); }',
      'ana_util.c': 'int g(void) { return 0; }',
    };
    const { names, files, said } = run(sent, problem);
    expect(names).toEqual(['', 'g.c']);
    expect(said).toContain('I took `ana_util.c` as `g.c`.');
    expect(run({ 'ana_util.c': 'int g(void) { return 1; }' }, problem, files).files['g.c']).toContain('return 1');
  });

  it('may be headers of any kind', () => {
    const sent = { 'a.cpp': '#include "b.hxx"\nint main() {}', 'b.hxx': 'int b;' };
    expect(run(sent, oneFileProblem('cpp', [])).names).toEqual(['', 'b.hxx']);
  });

  it('stay until the program stops using them', () => {
    const last = { 'tally.py': `import a\n${OWN}`, 'a.py': 'A = 1' };
    expect(run({ 'a.py': 'A = 2' }, TALLY, last).files).toEqual({ ...last, 'a.py': 'A = 2' });
    expect(run({ 'tally.py': OWN }, TALLY, last)).toMatchObject({ names: ['tally.py'], said: '' });
  });

  it('never get a name that leads out of the folder', () => {
    expect(run({ 'stack.c': '#include "../x.h"', 'a/../x.h': 'int x;' }, STACK).names).toEqual(['stack.c', 'stack.h']);
  });
});
