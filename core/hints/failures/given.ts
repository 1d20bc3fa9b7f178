/** What a run is given: its code, its command line, its files and its input. */
import type { Input } from '../../../sandboxes/sandbox.js';
import { codeBlock, inline, type Part, type Reply, text } from '../../common/index.js';
import { commandLine, FILES } from '../../problem/index.js';
import { clipped, SHOWN_CHARS } from '../clip.js';

const INPUT_LINES = 6;

export const inputBlock = (content: string) => codeBlock(clipped(content.trimEnd(), SHOWN_CHARS, INPUT_LINES));

export function hasSurroundings({ args = [], files = [], seed }: Input): boolean {
  return args.length > 0 || files.length > 0 || seed !== undefined;
}

/** All but the code and the standard input. */
export function describeSurroundings({ args = [], files = [], seed }: Input): Reply {
  const given = files.slice(0, FILES.count).flatMap(({ name, text: content }) => {
    const file = ['The file ', inline(clipped(name, 80))];
    if (content.trim() === '') return [text(...file, ' is empty.')];
    return [text(...file, ' holds:'), codeBlock(clipped(content.trimEnd(), FILES.chars, FILES.lines))];
  });
  const others = files.slice(FILES.count).map(({ name }) => name);
  return [
    ...(args.length > 0
      ? [text('The command line has the arguments ', inline(clipped(commandLine(args), 160)), '.')]
      : []),
    ...given,
    ...(others.length > 0 ? [text('It is also given ', inline(clipped(others.join(', '), 120)), '.')] : []),
    ...(seed === undefined ? [] : [text(`Random numbers start from the seed ${seed}.`)]),
  ];
}

/** For any input but a call. `subject` is such as "Test 2". */
export function describeGiven(subject: Part[], input: Exclude<Input, { kind: 'call' }>): Reply {
  const around = describeSurroundings(input);
  if (input.kind === 'snippet') {
    const typed = input.stdin.trim() ? [text('with this input:'), inputBlock(input.stdin)] : [];
    return [text(...subject, ' runs this after your code:'), inputBlock(input.text), ...typed, ...around];
  }
  if (input.text.trim())
    return [text(...subject, ' gives your program this input:'), inputBlock(input.text), ...around];
  return [text(...subject, around.length > 0 ? ' runs your program.' : ' has no input.'), ...around];
}
