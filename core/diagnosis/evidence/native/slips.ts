import type { Warning } from '../../../../sandboxes/inspection.js';
import type { Edit, Program } from '../../../program/index.js';
import { repeats, withHeader } from './edits.js';
import type { Suspect } from './suspect.js';

/** One occurrence of a slip, with its own edit alone. */
export type Slip = Omit<Suspect, 'mends' | 'guesses'> & { mend?: Edit | null; header?: string; isGuess?: boolean };
export type ReadSlip = (program: Program, warning: Warning) => Slip | null;

/** Each slip is a suspect of its own, and the first of a kind carries the mend for them all. */
export function suspectsOf(program: Program, slips: Slip[]): Suspect[] {
  return slips.map((slip) => {
    const { mend: _, header, isGuess, ...suspect } = slip;
    const alike = slips.filter(({ cause, doubtful }) => cause === slip.cause && doubtful === slip.doubtful);
    const finish = (edit: Edit | null) => (header ? withHeader(program, header, edit) : edit);
    const edits =
      alike[0] === slip
        ? repeats(
            alike.map((each) => each.mend ?? null),
            finish,
          )
        : [];
    return { ...suspect, [isGuess ? 'guesses' : 'mends']: edits };
  });
}
