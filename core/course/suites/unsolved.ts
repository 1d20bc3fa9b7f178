/** Checks for a problem that comes with no solution. What each expects is then read from its assertion. */

import type { Call, Language, Sandbox, Settings } from '../../../sandboxes/sandbox.js';
import { type Check, printedBy } from '../../problem/index.js';
import { checksOf, runThoseThatBuild } from './checks.js';
import type { Lifted } from './reader.js';

const PRINTING: Record<Language, (text: string) => Pick<Call, 'text' | 'helpers'>> = {
  c: (text) => ({ text: `fputs(${text}, stdout)`, helpers: ['#include <stdio.h>'] }),
  cpp: (text) => ({ text: `std::cout << (${text})`, helpers: ['#include <iostream>'] }),
  java: (text) => ({ text: `System.out.print(${text})` }),
  python: (text) => ({ text: `print(${text}, end="")` }),
};

/** A call whose answer is the assertion's expected value, or its expected text. */
function questionFor({ call, expect }: Lifted, language: Language): Lifted | undefined {
  const { helpers = [], raises, prints } = call;
  if (raises && !raises.message) return { call: { kind: 'call', text: '0' } };
  if (expect === undefined) return undefined;
  if (!raises && !prints) return { call: { kind: 'call', text: expect, helpers } };
  const printing = PRINTING[language](expect);
  return {
    call: { kind: 'call', text: printing.text, helpers: [...helpers, ...(printing.helpers ?? [])], prints: true },
  };
}

function checkOf({ call, compare }: Lifted, answer: string): Check {
  const { raises } = call;
  const expected = raises ? `raises ${raises.type}${raises.message ? `: ${printedBy(answer)}` : ''}` : answer;
  return { input: call, expected, ...(compare && { compare }) };
}

export async function checksAsWritten(
  sandbox: Sandbox,
  language: Language,
  starter: string,
  tests: Lifted[][],
  settings: Settings,
): Promise<Check[][]> {
  const questions = tests.flat().map((lifted) => [questionFor(lifted, language) ?? []].flat());
  const answers = await checksOf(sandbox, starter, questions, settings);
  const answerTo = new Map(tests.flat().map((lifted, at) => [lifted, answers[at]?.[0]?.expected]));
  const answered = tests.flat().filter((lifted) => answerTo.get(lifted) !== undefined);
  // A call that does not build would keep every candidate from building.
  const built = await runThoseThatBuild(sandbox, starter, answered, settings);
  return tests.map((lifted) =>
    lifted.filter((each) => built.has(each)).map((each) => checkOf(each, answerTo.get(each) as string)),
  );
}
