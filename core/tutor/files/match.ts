/** Works out which of a problem's files each file that was sent is. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import type { Problem } from '../../problem/index.js';
import { baseOf, isHeader, isNamedAsTest, isSource, LIKENESS, likeness, stemOf } from './names.js';
import { namesOf, outlineOf } from './outline.js';
import { type Slot, slotsByContent, slotsByName } from './slots.js';

/** What only the student can settle: which of several files is a slot's, or which of several slots a file is. */
export interface Doubt {
  files: SourceFile[];
  slots: string[];
}

export interface Match {
  /** For each slot, what was sent for it: one file, or blocks in their order. */
  placed: Map<Slot, SourceFile[]>;
  /** Test files and support files, of which the course's own are used. */
  given: SourceFile[];
  /** Those that are none of the problem's. The program may use them. */
  others: SourceFile[];
}

const IMPORTS_FRAMEWORK =
  /^[ \t]*(import|from|#\s*include)\b.*\b(pytest|unittest|junit|unity|catch\w*|gtest|doctest\.h)\b/m;

function isCourses({ name, text }: SourceFile, { settings, suites }: Problem, isAlone: boolean): boolean {
  const theirs = [...(settings.files ?? []), ...(suites?.all.tests ?? []), ...(suites?.all.support ?? [])];
  if (theirs.some((file) => likeness(name, file.name) >= LIKENESS.base)) return true;
  // Many a student's only program is called test.py.
  return isNamedAsTest(name) && (!isAlone || (suites !== undefined && IMPORTS_FRAMEWORK.test(text)));
}

/** Whether a Java file says by its name and its class that it is a class of its own. */
function isOwnClass(file: SourceFile, slots: readonly Slot[]): boolean {
  const { name } = file;
  if (!/\.java$/.test(name) || slots[0]?.name === '') return false;
  const classes = namesOf(outlineOf(file, 'java'), 'class');
  return classes.has(stemOf(name)) && !slots.some((slot) => classes.has(stemOf(slot.name)));
}

/** The files that one of them imports or includes by the name that they came under. */
export function importedAmong(sent: readonly SourceFile[]): Set<SourceFile> {
  const imports = sent.flatMap(({ text }) => text.match(/^[ \t]*(import|from|# *include)\b.*/gm) ?? []);
  const words = new Set(imports.flatMap((line) => line.match(/[^\s,"<>/]+/g) ?? []));
  return new Set(sent.filter(({ name }) => words.has(/\.py$/.test(name) ? stemOf(name) : baseOf(name))));
}

interface Claim {
  file: SourceFile;
  slots: Slot[];
  strength: number;
}

function claimOf(
  file: SourceFile,
  imported: ReadonlySet<SourceFile>,
  isAlone: boolean,
  slots: readonly Slot[],
  { language }: Problem,
): Claim {
  const named = slotsByName(file.name, slots);
  const strength = likeness(file.name, named[0]?.name ?? '');
  if (strength >= LIKENESS.base) return { file, slots: named, strength };
  const isApart = !isAlone && (imported.has(file) || isOwnClass(file, slots));
  if (isApart) return { file, slots: [], strength };
  if (named.length > 0) return { file, slots: named, strength };
  const isCode = file.name === '' || isAlone || isSource(file.name, language);
  return { file, slots: isCode ? slotsByContent(file, slots, language) : [], strength };
}

const depthOf = ({ name }: SourceFile): number => name.split('/').length;

/** Those with the best name, and of those the ones nearest the top of their folder. Copies count once. */
function strongest(claims: readonly Claim[]): SourceFile[] {
  const ranked = claims.toSorted((a, b) => b.strength - a.strength || depthOf(a.file) - depthOf(b.file));
  const [top] = ranked;
  const level = ranked.filter(
    ({ file, strength }) => strength === top?.strength && depthOf(file) === depthOf(top.file),
  );
  return level
    .map(({ file }) => file)
    .filter((file, at, all) => all.findIndex(({ text }) => text === file.text) === at);
}

/** With nothing else for the main slot, the files that could be the program. */
function couldBeMain(
  unplaced: readonly SourceFile[],
  imported: ReadonlySet<SourceFile>,
  problem: Problem,
): SourceFile[] {
  const sources = unplaced.filter(({ name }) => name === '' || isSource(name, problem.language));
  const free = sources.filter((file) => !isHeader(file.name) && !imported.has(file));
  return [free, sources, unplaced.slice(0, 1)].find((files) => files.length > 0) ?? [];
}

export function matchFiles(all: readonly SourceFile[], slots: [Slot, ...Slot[]], problem: Problem): Match | Doubt {
  const isSlots = ({ name }: SourceFile) => slots.some((slot) => likeness(name, slot.name) >= LIKENESS.base);
  const isAlone = all.filter(({ name }) => isSource(name) || name === '').length <= 1;
  const given = all.filter((file) => !isSlots(file) && isCourses(file, problem, isAlone));
  const sent = all.filter((file) => !given.includes(file));
  const imported = importedAmong(sent);
  const claims = sent.map((file) => claimOf(file, imported, sent.length === 1, slots, problem));

  const isTaken = (slot: Slot, { strength }: Claim) =>
    claims.some((other) => other.strength > strength && other.slots.includes(slot));
  for (const claim of claims) claim.slots = claim.slots.filter((slot) => !isTaken(slot, claim));
  const torn = claims.find((claim) => claim.slots.length > 1);
  if (torn) return { files: [torn.file], slots: torn.slots.map(({ name }) => name) };

  const [main] = slots;
  const isPlaced = (some: (slot: Slot) => boolean) => claims.some((claim) => claim.slots.some(some));
  // A further class, sent alone, is an addition to the files that stand in for the rest.
  const isAddition = main.fallback?.from === 'last' && sent.every((file) => isOwnClass(file, slots));
  if (!isAddition && !isPlaced((slot) => slot === main || main.fallback !== null)) {
    const unplaced = claims.filter((claim) => claim.slots.length === 0);
    const files = couldBeMain(
      unplaced.map(({ file }) => file),
      imported,
      problem,
    );
    for (const claim of unplaced) if (files.includes(claim.file)) claim.slots = [main];
  }

  const placed = new Map<Slot, SourceFile[]>();
  for (const slot of slots) {
    const files = strongest(claims.filter((claim) => claim.slots.includes(slot)));
    if (new Set(files.map(({ name }) => name)).size > 1) return { files, slots: [slot.name] };
    if (files.length > 0) placed.set(slot, files);
  }
  const taken = [...placed.values()].flat();
  return { placed, given, others: sent.filter((file) => !taken.includes(file)) };
}

/** The files, with the doubt settled by the name that a student answered. Nothing if that is none of the choices. */
export function settle(sent: readonly SourceFile[], { files, slots }: Doubt, typed: string): SourceFile[] | undefined {
  const isTyped = (name: string) => likeness(name, typed) >= LIKENESS.path;
  const [file, slot] =
    files.length > 1 ? [files.find(({ name }) => isTyped(name)), slots[0]] : [files[0], slots.find(isTyped)];
  if (!file || slot === undefined) return undefined;
  return sent.flatMap((each) => (each === file ? [{ ...file, name: slot }] : files.includes(each) ? [] : [each]));
}
