import { lex, type Program } from '../../program/index.js';
import type { Diagnosis } from '../diagnosis.js';
import { hunksBetween } from '../search/hunks.js';
import { type Example, exampleOf } from '../showing/example.js';
import { abridge } from './events.js';
import { recordExample } from './example.js';
import { focusOn } from './focus.js';
import type { Stage } from './record.js';
import type { Scene } from './table.js';

/** Blanks aside, since they are often forgiven. */
function firstWrong({ input, expected }: Example, output: string): Scene['wrong'] {
  if (input.kind === 'call') return null;
  const wanted = expected.replace(/\s/g, '');
  let right = 0;
  for (const { 0: letter, index } of output.matchAll(/\S/g)) {
    if (letter !== wanted[right++]) return { start: output.lastIndexOf('\n', index) + 1, end: index };
  }
  return null;
}

/** Whether the step changes only the fixed text that is printed. Values say nothing of that. */
function onlyRewords({ grammar, source }: Program, changed: string): boolean {
  const isPrinter = (token: string) => grammar.printers.includes(token);
  const isWording = (token: string) =>
    isPrinter(token) || /^(f?["']|([(),;{}.:]|::|<<|endl|std|System|out)$)/.test(token);
  const rest = (lines: string[]) => {
    const code = lines.join('\n');
    const tokens = lex(grammar, code);
    const holesAndTests = code.match(/%[\d.l]*[dfcs]|[=!]=\s*(["']).*?\1/g) ?? [];
    return [...(tokens.some(isPrinter) ? tokens.filter((token) => !isWording(token)) : tokens), ...holesAndTests].join(
      ' ',
    );
  };
  return hunksBetween(source, changed).every(({ removed, added }) => rest(removed) === rest(added));
}

/** Adds the trace of the student's own program on the example. */
export async function traceExample(stage: Stage, program: Program, diagnosis: Diagnosis): Promise<Diagnosis> {
  const { finding, repair } = diagnosis;
  const example = exampleOf(diagnosis);
  const recording = await recordExample(stage, program, diagnosis);
  if (!example || !recording?.moments.length) return diagnosis;
  const scene = {
    program,
    recording,
    wrong: firstWrong(example, recording.output),
    isBadIndex: /Index|out_of_range/.test(example.run.error?.message ?? ''),
  };
  const change = repair?.step.changes[0];
  const isGap = change?.operation === 'insert' && change.ownLine;
  const isMute = !finding || finding.cause === 'not-started' || (repair && onlyRewords(program, repair.step.code));
  const focused = isMute ? null : focusOn(scene, finding.place.line, isGap);
  const anchor =
    focused?.anchor ?? recording.moments.findLast(({ printed }) => scene.wrong && printed <= scene.wrong.end);
  return { ...diagnosis, trace: { ...abridge(program.source, recording, anchor), focus: focused?.focus ?? null } };
}
