/** Recognises what an instructor has brought, and reads it. Nothing is run, and no database is touched. */
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { noting, throwFaults } from '../course/faults.js';
import { openFolder } from '../course/folder.js';
import { idClashes, requireProblem } from '../course/ids.js';
import type { Listing } from '../course/listing.js';
import { type CourseSource, readCourse } from '../course/read-course.js';
import { InputError } from '../input-error.js';
import { extractArchive } from './archive.js';
import { coderunner } from './coderunner.js';
import { table } from './csv.js';
import { type Context, type Format, type ImportOptions, type Offer, plural, Unsupported } from './format.js';
import { GRADESCOPE_LISTS, gradescope } from './gradescope.js';
import { kattis } from './kattis/index.js';
import { attach } from './programs.js';
import { MAIN_TABLE, progsnap } from './progsnap.js';
import { submissionFolder } from './submission-folder.js';
import { testFolder } from './test-folder.js';
import { openTree, singleFile, stemOf, subtrees, type Tree } from './tree.js';

/** These are told by a file of a certain name, at the top or inside folders that hold nothing else. */
const MARKED: Format[] = [kattis, progsnap, gradescope];
/** These are told by the kinds of their files. The first that fits is taken. */
const UNMARKED: Format[] = [testFolder, coderunner, table, submissionFolder];
/** Naming one of these files names the folder that it belongs to. */
const MARKERS = ['problem.yaml', MAIN_TABLE, ...GRADESCOPE_LISTS].map((name) => name.toLowerCase());
/** Of the places skipped for one reason. */
const PLACES_SHOWN = 3;

const REMEDY =
  'Rung reads a course folder with problems/ID/problem.yaml, folders of .in and .out files, Kattis packages, ' +
  'CodeRunner XML, ProgSnap2, Gradescope exports, and CSV files or folders of submissions, zipped or not.';

export interface Source extends CourseSource {
  /** What it was recognised as. */
  name: string;
  /** What was made of each file. */
  read: string[];
  /** Places by reason. */
  skipped: Map<string, string[]>;
}

/** A line for each reason. */
export function describeSkipped(skipped: Source['skipped'], most = PLACES_SHOWN): string[] {
  return [...skipped].map(([reason, places]) => {
    const more = places.length > most ? ` and ${places.length - most} more` : '';
    return `${places.slice(0, most).join('; ')}${more}: ${reason}.`;
  });
}

function readOffer(offer: Offer, context: Context): ReturnType<Offer['read']> {
  try {
    const read = noting(context.faults, offer.read);
    if (read?.problem.tests.length === 0) context.faults.push(`${read.problem.place}: has no tests that Rung can use.`);
    return read;
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    // One that was asked for by name must not go missing quietly.
    if (context.options.problems.length > 0) context.faults.push(`${error.place}: ${error.message}.`);
    else context.skip(error.place, error.message);
    return undefined;
  }
}

function readProblems(offers: Offer[], context: Context): Pick<CourseSource, 'problems' | 'history'> {
  const named = offers.length > 0 ? context.options.problems.map((id) => requireProblem(offers, id)) : [];
  const chosen = offers.filter((offer) => named.length === 0 || named.includes(offer));
  const read = chosen.flatMap((offer) => readOffer(offer, context) ?? []);
  const problems = read.map(({ problem }) => problem);
  context.faults.push(...idClashes(problems));
  const history = read.flatMap(({ problem, programs }) =>
    programs.map((code) => ({ problem: problem.id, code, student: null, order: null })),
  );
  return { problems, history };
}

function readAs(format: Format, tree: Tree, shown: string, options: ImportOptions, known: readonly Listing[]): Source {
  const [read, skipped] = [[] as string[], new Map<string, string[]>()];
  const context: Context = {
    options,
    known,
    faults: [],
    read: (place, as) => read.push(`${place === '.' ? shown : place}: ${as}.`),
    skip: (place, reason) => skipped.get(reason)?.push(place) ?? skipped.set(reason, [place]),
  };
  if ('submissions' in format && (known.length === 0 || !options.history)) {
    const remedy = options.history
      ? 'Import its problems first, or check --data and --course.'
      : 'Leave out --no-history.';
    throw new InputError(`${shown} is ${format.name}, which holds history and no tests. ${remedy}`);
  }
  const content = noting(context.faults, () =>
    'offers' in format
      ? readProblems(format.offers(tree, context), context)
      : { problems: [], history: attach(format.submissions(tree, context), context) },
  );
  throwFaults(`Nothing was imported from ${shown}, read as ${format.name}. Mend this:`, context.faults);
  if (!content || content.problems.length + content.history.length === 0) {
    throwFaults(`Nothing was imported from ${shown}, read as ${format.name}. Skipped:`, describeSkipped(skipped));
    throw new InputError(`Nothing was imported: ${shown}, read as ${format.name}, holds nothing that was asked for.`);
  }
  return {
    ...content,
    format: format.id,
    name: format.name,
    dropsHistory: !options.history,
    warnings: [],
    read,
    skipped,
  };
}

/** A problem of Rung's own has a problem.yaml as a Kattis package does, but no data/. */
function isCourse(path: string): boolean {
  const problems = openFolder(path).enter('problems');
  const folders = problems?.folders.flatMap((name) => problems.enter(name) ?? []) ?? [];
  const described = folders.filter((folder) => folder.files.some((file) => /^problem\.ya?ml$/i.test(file)));
  return described.length > 0 && !described.every((folder) => folder.enter('data'));
}

function readOwn(path: string, shown: string, options: ImportOptions): Source {
  const course = readCourse(path, options, shown);
  const read = course.problems.map(
    ({ id, tests }) => `problems/${id}: a problem with ${plural(tests.length, 'test')}.`,
  );
  if (course.history.length > 0) read.push(`history.jsonl: ${plural(course.history.length, 'row')}.`);
  return { ...course, name: 'a course folder', read, skipped: new Map() };
}

function readTree(top: Tree, shown: string, options: ImportOptions, known: readonly Listing[]): Source {
  let tree: Tree | undefined = top;
  for (; tree; tree = tree.folders.length === 1 ? subtrees(tree)[0] : undefined) {
    const here: Tree = tree;
    if (here.folders.length > 0 && isCourse(here.path())) return readOwn(here.path(), shown, options);
    const marked = MARKED.find((format) => format.recognises(here));
    if (marked) return readAs(marked, here, shown, options, known);
  }
  // Read as plain files, these would lose their settings or their marks without a word.
  const part = top.files.find((file) => [...MARKERS, 'codestates.csv'].includes(basename(file).toLowerCase()));
  if (part) {
    throw new InputError(
      `${shown} holds ${part}, but is not one whole course, package or export. Name the folder that has problems/, ` +
        `problem.yaml and data/, ${MAIN_TABLE} or ${GRADESCOPE_LISTS[0]} directly in it.`,
    );
  }
  const format = UNMARKED.find((each) => each.recognises(top));
  if (!format) throw new InputError(`${shown} has no problems or submissions in it. ${REMEDY}`);
  return readAs(format, top, shown, options, known);
}

/** `known` holds the course's problems so far, to which a source of history alone is attached. */
export async function readSource(path: string, options: ImportOptions, known: readonly Listing[]): Promise<Source> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new InputError(`${path} is not a folder or a file. Check the path.`);
  const name = basename(path).toLowerCase();
  if (found.isDirectory() || MARKERS.includes(name)) {
    const folder = found.isDirectory() ? path : dirname(path);
    // A course folder may keep anything beside its problems, so it is not walked.
    return isCourse(folder) ? readOwn(folder, path, options) : readTree(openTree(folder), path, options, known);
  }
  if (!/\.(zip|kpp)$/.test(name)) return readTree(singleFile(path), path, options, known);

  const scratch = mkdtempSync(join(tmpdir(), 'rung-import-'));
  try {
    await extractArchive(path, scratch);
    return readTree(openTree(scratch, stemOf(path)), path, options, known);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
