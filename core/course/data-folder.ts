/** The courses that a data folder holds. */
import {
  DEFAULT_COURSE,
  hasDatabase,
  type Installation,
  modelsFolder,
  noCourseIn,
  type Place,
  requireSound,
  type Store,
  selectCourses,
  selectCoursesWithProblems,
  selectListings,
  selectOptionalCourse,
  selectServers,
  storeOf,
  withInstallation,
  withStore,
} from '../store/index.js';

/** Opening the database also migrates it. */
export async function hasCourse(data: string): Promise<boolean> {
  return hasDatabase(data) && withInstallation(data, ({ db }) => selectCoursesWithProblems(db).length > 0);
}

/** As `withStore`, for a course that must have been imported. */
export function withCourse<T>(place: Place, work: (store: Store) => T | Promise<T>, readOnly = false): Promise<T> {
  function checked(store: Store) {
    if (selectCoursesWithProblems(store.db).some(({ id }) => id === store.courseId)) return work(store);
    throw noCourseIn(store.folder, `holds no problems for the course "${store.course}"`);
  }
  return withStore(place, checked, { readOnly });
}

export function coursesIn(installation: Installation): Store[] {
  return selectCourses(installation.db).map((course) => storeOf(installation, course));
}

export function findCourse(installation: Installation, name: string): Store | undefined {
  const course = selectOptionalCourse(installation.db, name);
  return course && storeOf(installation, course);
}

/** An installation with one course need never have named it. */
export const isNamed = ({ courseId }: Store): boolean => courseId !== DEFAULT_COURSE.id;

/** Those that have problems: how many, and the servers that are linked to each. */
export function summariseCourses(installation: Installation) {
  return selectCoursesWithProblems(installation.db).map((course) => ({
    name: course.name,
    problems: selectListings(storeOf(installation, course)).length,
    servers: selectServers(installation).filter((each) => each.course.id === course.id),
  }));
}

/** Throws if the database is damaged, and gives the course's folder of models. There may be no database yet. */
export async function inspectFolder(place: Place): Promise<string> {
  if (!hasDatabase(place.data)) return modelsFolder({ folder: place.data, courseId: DEFAULT_COURSE.id });
  function inspect(store: Store): string {
    requireSound(store.db);
    return modelsFolder(store);
  }
  return withStore(place, inspect, { readOnly: true });
}
