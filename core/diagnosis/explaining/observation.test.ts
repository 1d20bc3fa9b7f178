import { afterAll, expect, it } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Input, Language, Sandbox } from '../../../sandboxes/sandbox.js';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { problemOf } from '../../testing/problems.js';
import { type Diagnosis, undiagnosed } from '../diagnosis.js';
import { describeStep } from '../search/describe.js';
import { explain } from './index.js';
import { sides } from './testing/steps.js';

const sandboxes = new Map<Language, Sandbox>();
afterAll(() => Promise.all([...sandboxes.values()].map((sandbox) => sandbox.close())));

async function observed(language: Language, marked: string, call: string, isMended = true) {
  await loadLanguage(language);
  const sandbox = sandboxes.get(language) ?? (await openSandbox(language));
  sandboxes.set(language, sandbox);
  const [code, mended] = sides(marked);
  const [program, problem] = [parse(language, code), problemOf(language, 'call', [])];
  const input: Input = { kind: 'call', text: call };
  const execution = await sandbox.execute(code, [input], problem.settings);
  const run = execution.compiled ? execution.runs[0] : undefined;
  if (!run) throw new Error('It does not compile.');
  const step = { ...describeStep(program, mended), code: mended, mask: '1', tooLarge: false };
  const line = step.changes[0]?.line ?? 1;
  const diagnosis: Diagnosis = {
    ...undiagnosed({ mask: '0', failure: null } as Diagnosis['grade'], 0),
    finding: { place: { line, within: 'f' }, cause: null, evidence: { kind: 'step' } },
    repair: { fix: mended, step, stepsLeft: 1, lines: [line], proposer: 'peer', rule: null },
    example: { input, expected: '99', run, ...(isMended && { afterStep: 'right' }) },
  };
  return (await explain({ sandbox, problem }, program, diagnosis)).explanation?.observed;
}

const python = (body: string): string => `def f(xs, k=0):\n  ${body.replaceAll('\n', '\n  ')}\n`;

it.each([
  ['branch-taken', 'if «len(xs) > 1→xs[0] == xs[1]»:\n  return 1\nreturn 0', { values: 'xs = [4, 9], len(xs) = 2' }],
  ['loop-ends', 'for x in «xs[:1]→list(xs)»:\n  k += x\nreturn k', { passes: '1 pass', line: '2' }],
  ['loop-goes-on', 'while «k < 3→2 * k != 4»:\n  k += 1\nreturn k', { values: 'k = 2' }],
  ['counter-differs', 'for x in «xs→reversed(xs)»:\n  k = x\nreturn k', { name: 'x', value: '4' }],
  ['value-differs', 'k = «xs[0] * 2→sum(xs)»\nreturn k', { name: 'k', value: '8', part: 'xs[0] * 2' }],
  ['value-stays', 'for x in xs:\n  «→k = max(k, x)\n  »y = x\nreturn k', { name: 'k', value: '0', line: '3' }],
  ['return-differs', 'return «xs[1] // xs[0]→sum(xs)»', { value: '2', values: 'xs[1] = 9, xs[0] = 4' }],
  ['carries-on', '«→if k == 0:\n  return 7\n»return xs[k]', { values: 'k = 0', line: '2' }],
  ['line-runs', 'k = xs[0]\n«k = k - xs[1]\n→»return k', { line: '3' }],
])('sees %s where the runs with and without a step part', async (cause, body, blanks) => {
  expect(await observed('python', python(body), 'f([4, 9])')).toMatchObject({ cause, blanks });
});

it('tells which part settles a test, what it leaves out, and the answer that follows', async () => {
  const body = 'if «k > 5 or k < 1→k > 5 or k < 1 and len(xs) > 2»:\n  return 1\nreturn 99';
  expect(await observed('python', python(body), 'f([4, 9])')).toMatchObject({
    cause: 'branch-taken',
    blanks: { decider: 'k < 1', ignored: 'xs', answer: '1', exit: '3', expected: '99' },
  });
});

it('tells the tests by which a run gets to a wrong return', async () => {
  const code = 'int f(int a, int b) {\nif (a > b) return a;\nif (b < 5) return b;\nreturn «0→b»; }';
  expect(await observed('java', code, 'f(2, 99)')).toMatchObject({
    cause: 'return-differs',
    blanks: { earlier: 'a > b', earlierOutcome: 'false', test: 'b < 5', gate: '3', outcome: 'false', expected: '99' },
  });
});

it('passes over a difference that does no harm', async () => {
  const body = 'best = 0\nfor i in range(len(xs)):\n  if xs[i] «>→>=» xs[best]:\n    best = i\nreturn best';
  expect(await observed('python', python(body), 'f([4, 9, 9])')).toMatchObject({
    cause: 'branch-skipped',
    blanks: { values: 'i = 2, best = 1, xs[i] = 9, xs[best] = 9' },
  });
});

it('looks into a function that the first line to differ only calls', async () => {
  const code = 'def g(x):\n  return «x > 9→x % 2 == 1»\ndef f(xs):\n  if g(xs[1]):\n    return 1\n  return 0\n';
  expect(await observed('python', code, 'f([4, 9])')).toMatchObject({
    cause: 'return-differs',
    blanks: { line: '2', values: 'x = 9', value: 'False' },
  });
});

it('says nothing of an input on which the step was not seen to help', async () => {
  expect(await observed('python', python('return «k→xs»'), 'f([4, 9])', false)).toBeUndefined();
});

it('does not name a variable that only the step would set', async () => {
  const body = 'other = 0\n«other += 0→k = xs[0]»\nreturn k';
  expect(await observed('python', python(body), 'f([4, 9])')).toBeUndefined();
});

it('tells what a printed calculation came to, with no second run', async () => {
  const code = 'int f(int a, int b) {\nSystem.out.println(«→1.0 * »a / b);\nreturn 0; }';
  expect(await observed('java', code, 'f(7, 2)')).toEqual({
    cause: 'works-out',
    blanks: { values: 'a = 7, b = 2', part: 'a / b', result: '3' },
  });
});

it('follows a loop in Java', async () => {
  const code = 'int f(int n) { int sum = 0;\nfor (int i = 1; i «<→<=» n; i++) sum += i;\nreturn sum; }';
  expect(await observed('java', code, 'f(3)')).toMatchObject({
    cause: 'loop-ends',
    blanks: { values: 'i = 3, n = 3', passes: '2 passes' },
  });
});
