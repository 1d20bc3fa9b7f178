/** The `code` rung: the step as a diff, and what it was seen to do. */
import { codeBlock, type Part, type Reply, text } from '../common/index.js';
import { hunksBetween, type Repair } from '../diagnosis/index.js';
import { countPassed, gained, type Mask, type Problem, passesAll, testLabels } from '../problem/index.js';
import { linesOf, neighbours } from './excerpt.js';
import { testNames } from './failure.js';
import { marks } from './results.js';
import { whichFile } from './which-file.js';

/** Of the tests that a step turns. Longer names are only counted. */
const MAX_NAMES_CHARS = 60;

function testsWon({ tests }: Problem, won: number[]): Part[] {
  const isLong = won.length > 1 && testLabels(tests, won).join().length > MAX_NAMES_CHARS;
  if (won.length > 6 || isLong) return [`${won.length} more tests pass`];
  const [noun, verb] = won.length === 1 ? ['test ', 'passes'] : ['tests ', 'pass'];
  const saysTest = testLabels(tests, won).every((label) => /^test/i.test(label));
  return [saysTest ? '' : noun, ...testNames(tests, won), ` now ${verb}`];
}

function outcome(problem: Problem, before: Mask | null, { step, fix }: Repair): string | Part[] {
  if (step.mask === null) return 'I ran this: it mends that error, but your code does not compile yet.';
  if (step.slow) return 'I ran this: it compiles, but takes so long that I could not run every test.';
  const beyond =
    fix === step.code
      ? ''
      : ' I could not confirm that it is right on other inputs, so try some unusual ones yourself.';
  if (passesAll(step.mask)) return `I ran this: ${marks(step.mask)}every test passes.${beyond}`;
  const rest = fix === null ? ' I found no complete fix beyond it.' : '';
  if (before === null)
    return `I ran this: ${marks(step.mask)}it compiles, and passes ${countPassed(step.mask)} of ${step.mask.length} tests.${rest}`;
  const won = gained(before, step.mask);
  if (step.nearer)
    return 'I ran this: no further test passes yet, but more of the output is right before the first mistake, on the failing test and on other inputs. There is more to do after it.';
  if (won.length === 0 && fix === null)
    return 'I ran this: it breaks no test, but no further test passes yet, so there is more to do after it. The same slip may be elsewhere too.';
  if (won.length === 0)
    return 'I ran this: it is part of a fix that passes every test, but no further test passes until the next steps are done too.';
  return [`I ran this: ${marks(step.mask)}`, ...testsWon(problem, won), `.${rest}`];
}

export function codeRung(problem: Problem, code: string, before: Mask | null, repair: Repair, file?: string): Reply {
  const lines = linesOf(code);
  let shownUpTo = 0;
  const rows = hunksBetween(lines.join('\n'), repair.step.code).flatMap(({ at, removed, added }) => {
    // An added line means little without the one that it follows.
    const previous = removed.length === 0 ? neighbours(code, at + 1).before : null;
    const context = previous !== null && previous > shownUpTo ? [`  ${lines[previous - 1]}`] : [];
    const heading = at > shownUpTo || shownUpTo === 0 ? [`@@ line ${context.length > 0 ? previous : at + 1} @@`] : [];
    shownUpTo = at + removed.length;
    return [...heading, ...context, ...removed.map((line) => `- ${line}`), ...added.map((line) => `+ ${line}`)];
  });
  const signs = [
    rows.some((row) => row.startsWith('-')) ? 'take out what is marked -' : '',
    rows.some((row) => row.startsWith('+')) ? 'put in what is marked +' : '',
  ];
  return [
    text('Here is the next step', ...whichFile('in', file), `: ${signs.filter(Boolean).join(', and ')}.`),
    codeBlock(rows.map((row) => row.trimEnd()).join('\n'), 'diff'),
    text(...[outcome(problem, before, repair)].flat()),
  ];
}
