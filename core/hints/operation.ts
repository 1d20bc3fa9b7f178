/** The `operation` rung: why the program goes wrong, and the kind of change. Never the new text. */

import { type Reply, say } from '../common/index.js';
import { type Change, type Diagnosis, exampleOf, type Filled, type Repair } from '../diagnosis/index.js';
import { gained } from '../problem/index.js';
import { mistakeOf, worded } from './causes/catalogue.js';
import { namedLines, neighbours } from './excerpt.js';
import type { Annotated } from './notes/show.js';
import { fileCalled } from './which-file.js';

/** Changes of one step that are spelt out. */
const MAX_CHANGES = 4;

/** An observation says all that these entries do, and with values. */
const COVERS: Record<string, string[]> = {
  'value-stays': ['missing-update', 'missing-reset'],
  'carries-on': ['missing-case', 'missing-return'],
};

/** Things of several parts, most of which usually stay. */
const WHOLES = /^(calculation|code|condition|expression|list|loop|position|returned|text)|statement|declaration/;

/** `lines` are those on which the step makes a change of this same kind. */
function instruction(code: string, change: Change, lines: number[]): string {
  const { operation, what, line, ownLine } = change;
  const place = namedLines(lines);
  if (what === 'indentation') return `Change the indentation that starts on ${place}.`;
  if (operation === 'move') return `Move the ${what} on ${place} to another place.`;
  if (operation === 'delete') return `Remove ${ownLine ? `the ${what} on` : `${article(what)} ${what} from`} ${place}.`;
  if (operation === 'replace') return `${WHOLES.test(what) ? 'Change' : 'Replace'} the ${what} on ${place}.`;
  if (!ownLine) return `Add ${article(what)} ${what} on ${place}.`;
  const { before, after } = neighbours(code, line);
  const gap =
    before && after ? `between lines ${before} and ${after}` : before ? `after line ${before}` : 'at the very start';
  return `Add ${article(what)} ${what} ${gap}.`;
}

function linesLike(change: Change, changes: Change[]): number[] {
  const alike = changes.filter(
    ({ operation, what, ownLine }) =>
      operation === change.operation && what === change.what && ownLine === change.ownLine,
  );
  return [...new Set(alike.map(({ line }) => line))].sort((a, b) => a - b);
}

function article(noun: string): string {
  return /^[aeiou]/.test(noun) ? 'an' : 'a';
}

function instructions(code: string, { step }: Repair): string[] {
  const sentences = [
    ...new Set(step.changes.map((change) => instruction(code, change, linesLike(change, step.changes)))),
  ];
  const rest = sentences.length - MAX_CHANGES;
  const more = rest > 0 ? [`The step has ${rest} more ${rest === 1 ? 'change' : 'changes'} after these.`] : [];
  return [...sentences.slice(0, MAX_CHANGES), ...more];
}

/** Whether `location` gave the values of this very moment: those of a line that it shows running just once. */
function wasShown({ blanks }: Filled, { trace }: Diagnosis): boolean {
  const table = trace?.focus?.kind === 'table' ? trace.focus.table : null;
  const isThere = blanks.line === undefined || blanks.line === String(table?.line);
  return table !== null && isThere && table.columns[0]?.cells.length === 1;
}

/** What the run did, without what `location` has said of it. */
function observation(diagnosis: Diagnosis): Filled | undefined {
  const { observed } = diagnosis.explanation ?? {};
  if (!observed || !wasShown(observed, diagnosis)) return observed;
  const { values: _, ...blanks } = observed.blanks;
  const addsCourse = ['decider', 'ignored', 'answer'].some((blank) => blank in blanks);
  return mistakeOf(diagnosis) && !addsCourse ? undefined : { ...observed, blanks };
}

/** An entry says only what the code does. That this is why it fails is known from running the step. */
function consequence(diagnosis: Diagnosis): string[] {
  const { example, explanation, grade, repair } = diagnosis;
  const effect = exampleOf(diagnosis)?.afterStep;
  const gains = !!grade.mask && !!repair?.step.mask && gained(grade.mask, repair.step.mask).length > 0;
  if (example && !effect && gains) return ['That makes more tests pass, but I did not see it help on the input above.'];
  if (!explanation) return [];
  if (effect === 'right') return ['With that changed, the failing input comes out right.'];
  return effect === 'better' ? ['With that changed, the failing input gets further.'] : [];
}

export function operationRung(code: string, diagnosis: Annotated): Reply {
  const { repair, file, wordings } = diagnosis;
  const [observed, mistake] = [observation(diagnosis), mistakeOf(diagnosis)];
  const isCovered = observed && mistake && COVERS[observed.cause]?.includes(mistake.cause);
  const why = [...worded(observed, 'idea', wordings), ...(isCovered ? [] : worded(mistake, 'idea', wordings))];
  if (!repair) return why;
  const change = [...instructions(code, repair), ...consequence(diagnosis)].join(' ');
  if (file === undefined) return [...why, ...say(change)];
  return [...why, ...say('In ', fileCalled(file), `, ${change.charAt(0).toLowerCase()}${change.slice(1)}`)];
}
