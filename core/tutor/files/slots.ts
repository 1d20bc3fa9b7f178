/** The files that a student writes for a problem, and which of them some code is. */
import type { Language, SourceFile } from '../../../sandboxes/sandbox.js';
import type { Problem } from '../../problem/index.js';
import { baseOf, isHeader, LIKENESS, likeness, stemOf } from './names.js';
import { type Item, namesOf, outline, outlineOf } from './outline.js';

export interface Slot {
  /** Empty for the main file of a problem that gives it no name. */
  name: string;
  /** What stands in if the file is not sent. */
  fallback: { text: string; from: 'last' | 'starter' } | null;
  /** The functions and classes that it is known to hold. */
  defines: Set<string>;
  /** Whether the problem has it. If not, the student added it to an earlier submission. */
  isGiven: boolean;
}

export const definedIn = (items: readonly Item[]): Set<string> => namesOf(items, 'function', 'class');

/** The main file first. `last` is the student's latest submission to the problem. */
export function slotsOf(problem: Problem, last: readonly SourceFile[]): [Slot, ...Slot[]] {
  const { settings, starter = [], reference, referenceFiles = [], language } = problem;
  const main = settings.name ?? '';
  const named = (files: readonly SourceFile[]) => files.map(({ name, text }) => ({ name: name || main, text }));
  const [own, given, solved] = [named(last), named(starter), named([{ name: '', text: reference }, ...referenceFiles])];

  function slotOf(name: string): Slot {
    const [latest, first, right] = [own, given, solved].map((files) => files.find((file) => file.name === name)?.text);
    const text = latest ?? first;
    return {
      name,
      fallback: text === undefined ? null : { text, from: text === first ? 'starter' : 'last' },
      defines: definedIn([latest, first, right].flatMap((each) => outline(each ?? '', language))),
      isGiven: name === main || first !== undefined,
    };
  }
  const others = new Set([...given, ...own].map(({ name }) => name).filter((name) => name !== main));
  return [slotOf(main), ...[...others].map(slotOf)];
}

function best<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const top = Math.max(...scores);
  return items.filter((_, at) => top > 0 && scores[at] === top);
}

/** `bank_account (1).py` is `bank_account.py`, though it is like `account.py` too. */
export function slotsByName(name: string, slots: readonly Slot[]): Slot[] {
  const alike = best(slots, (slot) => likeness(name, slot.name));
  return best(alike, (slot) => (likeness(name, slot.name) === LIKENESS.part ? stemOf(slot.name).length : 1));
}

const guardOf = (text: string): string | undefined => /^[ \t]*#\s*ifndef\s+(\w+)\s+#\s*define\s+\1\b/m.exec(text)?.[1];

function readsAsHeader(text: string, items: readonly Item[]): boolean {
  if (guardOf(text) || /^[ \t]*#\s*pragma\s+once/m.test(text)) return true;
  const outermost = items.flatMap((item) => (item.kind === 'namespace' ? item.members : [item]));
  const declares = ({ kind, name }: Item) =>
    kind === 'class' || (kind === 'other' && /^\w+ [^=]*\w \( .*;$/.test(name));
  return outermost.some(declares) && !outermost.some(({ kind }) => kind === 'function');
}

/** More than any count of shared functions. */
const DECISIVE = 1000;

/** The slots that the text fits best, by its public class, its guard or header, and what it defines. */
export function slotsByContent(file: SourceFile, slots: readonly Slot[], language: Language): Slot[] {
  const { name, text } = file;
  const items = outlineOf(file, language);
  const classes = items.filter(({ kind }) => kind === 'class');
  const [defined, guard] = [[...definedIn(items)], guardOf(text)?.toLowerCase().replaceAll('_', '')];
  const wantsHeader = /^c/.test(language) && (name ? isHeader(name) : readsAsHeader(text, items));

  return best(slots, (slot) => {
    const stem = stemOf(slot.name);
    const shared = defined.filter((each) => slot.defines.has(each)).length;
    if (language === 'java' && classes.length > 0 && stem) {
      const own = classes.find((each) => each.name === stem);
      if (own) return DECISIVE * (/\bpublic\b/.test(text.slice(own.start, own.bodyStart)) ? 2 : 1);
      return slots.length > 1 ? 0 : shared;
    }
    if (!isHeader(slot.name)) {
      const isItsSource = stem !== '' && text.includes(`"${stem}.h`) && !defined.includes('main');
      return wantsHeader && slots.some((each) => isHeader(each.name)) ? 0 : shared + Number(isItsSource) / 2;
    }
    // A function that a header holds in the reference may still belong in the student's source file.
    if (!wantsHeader) {
      const held = definedIn(outline(slot.fallback?.text ?? '', language));
      return name ? 0 : 2 * defined.filter((each) => held.has(each)).length;
    }
    const isItsGuard = guard?.startsWith(baseOf(slot.name).toLowerCase().replace(/[\W_]/g, ''));
    return (isItsGuard ? DECISIVE : shared) + Number(!name) / 2;
  });
}
