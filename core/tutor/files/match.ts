/** Works out which of a problem's files each file that was sent is. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { type Problem, usedNames } from '../../problem/index.js';
import { baseOf, isHeader, isNamedAsTest, isSource, LIKENESS, likeness, stemOf } from './names.js';
import { hasEntry, namesOf, outlineOf } from './outline.js';
import { definedIn, type Slot, slotsByContent, slotsByName } from './slots.js';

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

const READS_INPUT = /\b(input\(|stdin|argv|scanf|getchar|cin|System\.in)/;

/** A test of whether a file does what the problem asks: it defines what the tests call, or is a program that reads. */
function solverOf(problem: Problem, [main]: [Slot, ...Slot[]]): (file: SourceFile) => boolean {
  const { language, tests } = problem;
  if (tests.some(({ input }) => input.kind === 'stdin'))
    return (file) => READS_INPUT.test(file.text) && hasEntry(outlineOf(file, language), file.text, language);
  const used = usedNames(problem);
  const isTested = (name: string) => name !== 'main' && used.has(name) && main.defines.has(name);
  return (file) => [...definedIn(outlineOf(file, language))].some(isTested);
}

/** The files of which the course's own are used. Many a student's program is called `test.py` or `prime_test.py`. */
function coursesAmong(all: readonly SourceFile[], slots: [Slot, ...Slot[]], problem: Problem): SourceFile[] {
  const { settings, suites } = problem;
  const theirs = [...(settings.files ?? []), ...(suites?.all.tests ?? []), ...(suites?.all.support ?? [])];
  const isOneOf = (files: readonly { name: string }[], { name }: SourceFile) =>
    files.some((file) => likeness(name, file.name) >= LIKENESS.base);
  const isAlone = all.filter(({ name }) => isSource(name) || name === '').length <= 1;
  const hasMain = all.some(({ name }) => !isNamedAsTest(name) && likeness(name, slots[0].name) >= LIKENESS.part);
  const solves = solverOf(problem, slots);
  const isTest = (file: SourceFile) => {
    const usesFramework = IMPORTS_FRAMEWORK.test(file.text);
    return isAlone ? suites !== undefined && usesFramework : usesFramework || hasMain || !solves(file);
  };
  return all.filter(
    (file) => !isOneOf(slots, file) && (isOneOf(theirs, file) || (isNamedAsTest(file.name) && isTest(file))),
  );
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
  slots: [Slot, ...Slot[]],
  problem: Problem,
): SourceFile[] {
  const sources = unplaced.filter(({ name }) => name === '' || isSource(name, problem.language));
  const free = sources.filter((file) => !isHeader(file.name) && !imported.has(file));
  const solving = sources.filter((file) => !isHeader(file.name)).filter(solverOf(problem, slots));
  // A script that only tries out the tested functions is not the program, but one that starts a program is.
  const isRun = problem.tests.some(({ input }) => input.kind === 'stdin');
  const likeliest = !isRun && solving.length === 1 ? solving : free.filter((file) => solving.includes(file));
  const starting = free.filter(
    (file) => isRun && hasEntry(outlineOf(file, problem.language), file.text, problem.language),
  );
  return [likeliest, starting, free, sources, unplaced.slice(0, 1)].find((files) => files.length > 0) ?? [];
}

export function matchFiles(all: readonly SourceFile[], slots: [Slot, ...Slot[]], problem: Problem): Match | Doubt {
  const given = coursesAmong(all, slots, problem);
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
      slots,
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
