import { join } from 'node:path';
import { type Database, SqliteError } from 'better-sqlite3';
import { InputError } from '../common/index.js';
import {
  DEFAULT_COURSE_ID,
  insertCourse,
  selectCourse,
  selectCoursesWithProblems,
  selectOptionalCourse,
} from './courses.js';
import { type Access, memoryDatabase, openDatabase } from './database.js';

/** A data folder and its database, which hold every course of an installation. */
export interface Installation {
  db: Database;
  folder: string;
}

/** The database as one course sees it. */
export interface Store extends Installation {
  courseId: number;
  course: string;
}

export function openInstallation(folder: string, access: Access = 'write'): Installation {
  return { db: openDatabase(folder, access), folder };
}

/** The course of that name. With no name: the only course that has problems, or else the default one. */
export function requireCourse(installation: Installation, name?: string): Store {
  const courses = selectCoursesWithProblems(installation);
  const names = courses.map(({ course }) => course).join(', ');
  if (name === undefined) {
    const meant = courses.length === 1 ? courses[0] : courses.find(({ courseId }) => courseId === DEFAULT_COURSE_ID);
    if (courses.length < 2 || meant) return meant ?? selectCourse(installation, DEFAULT_COURSE_ID);
    throw new InputError(`This data folder holds several courses: ${names}. Choose one with --course.`);
  }
  const course = selectOptionalCourse(installation, name);
  if (course) return course;
  const known = names ? `This data folder holds ${names}.` : 'This data folder holds none.';
  throw new InputError(
    `There is no course "${name}". ${known} To add it, run \`rung import FOLDER --course ${name}\`.`,
  );
}

/** With `create`, a data folder or a named course that does not exist is made. With `readOnly`, no file changes. */
export function openStore(folder: string, course?: string, { create = false, readOnly = false } = {}): Store {
  const installation = openInstallation(folder, readOnly ? 'read' : create ? 'create' : 'write');
  try {
    if (create && course !== undefined && !selectOptionalCourse(installation, course))
      insertCourse(installation, course);
    return requireCourse(installation, course);
  } catch (error) {
    installation.db.close();
    throw error;
  }
}

/** Where a course keeps what is not in the database. The default course uses the data folder itself. */
export function courseFolder({ folder, courseId }: Pick<Store, 'folder' | 'courseId'>): string {
  return courseId === DEFAULT_COURSE_ID ? folder : join(folder, 'courses', String(courseId));
}

export function modelsFolder(store: Pick<Store, 'folder' | 'courseId'>): string {
  return join(courseFolder(store), 'models');
}

/** Whether the disk is full or failing, or another process holds the database: faults that can pass. */
export function isStorageFault(error: unknown): boolean {
  return error instanceof SqliteError && /^SQLITE_(FULL|IOERR|BUSY)/.test(error.code);
}

/** Takes the write lock first, so that another process's write makes this one wait and not fail. */
export function transaction<T>({ db }: Installation, work: () => T): T {
  return db.transaction(work).immediate();
}

/** A data folder, and the course in it if one is named. */
export interface Place {
  data: string;
  course?: string | undefined;
}

async function closing<Opened extends Installation, T>(opened: Opened, work: (opened: Opened) => T | Promise<T>) {
  try {
    return await work(opened);
  } finally {
    opened.db.close();
  }
}

/** Opens the data folder for as long as the work takes. */
export async function withInstallation<T>(
  data: string,
  work: (installation: Installation) => T | Promise<T>,
  access?: Access,
): Promise<T> {
  return closing(openInstallation(data, access), work);
}

/** Opens a course for as long as the work takes. */
export async function withStore<T>(
  { data, course }: Place,
  work: (store: Store) => T | Promise<T>,
  options?: Parameters<typeof openStore>[2],
): Promise<T> {
  return closing(openStore(data, course, options), work);
}

/** A course that is in no folder, and is gone afterwards. */
export function withEmptyStore<T>(work: (store: Store) => T): Promise<T> {
  return closing(requireCourse({ db: memoryDatabase(), folder: '' }), work);
}
