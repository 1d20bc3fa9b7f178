import { passesAll } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import type { RepairTask } from '../search/task.js';
import { byBearing } from './bearing.js';
import type { EvidenceSource, Graded, SourcedClue } from './clue.js';
import { exceptions } from './exceptions.js';
import { facts, stubs } from './facts/index.js';
import { undefinedBehaviour, unsetHeap } from './native/source.js';

/** The most telling first. */
const SOURCES: readonly EvidenceSource[] = [undefinedBehaviour, exceptions, facts, unsetHeap, stubs];

export async function gatherClues(task: RepairTask, program: Program, grade: Graded): Promise<SourcedClue[]> {
  const clues: SourcedClue[] = [];
  for (const source of SOURCES.filter(({ seesLuck }) => seesLuck || !passesAll(grade.mask))) {
    clues.push(...(await source.examine(task, program, grade)).map((clue) => ({ ...clue, source })));
  }
  // That an unwritten function returns nothing, say, is no news.
  const unwritten = clues.filter(({ source }) => source === stubs);
  const isNews = ({ source, place: { within } }: SourcedClue): boolean =>
    source !== stubs && !(within && unwritten.some(({ place }) => place.within === within));
  return [...(await byBearing(task, program, grade.failure, clues.filter(isNews))), ...unwritten];
}
