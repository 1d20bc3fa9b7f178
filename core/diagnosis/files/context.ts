/** The code around the one file that is being diagnosed: what uses it, and what it should be like. */

import { posix } from 'node:path';
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { type Problem, statementsOf, type Test } from '../../problem/index.js';
import { type Field, fieldsOf, type Program, type Routine, tryParse } from '../../program/index.js';

const SOURCE_FILE = /\.(py|java|c|cc|cpp|cxx|h|hh|hpp|hxx)$/i;

export const isSource = ({ name }: SourceFile): boolean => name === '' || SOURCE_FILE.test(name);

/** The code that a test runs, with its set-up. Empty for standard input. */
export function codeOf({ input, unit }: Test): string {
  if (!unit) return statementsOf(input);
  return [unit.source, ...unit.checks.map((check) => statementsOf(check.input))].join('\n');
}

/** The student's other files, and those that come with the problem. */
export function otherSources({ settings }: Problem): string[] {
  return (settings.files ?? []).filter(isSource).map(({ text }) => text);
}

/** All the code that may use the program from outside. */
export function callersOf(problem: Problem): string {
  return [problem.settings.prelude, ...otherSources(problem), ...problem.tests.map(codeOf)].join('\n');
}

/** The main one comes first. Empty for a problem with no solution. */
export function referenceFilesOf(problem: Problem): SourceFile[] {
  const { reference, referenceFiles = [], settings } = problem.imported ?? problem;
  return reference === '' ? [] : [{ name: settings.name ?? '', text: reference }, ...referenceFiles.filter(isSource)];
}

/** The reference's file of the same name, or else its main one. A header and its source share their work, so count as one. */
export function referenceFor(problem: Problem): string {
  const stemOf = (name: string): string => posix.parse(name).name;
  const namesakes = referenceFilesOf(problem).filter(
    ({ name }) => stemOf(name) === stemOf(problem.settings.name ?? ''),
  );
  return namesakes.length > 0 ? namesakes.map(({ text }) => text).join('\n') : problem.reference;
}

const others = new WeakMap<Problem, Program[]>();

export function otherPrograms(problem: Problem): Program[] {
  const programs =
    others.get(problem) ?? otherSources(problem).flatMap((text) => tryParse(problem.language, text) ?? []);
  others.set(problem, programs);
  return programs;
}

/** The fields of a method's class. In C++ they are mostly declared in another file. */
export function fieldsFor(problem: Problem, program: Program, { owner }: Routine): Field[] {
  const elsewhere = problem.language === 'cpp' ? otherPrograms(problem).flatMap(fieldsOf) : [];
  return owner === '' ? [] : [...fieldsOf(program), ...elsewhere].filter((field) => field.owner === owner);
}

const parsed = new WeakMap<Problem, Program[]>();

export function referencesOf(problem: Problem): Program[] {
  const programs =
    parsed.get(problem) ?? referenceFilesOf(problem).flatMap(({ text }) => tryParse(problem.language, text) ?? []);
  parsed.set(problem, programs);
  return programs;
}
