/** Tells an edit of a stored problem from another problem that comes under its id. It runs no program. */
import type { Suite } from '../../sandboxes/suite.js';
import { definedFunctions, type Problem, type Test } from '../problem/index.js';

/** One that has not been run yet has its unit tests as files alone. */
type Version = Omit<Problem, 'settings'> & { suite?: Suite };

/** Two texts are alike if this share of their words and signs is common to both. */
const ALIKE_SHARE = 0.7;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+|\S/gu) ?? [];
const isSameText = (a: string, b: string): boolean => wordsOf(a).join(' ') === wordsOf(b).join(' ');

function countCommon(a: Set<string>, b: Set<string>): number {
  return [...a].filter((item) => b.has(item)).length;
}

/** By Dice's coefficient. */
function areAlike(a: string, b: string): boolean {
  const [first, second] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  return 2 * countCommon(first, second) >= ALIKE_SHARE * (first.size + second.size);
}

// A stored call's value is as the sandbox prints it, which may differ from the files in its spaces and quotes.
const plain = (text: string): string => text.replace(/[\s'"]+/g, '');
/** A call counts by its arguments, since the function may have been renamed. */
const inputOf = ({ input }: Test): string =>
  [input.kind === 'call' ? input.text.replace(/^\w+/, '') : input.text, ...(input.args ?? [])].join(' ').trim();
const caseOf = (test: Test): string => `${inputOf(test)}\0${plain(test.answer ?? test.expected)}`;

/** The share of the smaller suite that the other has too. */
function testsInCommon(a: Version, b: Version, keyOf: (test: Test) => string): number {
  const [first, second] = [new Set(a.tests.map(keyOf)), new Set(b.tests.map(keyOf))];
  return countCommon(first, second) / Math.min(first.size, second.size);
}

/** Tests in one framework share most of their words, so what counts is that they test the same functions. */
function looksEditedSuite(before: Version, after: Version, suites: [Suite, Suite]): boolean {
  const [was, is] = suites.map(({ tests }) => tests.map(({ text }) => text).join('\n')) as [string, string];
  if (isSameText(was, is)) return true;
  const [had, has] = [before, after].map(({ reference, starter = [] }) =>
    definedFunctions([reference, ...starter.map(({ text }) => text)].join('\n')).filter(
      (name) => !/^(main|__\w+)$/.test(name),
    ),
  ) as [string[], string[]];
  const tested = had.filter((name) => was.includes(name));
  const kept = tested.filter((name) => has.includes(name) && is.includes(name));
  return tested.length > 0 ? 2 * kept.length >= tested.length : areAlike(was, is);
}

/** The same tests or reference settle it. Otherwise the title or statement must stay, with more to bear that out. */
export function looksEdited(before: Version, after: Version): boolean {
  if (before.language !== after.language) return false;
  if (before.reference !== '' && isSameText(before.reference, after.reference)) return true;
  if (before.suites && after.suite) return looksEditedSuite(before, after, [before.suites.all, after.suite]);
  const testsKept = testsInCommon(before, after, caseOf);
  if (testsKept === 1) return true;

  const isSameStatement = before.statement.trim() !== '' && isSameText(before.statement, after.statement);
  if (!isSameStatement && !isSameText(before.title, after.title)) return false;
  if (testsKept >= 0.5) return true;
  // Most answers have changed, as when the form of the output does.
  const isAlike = areAlike(before.statement, after.statement) || areAlike(before.reference, after.reference);
  return isAlike && testsInCommon(before, after, inputOf) >= 0.5;
}
