import { passesAll } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import { givenLines } from '../files/starter.js';
import type { RepairTask } from '../search/task.js';
import { byBearing } from './bearing.js';
import type { EvidenceSource, Graded, SourcedClue } from './clue.js';
import { exceptions } from './exceptions.js';
import { facts, stubs } from './facts/index.js';
import { undefinedBehaviour, unsetHeap } from './native/source.js';
import { comesInParts, testsWaiting } from './waiting.js';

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
  const waiting =
    comesInParts(task) && unwritten.length > 0 ? [...(await testsWaiting(task, program, grade)).values()].flat() : [];
  const given = givenLines(task.problem, program);
  // Given code crashes on what the student's hands it, and any code may on what an unwritten function gives back.
  const isBlameless = ({ place, evidence }: SourcedClue): boolean =>
    given.has(place.line) || (evidence?.kind === 'crash' && waiting.includes((evidence.test ?? 0) - 1));
  const news = clues.filter(isNews).map((clue) => (isBlameless(clue) ? { ...clue, certain: false } : clue));
  return [...(await byBearing(task, program, grade.failure, news)), ...unwritten];
}
