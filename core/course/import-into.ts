/** An import as the data folder sees it, where the course may not exist yet. */
import {
  deleteCourseIfEmpty,
  hasDatabase,
  type Installation,
  type Place,
  requireCourse,
  type Store,
  selectListings,
  withEmptyStore,
  withInstallation,
  withStore,
} from '../store/index.js';
import { findCourse, isNamed } from './data-folder.js';
import { type Imported, type ImportObserver, importCourse, type OpenedProblem } from './import.js';
import type { ImportOptions } from './imports/format.js';
import { readSource, type Source } from './imports/read-source.js';
import { importNotes } from './notes/import-notes.js';
import { anonymised, type Choices, describeDoubt, doubtsOf, planImport, replacingClosed, subjectOf } from './plan.js';

/** Undefined if there is no such course yet. Nothing is created or changed. */
async function inExisting<T>({ data, course }: Place, work: (store: Store) => T): Promise<T | undefined> {
  function look(opened: Installation): T | undefined {
    const store = course === undefined ? requireCourse(opened) : findCourse(opened, course);
    return store && work(store);
  }
  return hasDatabase(data) ? withInstallation(data, look, 'read') : undefined;
}

export async function readSourceFor(place: Place, path: string, options: ImportOptions): Promise<Source> {
  return readSource(path, options, (await inExisting(place, selectListings)) ?? []);
}

/** What an import would do. Nothing is run or stored. */
export async function previewImport(place: Place, source: Source, choices: Choices) {
  function preview(store: Store) {
    const doubts = doubtsOf(store, source, choices);
    const { problems, roster } = planImport(store, anonymised(store, source), replacingClosed(choices, doubts));
    return {
      refusals: doubts.filter(({ isClosed }) => !isClosed).map(describeDoubt),
      problems: problems.map((planned) => ({ ...planned, subject: subjectOf(planned) })),
      forgotten: roster.forgotten,
    };
  }
  return (await inExisting(place, preview)) ?? withEmptyStore(preview);
}

export interface Importer extends ImportObserver {
  /** Who is logged as having changed notes. */
  by?: string;
  /** Called as soon as the problems are stored, before their notes are. */
  onCommit?(problems: OpenedProblem[]): void;
}

/** Makes the folder and the course if need be. A new course that gets no problems is not kept. */
export async function importInto(
  place: Place,
  source: Source,
  choices: Choices,
  observer: Importer,
): Promise<Imported> {
  const isNew = place.course !== undefined && !(await inExisting(place, () => true));
  function run(store: Store): Promise<Imported> {
    async function onOpen(problems: OpenedProblem[]): Promise<void> {
      observer.onCommit?.(problems);
      for (const line of importNotes(store, source.notes, { by: observer.by })) observer.say(line);
      await observer.onOpen?.(problems);
    }
    return importCourse(store, source, { ...observer, onOpen }, choices).finally(() => {
      if (isNew && isNamed(store)) deleteCourseIfEmpty(store);
    });
  }
  return withStore(place, run, { create: true });
}
