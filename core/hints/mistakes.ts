/** What makes two students' bugs on one problem the same mistake. */
import type { Diagnosis } from '../diagnosis/index.js';
import { type Problem, passesAll, type SubmittedFiles } from '../problem/index.js';

/**
 * The key under which a diagnosis is grouped, and by which a note of the staff's finds it. It is written in course
 * folders, so it is readable and lasts from term to term, and it holds nothing of a student's code.
 */
export function mistakeOf(_problem: Problem, _files: SubmittedFiles, { grade, finding }: Diagnosis): string | null {
  return passesAll(grade.mask) ? null : (finding?.cause ?? null);
}

/** A mistake as a lecturer would name it. */
export function describeMistake(mistake: string): string {
  return mistake.replaceAll('-', ' ');
}
