/** The `operation` rung: why the program goes wrong, and the kind of change. Never the new text. */
import { type Reply, say } from '../common/index.js';
import type { Change, Diagnosis, Repair } from '../diagnosis/index.js';
import { mistakeOf, worded } from './causes/catalogue.js';
import { neighbours } from './excerpt.js';

/** Changes of one step that are spelt out. */
const MAX_CHANGES = 4;

/** Things of several parts, most of which usually stay. */
const WHOLES = /^(calculation|code|condition|expression|list|loop|position|returned|text)|statement|declaration/;

function instruction(code: string, { operation, what, line, ownLine }: Change): string {
  if (what === 'indentation') return `Change the indentation that starts on line ${line}.`;
  if (operation === 'move') return `Move the ${what} on line ${line}: it is right, but in the wrong place.`;
  if (operation === 'delete')
    return `Remove ${ownLine ? 'the' : article(what)} ${what} ${ownLine ? 'on' : 'from'} line ${line}.`;
  if (operation === 'replace') return `${WHOLES.test(what) ? 'Change' : 'Replace'} the ${what} on line ${line}.`;
  if (!ownLine) return `Add ${article(what)} ${what} on line ${line}.`;
  const { before, after } = neighbours(code, line);
  const place =
    before && after ? `between lines ${before} and ${after}` : before ? `after line ${before}` : 'at the very start';
  return `Add ${article(what)} ${what} ${place}.`;
}

function article(noun: string): string {
  return /^[aeiou]/.test(noun) ? 'an' : 'a';
}

function instructions(code: string, { step }: Repair): Reply {
  const sentences = [...new Set(step.changes.map((change) => instruction(code, change)))];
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
