/** Tests may compare a student's program with a finished one. That model must never be taken for the students' own. */

import { isHeader } from '../../../../sandboxes/files.js';
import type { Language, SourceFile } from '../../../../sandboxes/sandbox.js';
import { definedFunctions } from '../../../problem/index.js';
import { stemOf } from '../tree.js';
import { markOf } from './roles.js';
import { typesOf } from './uses.js';

/** What marks a place that is left for the student. */
export const UNWRITTEN = /\bTODO\b|\bFIXME\b|your code|NotImplemented|UnsupportedOperation|not (yet )?implemented/i;

/** Programs that have nothing to do with each other define these too. C's statements look like definitions. */
const COMMON = /^(main|__\w+__|toString|equals|hashCode|compareTo|if|for|while|switch|catch)$/;
const MODEL = /(?<![a-z])(oracle|brute|naive|golden|staff|instructor|correct)/i;
/** What a model adds to a function's name where the two would clash, as in C. */
const AFFIX = /^(ref|reference|sol|solution|oracle|model|expected|correct)_|_(ref|reference|sol|solution|oracle)$/;

export function functionsOf(text: string): string[] {
  const types = typesOf(text);
  return definedFunctions(text).filter((name) => !COMMON.test(name) && !types.includes(name));
}

/** It has most of the other's functions. Subclasses of one class are alike for another reason. */
export function isTwinOf(file: SourceFile, other: SourceFile, language: Language): boolean {
  if (isHeader(file.name) !== isHeader(other.name) || file.name === other.name) return false;
  const isHeir = language === 'java' && /\b(extends|implements|interface|abstract)\b/.test(file.text);
  if (isHeir && !isNamedAsModel(file.name)) return false;
  const own = functionsOf(file.text).map((name) => name.replace(AFFIX, ''));
  const wanted = functionsOf(other.text);
  return 2 * wanted.filter((name) => own.includes(name)).length > wanted.length;
}

export function isNamedAsModel(name: string): boolean {
  return MODEL.test(stemOf(name)) || markOf(name)?.version === 'solution';
}
