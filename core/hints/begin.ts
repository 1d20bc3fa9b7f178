/** What to do next, for a student with no line to mend. It uses only the statement and a public test. */
import { codeBlock, inline, type Reply, say, text } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';
import type { Problem, Test } from '../problem/index.js';
import { clipped } from './failure.js';

function example({ input, expected }: Test): Reply {
  if (input.kind === 'call') return say(inline(clipped(input.text)), ' should give ', inline(clipped(expected)), '.');
  const given = input.text.trim() ? [text('For this input:'), codeBlock(clipped(input.text.trimEnd()))] : [];
  return [...given, text('The program should print:'), codeBlock(clipped(expected.trimEnd()))];
}

/** The sentences of the statement that speak of a function, or else its opening. */
function task({ statement }: Problem, name: string | null): Reply {
  const prose = statement
    .replace(/```[\s\S]*?```|^#.*$/gm, '')
    .replace(/\s+/g, ' ')
    .trim();
  const about = prose.split(/(?<=[.?!]) /).filter((sentence) => name && sentence.split(/\W+/).includes(name));
  return prose ? say(`The problem says: ${clipped(about.join(' ') || prose)}`) : [];
}

/** For a function that is not written yet. */
export function wayToBegin(problem: Problem, name: string | null): Reply {
  const shown = problem.tests.filter((test) => test.public);
  const calling = shown.filter(({ input }) => name && input.text.split(/\W+/).includes(name));
  const [shortest] = (calling.length > 0 ? calling : shown.filter(({ input }) => input.kind !== 'call')).toSorted(
    (a, b) => a.input.text.length - b.input.text.length,
  );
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
