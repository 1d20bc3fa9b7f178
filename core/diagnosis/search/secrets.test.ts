import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { LEVELS } from '../../common/level.js';
import { plainText } from '../../common/reply.js';
import { rung } from '../../hints/ladder.js';
import { testsRung } from '../../hints/results.js';
import { grade } from '../../problem/grading/grade.js';
import type { Problem } from '../../problem/problem.js';
import { hiddenTestDetector, rewordingCheck } from './secrets.js';
import { request, strictProblemOf, unguarded } from './testing/requests.js';
import { DIALECTS, type Kind } from './testing/spies.js';

async function sandboxFor(language: Language) {
  const sandbox = await openSandbox(language);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

function echoProblem(language: Language, kind: Kind, marker: string): Problem {
  const { program, answer } = DIALECTS[language];
  const literal = (word: string) => (language === 'python' ? `'${word}'` : `"${word}"`);
  const tests = ['hello', marker].map((word): [string, string] =>
    kind === 'call' ? [`echo("${word}")`, literal(word)] : [`${word}\n`, `${word}\n`],
  );
  return strictProblemOf(language, kind, program[kind](answer[kind]('word')), tests);
}

describe.each(LANGUAGES)('a marker in a hidden test of %s', (language) => {
  it.each(['stdin', 'call'] as const)('reaches no rung, with %s tests', async (kind) => {
    const { program, answer, branch, crash, stash, tricks } = DIALECTS[language];
    const [around, give] = [program[kind], answer[kind]];
    const sandbox = await sandboxFor(language);

    async function staysHidden(marker: string): Promise<void> {
      const problem = echoProblem(language, kind, marker);
      const special = (statement: string) => around(branch(marker.length, statement, give('word')));
      const stashing = around(`${stash}\n${give('found')}`);
      // The second stashing program runs where the first has met the hidden test.
      for (const code of [special(crash), stashing, stashing, ...(kind === 'call' ? tricks : [])]) {
        const graded = await grade(sandbox, problem, code);
        expect(String(graded.mask), code).toMatch(code === stashing ? /^0/ : tricks.includes(code) ? 'null' : '10');
        expect(JSON.stringify(graded) + plainText(testsRung(problem, code, graded))).not.toContain(marker);
      }
      // The cheapest fix is the hidden answer, which a past student has written into the same branch.
      const code = special(give('"x"'));
      const diagnosis = await request(await unguarded(problem, [special(give(`"${marker}"`))]), code);
      expect(diagnosis.repair?.step.mask).toBe('11');
      const rungs = LEVELS.map((level) => plainText(rung(level, problem, code, diagnosis)));
      expect(JSON.stringify(diagnosis) + rungs.join()).not.toContain(marker);
    }

    const markers = fc.stringMatching(/^zq[a-p0-9]{10}$/);
    const seed = LANGUAGES.indexOf(language) + kind.length;
    await fc.assert(fc.asyncProperty(markers, staysHidden), { seed, numRuns: 1, endOnFailure: true });
  });
});

describe('a program that only hidden calls cannot use', () => {
  async function told(language: Language, calls: string[], code: string, shown = 1): Promise<string> {
    const { tests, ...rest } = strictProblemOf(
      language,
      'call',
      '',
      calls.map((call) => [call, '1']),
    );
    const problem = { ...rest, tests: tests.map((test, i) => ({ ...test, public: i < shown })) };
    const graded = await grade(await sandboxFor(language), problem, code);
    expect(JSON.stringify(graded)).not.toContain('7741');
    return plainText(testsRung(problem, code, graded));
  }
  const one = 'int one(int n) { return 1; }';

  it.each(['c', 'cpp', 'java'] as const)('is told which function it lacks in %s', async (language) => {
    expect(await told(language, ['one(1)', 'other(7741)'], one)).toContain('"other"');
  });

  it('is told its own error where no test is public', async () => {
    expect(await told('c', ['one(7741)'], 'int one(int n) {\n  return m;\n}', 0)).toContain('Line 2');
  });

  it('is not shown the lambda that javac quotes', async () => {
    const overloaded = `${one}\nint one(long n) { return 1; }`;
    expect(await told('java', ['one(1)', 'one(x -> x + 7741)'], overloaded)).toContain('cannot call your method');
  });
});

describe('output text', () => {
  const reference = 'words = input().split()\nprint("Too long" if len(words) > 5 else " ".join(words[::-1]))\n';
  const problem = strictProblemOf('python', 'stdin', reference, [
    ['a b\n', 'b a\n'],
    ['a a b\n', 'b a a\n'],
    ['1 2 3 4 5 6\n', 'Too long\n'],
    ['north by west 12\n', '12 west by north\n'],
    ['3600\n', '3600\n'],
  ]);

  it('is reworded where only a hidden test prints it, if the reference has the words', async () => {
    const code = 'words = input().split()\nif len(words) > 5:\n    print("To lng!")\nelse:\n    print(*words[::-1])\n';
    const { repair } = await request(await unguarded(problem), code, ['mutation']);
    expect(repair?.fix).toBe(code.replace('To lng!', 'Too long'));
  });

  it('is not shown from a stored step that holds a hidden output', () => {
    const change = { operation: 'replace', what: 'text', line: 1, ownLine: false } as const;
    const step = {
      code: 'print("by north")',
      mask: '00010',
      changes: [change],
      newTokens: 1,
      tooLarge: false,
      within: null,
    };
    const repair = { fix: null, step, stepsLeft: null, lines: [1], proposer: 'mutation' };
    const finding = { place: { line: 1, within: null }, cause: null, evidence: null };
    const diagnosis = { grade: { mask: '00000', failure: null }, finding, repair, confidence: 'code' };
    expect(plainText(rung('code', problem, 'print("x")', diagnosis))).toMatch(/^I cannot show this step/);
  });

  it.each([
    ['x', 'b a a', false],
    ['by north south west 0123456789', '12 west by north', false],
    ['x', 'wes', false],
    ['too short', 'Too long\n', true],
    ['WEST', 'west ', true],
    ['How many? ', '', true],
  ])('%j may become %j: %s', (before, after, allowed) => {
    expect(rewordingCheck(problem)(before, after)).toBe(allowed);
  });

  it.each([
    ['print("North")', '', true],
    ['print("b a a")', '', true],
    ['if words == ["a", "a", "b"]: pass', '', true],
    ['if n == 3600: pass', '', true],
    ['hours = n // 3600', '', false],
    ['f(1, 2, 3, 4, 5, 6)', '', true],
    ['f(1, 2, 3, 4, 5, n / 6)', '', false],
    ['print("north")', 'north = 1', false],
    ['print("too long", "b a", "elsewhere", 12)', '', false],
  ])('in %j, after %j, is a hidden test: %s', (changed, own, hidden) => {
    expect(hiddenTestDetector(problem, own)(changed)).toBe(hidden);
  });
});
