import { expect, it } from 'vitest';
import type { Run } from '../../sandboxes/sandbox.js';
import { clipped } from '../hints/clip.js';
import { describeFailure } from '../hints/failure.js';
import type { Test } from '../problem/problem.js';
import { problemOf } from '../testing/problems.js';
import { inline, plainText, say } from './reply.js';

const RAW = 'a\0b\x1b[2J\r\x85\u202e\u2028\ud800z';
const SPELT = String.raw`a\x00b\x1b[2J\x0d\x85\u202e\u2028\ud800z`;

it.each<[string, 'stdin' | 'call', Run]>([
  ['output', 'stdin', { ending: 'finished', output: RAW }],
  ['value', 'call', { ending: 'finished', output: RAW }],
  ['exception', 'stdin', { ending: 'crashed', output: '', error: { message: RAW } }],
])("spells out the control characters in a program's %s", (_, kind, run) => {
  const problem = problemOf('python', kind, [['f()', '1']]);
  const reply = describeFailure({ number: 1, test: problem.tests[0] as Test, run }, problem);
  expect(plainText(reply)).toContain(SPELT);
});

it('spells them out in any plain text', () => {
  expect(plainText(say(RAW, inline(RAW)))).toBe(`${SPELT}\`${SPELT}\``);
});

it('clips after spelling them out, and between whole characters', () => {
  expect(clipped('\0'.repeat(100), 8)).toBe('\\x00\\x00…');
  expect(clipped('😀'.repeat(100), 5)).toBe('😀😀…');
});
