import { splitOutcome } from '../../../sandboxes/outcome.js';
import { isMatch, printedBy } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import type { Diagnosis } from '../diagnosis.js';
import { type Example, exampleOf } from '../showing/example.js';
import { abridge } from './events.js';
import { recordExample } from './example.js';
import { focusOn } from './focus.js';
import type { Stage } from './record.js';
import { isBesideThePoint, isOfText } from './relevance.js';
import type { Scene } from './table.js';

/** Causes that lie in the text alone, whatever the values are. */
const VALUELESS = ['not-started', 'unknown-name'];

/** Blanks aside, since they are often forgiven. */
function firstWrong({ input, expected, compare }: Example, output: string): Scene['wrong'] {
  if ((input.kind === 'call' && !input.prints) || isMatch(compare)) return null;
  const wanted = (input.kind === 'call' ? printedBy(expected) : splitOutcome(expected).printed).replace(/\s/g, '');
  let right = 0;
  for (const { 0: letter, index } of output.matchAll(/\S/g)) {
    if (letter !== wanted[right++]) return { start: output.lastIndexOf('\n', index) + 1, end: index };
  }
  return null;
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
    hasSetup: example.input.kind === 'call' && !!example.input.setup,
    isBadIndex: /Index|out_of_range/.test(example.run.error?.message ?? ''),
  };
  const change = repair?.step.changes[0];
  const isGap = change?.operation === 'insert' && change.ownLine;
  const isMute =
    !finding || VALUELESS.includes(finding.cause ?? '') || isOfText(stage.problem, program, diagnosis, example);
  const focused = isMute ? null : focusOn(scene, finding.place.line, isGap);
  const anchor =
    focused?.anchor ?? recording.moments.findLast(({ printed }) => scene.wrong && printed <= scene.wrong.end);
  // The values at a crash or in an endless loop always matter.
  const isIdle = focused && recording.ending === 'finished' && isBesideThePoint(program, diagnosis, focused.focus);
  const focus = focused && !isIdle ? focused.focus : null;
  return { ...diagnosis, trace: { ...abridge(program.source, recording, anchor), focus } };
}
