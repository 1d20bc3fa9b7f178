/** What to do next, for a student with no line to mend. It uses only the statement and a public test. */

import { codeBlock, inline, type Reply, say, text } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';
import { type Grade, type Problem, statementsOf, type Test } from '../problem/index.js';
import { clipped } from './clip.js';
import { statementsBlock } from './failures/statements.js';

/** What a student would read of a test. A unit test is its own best example. */
const codeOf = ({ input, unit }: Test): string => unit?.source || statementsOf(input) || input.text;

function example({ input, expected, unit }: Test): Reply {
  if (unit?.source) return [text('One test of it reads:'), statementsBlock(unit.source)];
  if (input.kind === 'call' && (input.setup || input.raises))
    return [
      text('One test runs this:'),
      statementsBlock(statementsOf(input)),
      text('Its result should be ', inline(clipped(expected)), '.'),
    ];
  if (input.kind === 'call') return say(inline(clipped(input.text)), ' should give ', inline(clipped(expected)), '.');
  const given = input.text.trim() ? [text('For this input:'), codeBlock(clipped(input.text.trimEnd()))] : [];
  return [...given, text('The program should print:'), codeBlock(clipped(expected.trimEnd()))];
}

/** The sentences of the statement that speak of a function, or else its opening. */
function task({ statement }: Problem, name: string | null): Reply {
  const prose = statement
    .replace(/```[\s\S]*?```|^#.*$|^ *[-*] +/gm, '')
    .replace(/\s+/g, ' ')
    .trim();
  const about = prose.split(/(?<=[.?!]) /).filter((sentence) => name && sentence.split(/\W+/).includes(name));
  return prose ? say(`The problem says: ${clipped(about.join(' ') || prose)}`) : [];
}

/** For a function that is not written yet. */
export function wayToBegin(problem: Problem, name: string | null, grade?: Grade): Reply {
  const failure = grade?.mask ? grade.failure : null;
  const shown = problem.tests.filter((test) => test.public);
  const calling = shown.filter((test) => name && codeOf(test).split(/\W+/).includes(name));
  // A constructor or an operator is used without being named.
  const others = failure?.test.unit ? [failure.test] : shown.filter(({ input }) => input.kind !== 'call');
  const [shortest] = (calling.length > 0 ? calling : others).toSorted((a, b) => codeOf(a).length - codeOf(b).length);
  return [
    ...task(problem, name),
    ...(shortest ? example(shortest) : []),
    text(
      `Work ${shortest ? 'that' : 'a small'} example out on paper, and write down each step that you take. Turn the first step into code, then send it again.`,
    ),
  ];
}

/** For a program in which no place could be singled out. */
export function wayToLook({ grade, example: madeUp }: Diagnosis): Reply {
  const failure = grade.mask === null ? null : grade.failure;
  const input = madeUp ? 'that input' : failure ? 'the failing test' : 'an unusual input of your own';
  return say(
    'I could not single out a line. ',
    `Work ${input} out on paper, and print your variables after each step: the bug is just before the first value that differs. A TA can help you trace it.`,
  );
}
