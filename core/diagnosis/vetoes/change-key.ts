/** What makes a change to one student's program the same change as one to another's. */
import { diffArrays } from 'diff';
import { hashOf } from '../../common/index.js';
import { distance, type Grammar } from '../../program/index.js';
import { Outline } from './outline.js';
import { type Phrase, TYPES } from './phrases.js';

/** A hash for each small part of a change, together with its place. None of the code can be read from it. */
export type ChangeKey = string[];

/** Hexadecimal digits. Parts are compared only within a problem. */
const PART_LENGTH = 16;
/** Two phrases are one phrase, changed, if no more than this share of the longer one's words differ. */
const MAX_CHANGED_SHARE = 0.6;
/** Phrases or words that may differ, and pairs of phrases that are compared. More is a rewrite, and slow to compare. */
const MAX_DIFFERENCES = 200;

const partOf = (...description: unknown[]): string => hashOf(...description).slice(0, PART_LENGTH);

/** The items from `from` up to `to` in the old list, which give way to those from `newFrom` up to `newTo`. */
type Run = Record<'from' | 'to' | 'newFrom' | 'newTo', number>;

function runsBetween(before: string[], after: string[]): Run[] {
  const changes = diffArrays(before, after, { maxEditLength: MAX_DIFFERENCES });
  if (!changes) return [{ from: 0, to: before.length, newFrom: 0, newTo: after.length }];
  const runs: Run[] = [];
  let run = { from: 0, to: 0, newFrom: 0, newTo: 0 };
  for (const { added, removed, count } of changes) {
    if (!added) run.to += count;
    if (!removed) run.newTo += count;
    if (!added && !removed) run = { ...run, from: run.to, newFrom: run.newTo };
    else if (runs.at(-1)?.from === run.from) runs[runs.length - 1] = { ...run };
    else runs.push({ ...run });
  }
  return runs;
}

const indexes = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, at) => from + at);

/** The old phrase and the new one of a run that are most alike, if any are alike at all. */
function nearestPair(old: Phrase[], fresh: Phrase[], { from, to, newFrom, newTo }: Run): [number, number] | undefined {
  if ((to - from) * (newTo - newFrom) > MAX_DIFFERENCES) return undefined;
  const pairs = indexes(from, to).flatMap((i) =>
    indexes(newFrom, newTo).map((j) => {
      const [a, b] = [(old[i] as Phrase).words, (fresh[j] as Phrase).words];
      const longer = Math.max(a.length, b.length);
      return { i, j, changed: longer > MAX_DIFFERENCES ? 1 : distance(a, b) / longer };
    }),
  );
  const [best] = pairs.sort((a, b) => a.changed - b.changed);
  return best && best.changed <= MAX_CHANGED_SHARE ? [best.i, best.j] : undefined;
}

/** The keys of changes to one program. */
export class ChangeKeys {
  private readonly own: Outline;

  constructor(
    private readonly grammar: Grammar,
    private readonly code: string,
  ) {
    this.own = new Outline(grammar, code);
  }

  /** Of the change that gives this program. A larger change that includes it has all of its parts. */
  ofChange(changed: string): ChangeKey {
    const other = new Outline(this.grammar, changed);
    const textsOf = ({ phrases }: Outline) => phrases.map(({ words, depth }) => `${depth} ${words.join(' ')}`);
    const parts = runsBetween(textsOf(this.own), textsOf(other)).flatMap((run) => this.partsOfRun(other, run));
    return parts.length > 0 ? [...new Set(parts)].sort() : [this.layoutPart(changed)];
  }

  /** Of a hint that points at a line and shows no change. */
  ofPlace(line: number, cause: string | null): ChangeKey {
    const start = this.code.split('\n', line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    return [partOf('place', this.own.placeAt(start), cause)];
  }

  private partsOfRun(other: Outline, run: Run): string[] {
    const { own } = this;
    const pair = nearestPair(own.phrases, other.phrases, run);
    if (pair) {
      const [i, j] = pair;
      return [
        ...this.partsOfRun(other, { ...run, to: i, newTo: j }),
        ...this.partsOfPhrase(i, other.phrases[j] as Phrase),
        ...this.partsOfRun(other, { ...run, from: i + 1, newFrom: j + 1 }),
      ];
    }
    const deleted = indexes(run.from, run.to).map((at) => {
      const phrase = own.phrases[at] as Phrase;
      return partOf('delete', own.places[at], own.anonymous(phrase, phrase));
    });
    const inserted = indexes(run.newFrom, run.newTo).map((at) => {
      const phrase = other.phrases[at] as Phrase;
      const deeper = phrase.depth - (own.phrases[run.from]?.depth ?? 0);
      return partOf('insert', own.gaps[run.from], other.within[at], deeper, own.anonymous(phrase));
    });
    return [...deleted, ...inserted];
  }

  private partsOfPhrase(at: number, changed: Phrase): string[] {
    const { own } = this;
    const phrase = own.phrases[at] as Phrase;
    const [before, after] = [own.anonymous(phrase, phrase), own.anonymous(changed, phrase)];
    const swaps = runsBetween(before, after).map(({ from, to, newFrom, newTo }) => {
      const [gone, come] = [before.slice(from, to), after.slice(newFrom, newTo)];
      const [first = ''] = gone;
      if (gone.length === 1 && first.startsWith('"')) return partOf('reword', own.placeOfString(at, first), gone, come);
      const offset = before.slice(0, from).filter((word) => !TYPES.has(word)).length;
      return partOf('swap', own.places[at], offset, gone, come);
    });
    const deeper = changed.depth - phrase.depth;
    return deeper === 0 ? swaps : [...swaps, partOf('nest', own.places[at], deeper)];
  }

  /** A brace or a blank that a compiler wants may leave every phrase as it was. */
  private layoutPart(changed: string): string {
    let same = 0;
    while (same < this.code.length && this.code[same] === changed[same]) same++;
    return partOf('layout', this.own.placeAt(same), Math.sign(changed.length - this.code.length));
  }
}
