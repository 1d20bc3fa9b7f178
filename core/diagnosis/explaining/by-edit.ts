/** Names a step by the `edits` of the catalogue's entries. */
import {
  contains,
  descendants,
  type Program,
  spelling,
  statementAt,
  textOf,
  withoutBrackets,
} from '../../program/index.js';
import { lineOf } from '../evidence/clue.js';
import type { Cause, EditPattern } from './catalogue.js';
import type { Difference, Revised } from './differences.js';
import type { Filled } from './explanation.js';
import { type Holes, match } from './pattern.js';
import { plays, variableGiven } from './roles.js';

type Match = Difference & { holes: Holes };

/** The difference, and then ever larger pieces around it, up to its statement. */
function widenings(program: Program, difference: Difference): Difference[] {
  const { before, after } = difference;
  if (!before?.parent || !after?.parent || before.parent.type !== after.parent.type) return [difference];
  const statement = statementAt(program, before);
  const leaves =
    !statement || statement.node === before || (statement.bodies.length > 0 && statement.node === before.parent);
  return leaves ? [difference] : [difference, ...widenings(program, { before: before.parent, after: after.parent })];
}

function matchEdit(step: Revised, edit: EditPattern, { before, after }: Difference): Holes | null {
  if (!edit.before !== !before || !edit.after !== !after) return null;
  const hasRole = edit.roles.some((role) =>
    before ? plays(step.before, before, role) : plays(step.after, after, role),
  );
  if (edit.roles.length > 0 && !hasRole) return null;
  const holes = edit.before && before ? match(step.before, edit.before, before) : {};
  if (!holes || !edit.after || !after) return holes;
  // A part that the step leaves as it is, is not what it mends.
  const part = edit.before?.isInner && holes.code && spelling(holes.code);
  if (part && descendants(after).some((each) => spelling(each) === part)) return null;
  // What was there all along is not what the step brings.
  if (edit.after.isInner && before && match(step.before, edit.after, before, holes)) return null;
  return match(step.after, edit.after, after, holes) && holes;
}

function firstMatch(step: Revised, { edits = [] }: Cause, difference: Difference): Match | null {
  for (const piece of widenings(step.before, difference)) {
    for (const edit of edits) {
      const holes = matchEdit(step, edit, piece);
      if (holes) return { ...piece, holes };
    }
  }
  return null;
}

function covers(found: Match, { before, after }: Difference): boolean {
  return before ? found.before !== null && contains(found.before, before) : found.after === after;
}

/** Only the student's own text can fill a blank, so no wording can give the step away. */
function blanksOf({ before: program, line }: Revised, { before, holes }: Match): Record<string, string> {
  const blanks: Record<string, string> = { line: String(before ? lineOf(program, before) : line) };
  for (const [hole, node] of Object.entries(holes))
    blanks[hole] = textOf(program, withoutBrackets(node)).replace(/\s+/g, ' ').replace(/;$/, '');
  const name = before && variableGiven(program, before);
  if (name) blanks.name = name.text;
  return blanks;
}

function otherPlaces(matches: Match[]): Record<string, string> {
  return new Set(matches.map(({ before, after }) => before ?? after)).size > 1 ? { others: 'more than one place' } : {};
}

/** The first entry that accounts for every one of these differences. */
function entryFor(step: Revised, causes: [string, Cause][], differences: Difference[]): Filled | null {
  for (const [cause, entry] of causes) {
    const matches = differences.flatMap((difference) => firstMatch(step, entry, difference) ?? []);
    if (matches[0] && differences.every((difference) => matches.some((each) => covers(each, difference))))
      return { cause, blanks: { ...blanksOf(step, matches[0]), ...otherPlaces(matches) } };
  }
  return null;
}

/** An entry for the whole step, or else for all that it does to the line that the ladder points at. */
export function nameByEdit(step: Revised, causes: [string, Cause][]): Filled | null {
  const { differences } = step;
  const isLeading = ({ before }: Difference): boolean => before !== null && lineOf(step.before, before) === step.line;
  const leading = differences.filter(isLeading);
  const ordered = [...leading, ...differences.filter((each) => !isLeading(each))];
  // Where statements go as well, the program is reworked, and one line of that says little about the old one.
  const standsAlone = differences.every(({ after }) => after !== null);
  return entryFor(step, causes, ordered) ?? (standsAlone ? entryFor(step, causes, leading) : null);
}
