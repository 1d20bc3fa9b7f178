/** Runs a test program once, and reads what drivers/report.c wrote. */

import { randomBytes } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import type { Run } from '../../sandbox.js';
import type { UnitResult } from '../../suite.js';

/** As in drivers/report.c. */
const SECRET_CHARS = 32;
const MAX_MESSAGE_CHARS = 1000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the marks of a report.
const REPORT = /\x01(test|failed|crashed|ignored)\x02([^\x01\x03]*)\x03/g;
const LEFT_EARLY = 'the program ended before the test did';

export const newSecret = (): string => randomBytes(SECRET_CHARS / 2).toString('hex');

export function namesListed({ output }: Run): string[] {
  return [...new Set([...output.matchAll(REPORT)].flatMap(([, kind, name = '']) => (kind === 'test' ? name : [])))];
}

function unityMessage(output: string): string {
  const printed = stripVTControlCharacters(output.replace(REPORT, ''));
  return /:FAIL: ?(.*)/.exec(printed)?.[1] || 'an assertion failed';
}

/** A program can forge any report but a pass. */
export function verdictOf(run: Run, secret: string): Pick<UnitResult, 'ending' | 'error'> {
  const { ending, output, error } = run;
  const [, kind, text = ''] = [...output.matchAll(REPORT)][0] ?? [];
  const hasPassed = output.includes(secret);
  if (ending !== 'finished' && ending !== 'crashed') return { ending };
  // What a test does after it has failed, such as freeing a wrong pointer, is not the cause.
  if (!hasPassed && (kind === 'failed' || kind === 'crashed')) {
    const message = (text || unityMessage(output)).replace(/\s*\n\s*/g, ' ').trim();
    return { ending: kind, error: { message: message.slice(0, MAX_MESSAGE_CHARS) } };
  }
  if (ending === 'crashed') return { ending, ...(error && { error }) };
  if (hasPassed) return { ending: 'passed' };
  return kind === 'ignored' ? { ending: 'ignored' } : { ending: 'crashed', error: { message: LEFT_EARLY } };
}

/** In place of a test's name, has the driver run them all in one process. */
export const ALL_TESTS = '\n';
const KEPT_STATE = 'it passes alone, but not after the tests before it. Is something kept from one call to the next?';

/** Of such a run, the first test that failed or crashed. */
export function failureAmongAll({ ending, output }: Run): Omit<UnitResult, 'id'> | undefined {
  const reports = [...output.matchAll(REPORT)];
  const failure = reports.findIndex(([, kind]) => kind === 'failed' || kind === 'crashed');
  if (failure < 0 && ending !== 'crashed') return undefined;
  const name = (failure < 0 ? reports : reports.slice(0, failure)).findLast(([, kind]) => kind === 'test')?.[2];
  return name === undefined ? undefined : { name, ending: 'failed', error: { message: KEPT_STATE } };
}
