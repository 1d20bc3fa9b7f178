/** Recognises what an instructor has brought, and reads it. Nothing is run, and no database is touched. */

import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { append } from '../../../sandboxes/collections.js';
import { counted, InputError } from '../../common/index.js';
import { idClashes, type Listing } from '../../problem/index.js';
import { noting, throwFaults } from '../faults.js';
import { type CourseSource, readCourse, selected } from '../read-course.js';
import { type Context, type Format, type ImportOptions, type Offer, Unsupported } from './format.js';
import { attach, problemFinder } from './programs.js';
import { BAD_LINK, openTree, refuseLink, singleFile, type Tree } from './tree.js';

/** Of the places skipped for one reason. */
const PLACES_SHOWN = 3;

export interface Source extends CourseSource {
  /** What it was recognised as. */
  name: string;
  /** What was made of each file. */
  read: string[];
  /** Places by reason. */
  skipped: Map<string, string[]>;
}

/** Rows of one file are listed as `a.csv, row 2, 5, 9`. */
function listed(places: string[]): string {
  const tableOf = (place = '') => /^.*, row (?=\d+$)/.exec(place)?.[0];
  const parts = places.map((place, index) => {
    const table = tableOf(place);
    if (table && table === tableOf(places[index - 1])) return `, ${place.slice(table.length)}`;
    return index > 0 ? `; ${place}` : place;
  });
  return parts.join('');
}

/** Of the places skipped for one reason, in a dry run. */
export const PLACES_LISTED = 20;

/** A line for each reason. */
export function describeSkipped(skipped: Source['skipped'], most = PLACES_SHOWN): string[] {
  return [...skipped].map(([reason, places]) => {
    const more = places.length > most ? ` and ${places.length - most} more` : '';
    return `${listed(places.slice(0, most))}${more}: ${reason}.`;
  });
}

function readOffer(offer: Offer, context: Context): ReturnType<Offer['read']> {
  try {
    const read = noting(context.faults, offer.read);
    if (read?.problem.tests.length === 0 && !read.problem.suite)
      context.faults.push(`${read.problem.place}: has no tests that Rung can use.`);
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
  const chosen = offers.length > 0 ? selected(offers, context.options) : [];
  if (context.options.reference !== undefined && chosen.length > 1) {
    throw new InputError('There are several problems here, and --reference is for one. Choose it with --problem ID.');
  }
  const read = chosen.flatMap((offer) => readOffer(offer, context) ?? []);
  const problems = read.map(({ problem }) => problem);
  context.faults.push(...idClashes(problems));
  const history = read.flatMap(({ problem, programs }) =>
    programs.map((code) => ({ problem: problem.id, code, student: null, order: null })),
  );
  return { problems, history };
}

/** What is known so far of one source, which messages call `shown`. */
type Reading = Context & { shown: string; notes: Pick<Source, 'read' | 'skipped'> };

function startReading(shown: string, options: ImportOptions, known: readonly Listing[]): Reading {
  const [read, skipped] = [[] as string[], new Map<string, string[]>()];
  return {
    shown,
    notes: { read, skipped },
    options,
    known,
    problemNamed: problemFinder(known, options),
    faults: [],
    read: (place, as) => read.push(`${place === '.' ? shown : place}: ${as}.`),
    skip: (place, reason) => append(skipped, reason, place),
  };
}

function readAs(format: Format, tree: Tree, context: Reading): Source {
  const { shown, notes, options, known } = context;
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
    throwFaults(`Nothing was imported from ${shown}, read as ${format.name}. Skipped:`, describeSkipped(notes.skipped));
    const isNarrowed = options.problems.length > 0 || options.exclude;
    const cause = isNarrowed
      ? 'has nothing for those problems. Check --problem and --exclude'
      : 'is empty. Export it again';
    throw new InputError(`Nothing was imported: ${shown}, read as ${format.name}, ${cause}.`);
  }
  return {
    ...content,
    format: format.id,
    name: format.name,
    warnings: [],
    ...notes,
  };
}

function readOwn(path: string, shown: string, options: ImportOptions): Source {
  if (options.reference !== undefined) {
    throw new InputError(
      `${shown} is a course folder, whose problems have their own solutions. Leave out --reference.`,
    );
  }
  const course = readCourse(path, options, shown);
  const read = course.problems.map(
    ({ id, tests }) => `problems/${id}: a problem with ${counted(tests.length, 'test')}.`,
  );
  if (course.history.length > 0) read.push(`history.jsonl: ${counted(course.history.length, 'row')}.`);
  if (course.notes) read.push(`notes.yaml: ${counted(course.notes.notes.length, 'note')}.`);
  return { ...course, name: 'a course folder', read, skipped: new Map() };
}

/** `known` holds the course's problems so far, to which a source of history alone is attached. */
export async function readSource(path: string, options: ImportOptions, known: readonly Listing[]): Promise<Source> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new InputError(`${path} is not a folder or a file. Check the path.`);
  // Loaded here, so that other commands do not wait for the formats' parsers.
  const { isCourse, isMarker, recogniseOpened, unrecognised } = await import('./recognise.js');
  const [{ isArchive }, { createUnpacker }] = [await import('./archive.js'), await import('./unpacking.js')];
  const folder = found.isDirectory() ? path : isMarker(path) ? dirname(path) : undefined;
  // A course folder may keep anything beside its problems, so it is not walked.
  if (folder && !options.format && isCourse(folder)) return readOwn(folder, path, options);

  const [reading, unpacker, links] = [startReading(path, options, known), createUnpacker(), [] as string[]];
  try {
    const walked = folder && openTree(folder, undefined, (link) => links.push(link));
    const top = walked || (isArchive(path) ? await unpacker.open(path) : singleFile(path));
    const meant = await recogniseOpened(top, unpacker, reading);
    // A repository holds much that no assignment needs. Anywhere else, the link may be a test or a student's work.
    const isRepository = meant?.format?.id === 'exercism' || meant?.format?.id === 'assignments';
    for (const link of links) (isRepository ? reading.skip : refuseLink)(link, BAD_LINK);
    if (meant)
      return meant.format ? readAs(meant.format, meant.tree, reading) : readOwn(meant.tree.path(), path, options);
    throwFaults(`Nothing was imported from ${path}. Skipped:`, describeSkipped(reading.notes.skipped));
    throw unrecognised(top, path, options.format);
  } finally {
    unpacker.close();
  }
}
