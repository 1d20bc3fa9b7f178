/** The `operation` rung: why the program goes wrong, and the kind of change. Never the new text. */
import { listed, type Reply, say } from '../common/index.js';
import type { Change, Diagnosis, Repair } from '../diagnosis/index.js';
import { mistakeOf, worded } from './causes/catalogue.js';
import { MAX_LINES, neighbours } from './excerpt.js';

/** Changes of one step that are spelt out. */
const MAX_CHANGES = 4;

/** Things of several parts, most of which usually stay. */
const WHOLES = /^(calculation|code|condition|expression|list|loop|position|returned|text)|statement|declaration/;

/** `lines` are those on which the step makes a change of this same kind. */
function instruction(code: string, change: Change, lines: number[]): string {
  const { operation, what, line, ownLine } = change;
  const place = `${lines.length === 1 ? 'line' : 'lines'} ${listed(lines.slice(0, MAX_LINES))}`;
  if (what === 'indentation') return `Change the indentation that starts on ${place}.`;
  if (operation === 'move') return `Move the ${what} on ${place}: it is right, but in the wrong place.`;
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

function instructions(code: string, { step }: Repair): Reply {
  const sentences = [
    ...new Set(step.changes.map((change) => instruction(code, change, linesLike(change, step.changes)))),
  ];
  const rest = sentences.length - MAX_CHANGES;
  const more = rest > 0 ? [`The step has ${rest} more ${rest === 1 ? 'change' : 'changes'} after these.`] : [];
  return say([...sentences.slice(0, MAX_CHANGES), ...more].join(' '));
}

export function operationRung(code: string, diagnosis: Diagnosis): Reply {
  const { repair, explanation } = diagnosis;
  return [
    ...worded(explanation?.observed, 'idea'),
    ...worded(mistakeOf(diagnosis), 'idea'),
    ...(repair ? instructions(code, repair) : []),
  ];
}
