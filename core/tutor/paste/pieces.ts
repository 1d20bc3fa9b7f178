/** Finds the stretches of code in a text, and puts those that are one program together. */
import { definedFunctions } from '../../problem/index.js';
import { type Kind, type Line, weightOf } from './kinds.js';
import { isDeclaration, opened } from './lines.js';

export interface Piece {
  lines: Line[];
  /** Whether no words stand between it and the piece before. */
  adjoins: boolean;
  /** Whether the words before it call it an earlier version. */
  isOld?: boolean;
}

/** Outwards from a line of code, for as long as the lines belong with it. */
function reach(lines: Line[], from: number, step: 1 | -1): number {
  let [edge, depth] = [from, opened(lines[from]?.bones ?? '')];
  for (let i = from + step; lines[i]; i += step) {
    const { kind, bones, indented } = lines[i] as Line;
    const continues = step === 1 && depth > 0 && kind === 'other' && /[,)\]]$/.test(bones);
    // Above a program, an indented line is more likely the end of some output than a statement.
    if (kind === 'attached' ? step === -1 && indented && /^\W/.test(bones) : kind !== 'blank' && !continues) break;
    if (kind !== 'blank') edge = i;
    depth += opened(bones);
  }
  return edge;
}

/** The code between lines of the kinds that end a program, each stretch without the words at its edges. */
export function piecesIn(lines: Line[], breaks: readonly Kind[]): Piece[] {
  const stretches: Line[][] = [[]];
  for (const line of lines) {
    if (breaks.includes(line.kind)) stretches.push([]);
    else stretches.at(-1)?.push(line);
  }
  const isCode = ({ kind }: Line) => kind === 'code';
  return stretches
    .filter((stretch) => stretch.some(isCode))
    .map((stretch) => {
      const [start, end] = [
        reach(stretch, stretch.findIndex(isCode), -1),
        reach(stretch, stretch.findLastIndex(isCode), 1),
      ];
      return { lines: stretch.slice(start, end + 1), adjoins: false };
    });
}

/** A program so far. */
interface Draft {
  lines: Line[];
  known: Set<string>;
  functions: Set<string>;
  declares: boolean;
  /** Whether it reads input, as the main part of a script does and a test call does not. */
  reads: boolean;
  prints: boolean;
  /** What it calls, and whether it calls anything outside a function, as a script does that is whole. */
  calls: Set<string>;
  drives: boolean;
  isOld: boolean;
  depth: number;
  weight: number;
}

function draftOf({ lines, isOld = false }: Omit<Piece, 'adjoins'>): Draft {
  const bones = lines.map((line) => line.bones).filter(Boolean);
  const functions = new Set(
    definedFunctions(bones.join('\n')).filter((name) => !/^(if|for|while|switch|catch)$/.test(name)),
  );
  return {
    lines: [...lines],
    known: new Set(bones),
    functions,
    declares: functions.size > 0 || bones.some(isDeclaration),
    reads: bones.some((each) => /\binput\(|\bstdin\b/.test(each)),
    prints: bones.some((each) => /\bprint\(|\bstdout\b/.test(each)),
    calls: new Set(bones.flatMap((each) => (isDeclaration(each) ? [] : (each.match(/\b\w+(?=\()/g) ?? [])))),
    drives: lines.some(({ bones, indented }) => !indented && /^[^@]*\(/.test(bones) && !isDeclaration(bones)),
    isOld,
    depth: bones.reduce((sum, each) => sum + opened(each), 0),
    weight: weightOf(lines),
  };
}

function extend(draft: Draft, next: Draft): void {
  for (const line of next.lines) draft.lines.push(line);
  for (const bones of next.known) draft.known.add(bones);
  for (const name of next.functions) draft.functions.add(name);
  draft.declares ||= next.declares;
  for (const name of next.calls) draft.calls.add(name);
  draft.reads ||= next.reads;
  draft.prints ||= next.prints;
  draft.drives ||= next.drives;
  draft.depth += next.depth;
  draft.weight += next.weight;
}

const isExcerpt = (part: Draft, whole: Draft): boolean => [...part.known].every((bones) => whole.known.has(bones));

/** Whether a script would do nothing without the next piece, which is then no mere trial of it. */
function needs(draft: Draft, next: Draft): boolean {
  if (draft.functions.size > 0) {
    if (!draft.reads && next.reads) return true;
    const isCalled = [...next.calls].some((name) => draft.functions.has(name));
    return isCalled && !draft.drives && (draft.reads || draft.prints);
  }
  if (draft.prints || next.weight === 0) return false;
  return draft.reads ? next.prints && !next.reads : draft.declares && !draft.drives;
}

/** Whether the next piece defines what a script has already called, and so belongs above it. */
function precedes(next: Draft, draft: Draft): boolean {
  return (
    draft.functions.size === 0 &&
    draft.reads &&
    !next.drives &&
    [...next.functions].some((name) => draft.calls.has(name))
  );
}

function continues(draft: Draft, next: Draft, adjoins: boolean): boolean {
  if ([...next.functions].some((name) => draft.functions.has(name))) return false;
  if ((draft.depth > 0 && next.depth < 0) || draft.lines.at(-1)?.bones.endsWith(':')) return true;
  if (isExcerpt(next, draft) && next.known.size > 0) return false;
  if (draft.known.size === 0 || next.known.size === 0) return true;
  if (needs(draft, next)) return true;
  const first = next.lines.find(({ bones }) => bones !== '');
  const isStatement = next.weight > 0 || /^[a-z]+\b/.test(first?.bones ?? '');
  if (draft.declares && (next.declares || (first?.indented && isStatement && draft.lines.at(-1)?.bones !== '}')))
    return true;
  return adjoins && next.weight > 0 && draft.weight > 0 && (draft.depth > 0 || draft.lines.at(-1)?.bones !== '}');
}

/** A later version of the same functions is the one meant, even if it is shorter, unless the student says otherwise. */
function supersedes(later: Draft, best: Draft): boolean {
  const [old, fresh] = later.isOld ? [later, best] : [best, later];
  const isVersion = 2 * fresh.weight >= old.weight && fresh.functions.size >= Math.min(1, old.functions.size);
  if (old.isOld && !fresh.isOld && fresh.weight > 0 && isVersion && !isExcerpt(fresh, old)) return fresh === later;
  const { functions } = best;
  const rewrites =
    functions.size > 0 &&
    later.functions.size >= functions.size &&
    [...functions].every((name) => later.functions.has(name));
  if (rewrites && 2 * later.weight >= best.weight && !isExcerpt(later, best)) return true;
  // Test calls and printed values may outnumber the lines of a short function.
  const [lesser, greater] = functions.size > 0 ? [later, best] : [best, later];
  const isOutranked = greater.functions.size > 0 && !lesser.declares && !lesser.reads && !isExcerpt(greater, lesser);
  if (isOutranked) return greater === later;
  return (later.weight - best.weight || later.lines.length - best.lines.length) > 0;
}

/** The pieces that are not part of the program are excerpts, older versions, test calls or output. */
export function assemble(pieces: readonly Piece[]): Line[] {
  const drafts: Draft[] = [];
  for (const piece of pieces) {
    const [draft, next] = [drafts.at(-1), draftOf(piece)];
    if (draft && precedes(next, draft)) {
      extend(next, draft);
      drafts[drafts.length - 1] = next;
    } else if (draft && continues(draft, next, piece.adjoins)) extend(draft, next);
    else if (!draft || next.weight > 0 || draft.weight === 0) drafts.push(next);
  }
  return drafts.reduce((best, later) => (supersedes(later, best) ? later : best), draftOf({ lines: [] })).lines;
}
