/** Walks the runs of a program before and after a step side by side, to the first moment at which they part for good. */
import { contains, type Program, type Statement, statementAt } from '../../program/index.js';
import type { Moment, Recording } from '../tracing/trace.js';
import { type Alignment, isPrint } from './alignment.js';

/** How many moments ahead the runs are searched for a state that they share again. */
const REJOIN_WITHIN = 40;

/** A moment, with what is needed to compare it with one of the other run. */
export interface Event extends Moment {
  /** Undefined as a function begins. */
  statement: Statement | undefined;
  /** The statement as it was before the step. Undefined if only one of the programs has it. */
  original: Statement | undefined;
  /** The tokens of its span. */
  words: string[];
  /** All that had been printed as it began, and what it printed itself. */
  output: string;
  prints: string;
}

export function eventsOf(program: Program, { moments, output }: Recording, originals: Alignment['originals']): Event[] {
  const sites = new Map<number, Pick<Event, 'statement' | 'words'>>();
  const siteOf = (moment: Moment) => ({
    statement: moment.kind === 'call' ? undefined : statementAt(program, moment),
    words: program.tokens.flatMap((token) => (contains(moment, token) ? token.text : [])),
  });
  return moments.map((moment, i) => {
    const site = sites.get(moment.start) ?? siteOf(moment);
    sites.set(moment.start, site);
    const { statement } = site;
    const next = moments[i + 1];
    const prints = statement && isPrint(statement) ? output.slice(moment.printed, next?.printed) : '';
    const original = statement && originals.get(statement);
    return { ...moment, ...site, original, output: output.slice(0, moment.printed), prints };
  });
}

const isSamePlace = (a: Event, b: Event): boolean =>
  a.kind === b.kind &&
  a.depth === b.depth &&
  (a.kind === 'call' ? a.within === b.within : !!a.original && a.original === b.original);

/** A variable that both runs have, with different values. */
function unlike(a: Moment['values'], b: Moment['values']): string | undefined {
  return Object.keys(a).find((name) => Object.hasOwn(b, name) && a[name] !== b[name]);
}

export const afterwards = ({ values, changed }: Moment): Moment['values'] => ({ ...values, ...changed });

/** How the student's run, at `mine`, differs from the mended one, at `theirs`. */
export type Parting =
  | { kind: 'test'; mine: Event; theirs: Event }
  | { kind: 'return' | 'print' | 'extra' | 'more-passes'; mine: Event }
  | { kind: 'value' | 'counter'; mine: Event; name: string }
  /** `guard` is a test that the step adds, and that sent the mended run another way. */
  | { kind: 'missing'; mine: Event; theirs: Event; guard: Event | undefined }
  | { kind: 'unguarded'; mine: Event; guard: Event }
  | { kind: 'fewer-passes'; mine: Event; loop: Statement }
  | { kind: 'other' };

/** `isOpen` if what comes of the moment is settled by later ones, which will show any difference themselves. */
function partingAtOnePlace(mine: Event, theirs: Event, isOpen: boolean): Parting | null {
  const counter = unlike(mine.values, theirs.values);
  if (counter) return mine.statement?.kind === 'loop' ? { kind: 'counter', mine, name: counter } : { kind: 'other' };
  if (isOpen) return null;
  if (mine.held !== theirs.held) return mine.held === undefined ? { kind: 'other' } : { kind: 'test', mine, theirs };
  if (mine.returned !== theirs.returned) return { kind: 'return', mine };
  if (mine.prints !== theirs.prints) return { kind: 'print', mine };
  const name = unlike(afterwards(mine), afterwards(theirs));
  if (!name) return null;
  return mine.changed && mine.kind === 'statement' ? { kind: 'value', mine, name } : { kind: 'other' };
}

/** Whether it does something that the other run would notice. */
function acts({ kind, statement, prints, changed = {} }: Event, other: Event): boolean {
  const leaves = statement?.kind === 'return' || statement?.kind === 'jump';
  return kind === 'statement' && (leaves || prints !== '' || Object.keys(changed).some((name) => name in other.values));
}

function partingOfWays(mine: Event, theirs: Event, previous: Event | undefined): Parting {
  const guard = previous?.kind === 'condition' && !previous.original ? previous : undefined;
  if (!theirs.original && theirs.statement) return { kind: 'missing', mine, theirs, guard };
  if (!mine.original && mine.statement) return { kind: 'extra', mine };
  if (guard) return { kind: 'unguarded', mine, guard };
  if (mine.kind === 'pass') return { kind: 'more-passes', mine };
  return theirs.kind === 'pass' && theirs.original
    ? { kind: 'fewer-passes', mine, loop: theirs.original }
    : { kind: 'other' };
}

/** Where both runs are in one state again, if they soon are. What parted them then did no harm. */
function rejoining(own: Event[], mended: Event[], i: number, j: number): [number, number] | null {
  for (const [x, mine] of own.slice(i, i + REJOIN_WITHIN).entries()) {
    const isSameState = (theirs: Event, y: number): boolean =>
      x + y > 0 && isSamePlace(mine, theirs) && mine.output === theirs.output && !unlike(mine.values, theirs.values);
    const y = mended.slice(j, j + REJOIN_WITHIN).findIndex(isSameState);
    if (y >= 0) return [i + x, j + y];
  }
  return null;
}

export function firstParting(own: Event[], mended: Event[], edited: Alignment['edited']): Parting | null {
  let [i, j] = [0, 0];
  for (let [mine, theirs] = [own[i], mended[j]]; mine && theirs; [mine, theirs] = [own[i], mended[j]]) {
    const isOnePlace = isSamePlace(mine, theirs);
    if (!isOnePlace && !theirs.original && !acts(theirs, mine)) j++;
    else if (!isOnePlace && !mine.original && !acts(mine, theirs)) i++;
    else {
      const onlyCalls = own[i + 1]?.kind === 'call' && !(mine.statement && edited.has(mine.statement));
      const parting = isOnePlace
        ? partingAtOnePlace(mine, theirs, onlyCalls)
        : partingOfWays(mine, theirs, mended[j - 1]);
      // A returned value is in no variable, so the state after it does not show that it differed.
      const next = !parting ? [i + 1, j + 1] : parting.kind === 'return' ? null : rejoining(own, mended, i, j);
      if (!next) return parting;
      [i, j] = next as [number, number];
    }
  }
  return null;
}
