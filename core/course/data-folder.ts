/** The courses that a data folder holds. */
import {
  DEFAULT_COURSE_ID,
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
  withInstallation,
  withStore,
} from '../store/index.js';

/** Opening the database also migrates it. */
export async function hasCourse(data: string): Promise<boolean> {
  return hasDatabase(data) && withInstallation(data, (opened) => selectCoursesWithProblems(opened).length > 0);
}

/** As `withStore`, for a course that must have been imported. */
export function withCourse<T>(place: Place, work: (store: Store) => T | Promise<T>, readOnly = false): Promise<T> {
  function checked(store: Store) {
    if (selectCoursesWithProblems(store).some(({ courseId }) => courseId === store.courseId)) return work(store);
    throw noCourseIn(store.folder, `holds no problems for the course "${store.course}"`);
  }
  return withStore(place, checked, { readOnly });
}

export const coursesIn = (installation: Installation): Store[] => selectCourses(installation);
export const findCourse = (installation: Installation, name: string) => selectOptionalCourse(installation, name);

/** An installation with one course need never have named it. */
export const isNamed = ({ courseId }: Store): boolean => courseId !== DEFAULT_COURSE_ID;

/** Those that have problems: how many, and the servers that are linked to each. */
export function summariseCourses(installation: Installation) {
  return selectCoursesWithProblems(installation).map((store) => ({
    name: store.course,
    problems: selectListings(store).length,
    servers: selectServers(installation).filter(({ courseId }) => courseId === store.courseId),
  }));
}

/** Throws if the database is damaged, and gives the course's folder of models. There may be no database yet. */
export async function inspectFolder(place: Place): Promise<string> {
  if (!hasDatabase(place.data)) return modelsFolder({ folder: place.data, courseId: DEFAULT_COURSE_ID });
  function inspect(store: Store): string {
    requireSound(store.db);
    return modelsFolder(store);
  }
  return withStore(place, inspect, { readOnly: true });
}
