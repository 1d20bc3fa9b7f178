/** Assignments that come with their own tests, one or a folder of them. */

import { InputError } from '../../../common/index.js';
import type { Context, Format, Offer } from '../format.js';
import { hasPairs } from '../test-folder.js';
import { languageOf, stemOf, type Tree } from '../tree.js';
import { offerOf, problemOf } from './assignment.js';
import { autograderIn, readAutograder } from './autograder.js';
import { classroomSettings, readClassroom } from './classroom.js';
import { assignmentsIn, type Found, foldersLeftOut } from './find.js';
import { type Grader, NO_GRADER } from './grader.js';
import { readAssignment } from './read-assignment.js';
import { isPartFolder, ownerOf, subjectOf } from './roles.js';

const NAMES: Record<Found['kind'], string> = {
  classroom: 'a GitHub Classroom template',
  autograder: 'a Gradescope autograder',
  project: 'a Maven or Gradle project',
  plain: 'an assignment with unit tests',
};

function graderOf({ tree }: Found, context: Context): Grader {
  const [folder, settings] = [autograderIn(tree), classroomSettings(tree)];
  if (folder) return readAutograder(folder, context);
  return settings ? readClassroom(tree, settings, context) : NO_GRADER;
}

/** Undefined where its settings are at fault. That is told if the assignment is read. */
function glanceAt(found: Found, context: Context): Grader | undefined {
  try {
    return graderOf(found, { ...context, read() {}, skip() {} });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The folder's name, less what GitHub adds to a download. Where that is only `autograder` or `src`, the program's. */
function idOf({ tree, tests }: Found, grader: Grader | undefined): string {
  const name = tree.name.replace(/-(main|master)$/, '');
  const own = (tree.label() === '.' && ownerOf(name)) || name;
  if (!/^[a-z]+$/i.test(own) || !isPartFolder(own)) return own;
  return stemOf(grader?.submitted[0] ?? '') || subjectOf(tests[0]?.name ?? '') || own;
}

/** Tests of input and output count where there are no unit tests, and make a problem for each program that they start. */
function problemsIn(found: Found, context: Context): { id: string; found: Found; program?: string }[] {
  const grader = glanceAt(found, context);
  const id = idOf(found, grader);
  const hasSuite = found.tests.some(({ isProgram }) => !isProgram) && found.kind !== 'autograder';
  const programs = hasSuite ? [] : [...new Set(grader?.runs.map(({ program }) => program))];
  if (programs.length === 0) return [{ id, found }];
  return programs.map((program) => ({ id: programs.length > 1 ? `${id}-${stemOf(program)}` : id, found, program }));
}

function noteLeftOut(tree: Tree, all: Found[], { skip }: Context): void {
  for (const folder of foldersLeftOut(tree, all)) {
    if (hasPairs(folder)) skip(folder.label(), 'inputs and outputs among assignments. Import the folder by itself');
    else if (folder.files.some((file) => languageOf(file)))
      skip(folder.label(), 'not an assignment with tests that Rung runs. If it holds submissions, import it by itself');
  }
}

function offers(tree: Tree, all: Found[], context: Context): Offer[] {
  noteLeftOut(tree, all, context);
  const problems = all.flatMap((found) => problemsIn(found, context));
  const [typed, ...more] = context.options.problems;
  return problems.map(({ id: own, found, program }) => {
    const id = problems.length === 1 && typed !== undefined && more.length === 0 ? typed : own;
    return offerOf(id, found.tree, problems.length === 1, () => {
      const grader = graderOf(found, context);
      for (const { test } of program ? [] : grader.runs)
        context.skip(test.name, 'a problem with unit tests has no tests of input and output');
      const runs = grader.runs.filter((run) => run.program === program);
      return problemOf(id, readAssignment(found, grader, runs, context), context);
    });
  });
}

/** Their format, named for what they are. Undefined if there are none. */
export function assignmentFormat(tree: Tree, isTold: boolean): Format | undefined {
  const all = assignmentsIn(tree, isTold);
  if (!all[0]) return undefined;
  return {
    id: 'assignments',
    name: all.length === 1 ? NAMES[all[0].kind] : 'a folder of assignments',
    recognises: () => true,
    offers: (_, context) => offers(tree, all, context),
  };
}
