import type { Grade, Mask } from '../../problem/index.js';
import { type Edit, lineAt, type Program } from '../../program/index.js';
import type { Finding, Place } from '../diagnosis.js';
import type { RepairTask } from '../search/task.js';

export type Graded = Extract<Grade, { mask: Mask }>;

/** A finding as its source gives it. */
export interface Clue extends Finding {
  cause: string;
  /** A certain clue is a real bug, and is told even with no step. Any other only aims the search, and names its step. */
  certain: boolean;
  /** Edits that may remove it, the most natural first. None is shown before it has been run. */
  mends: Edit[];
  /** Other lines on which a change is likely to be for this mistake, such as that of an array's declaration. */
  related?: number[];
}

/** Tells what is wrong with a program that compiles, without searching for a fix. */
export interface EvidenceSource {
  /** Its certain clues are worth telling even when every test passes. */
  seesLuck?: true;
  /** The most telling first. It is asked again of each mended program, to see that the clue has gone. */
  examine(task: RepairTask, program: Program, grade: Graded): Promise<Clue[]>;
}

export interface SourcedClue extends Clue {
  source: EvidenceSource;
}

export function lineOf({ source }: Program, { start }: { start: number }): number {
  return lineAt(source, start);
}

export function placeAt({ source, routines }: Program, line: number): Place {
  const within = routines.find(({ node }) => lineAt(source, node.start) <= line && line <= lineAt(source, node.end));
  return { line, within: within?.name || null };
}
