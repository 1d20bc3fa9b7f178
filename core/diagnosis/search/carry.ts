/** When a student has made the step that they were hinted, the rest of that fix usually still applies. */
import { type CarriedFix, unixLines } from '../../common/index.js';
import type { Program } from '../../program/index.js';
import type { Graded } from '../evidence/clue.js';
import { applyHunks, type Hunk, hunksBetween } from './hunks.js';
import { pieceOf } from './pieces.js';
import type { Repair } from './repair.js';
import type { RepairTask } from './task.js';
import { Verifier } from './verifier.js';

const endOf = ({ at, removed }: Hunk): number => at + removed.length;

function overlap(one: Hunk, other: Hunk): boolean {
  return one.at === other.at || (one.at < endOf(other) && other.at < endOf(one));
}

const adjoin = (one: Hunk, other: Hunk): boolean => one.at <= endOf(other) && other.at <= endOf(one);

/** The last fix's other steps, made in the new text. Nothing unless the student worked where the step was, and not on those. */
export function carryOver(before: string, { step, fix, proposer }: Repair, now: string): CarriedFix | undefined {
  if (fix === null || fix === step.code) return undefined;
  const [last, code] = [unixLines(before), unixLines(now)];
  const edits = hunksBetween(last, code);
  if (!hunksBetween(last, step.code).some((hinted) => edits.some((edit) => adjoin(hinted, edit)))) return undefined;
  const [own, rest] = [hunksBetween(step.code, code), hunksBetween(step.code, fix)];
  if (rest.some((hunk) => own.some((each) => overlap(hunk, each)))) return undefined;
  return { of: code, code: applyHunks(step.code, [...own, ...rest]), proposer };
}

/** Null unless the carried fix passes with the real toolchain, and its first step is a natural one. */
export async function repairByCarried(task: RepairTask, program: Program, graded: Graded): Promise<Repair | null> {
  const { carried } = task.givens.options;
  if (carried?.of !== task.code) return null;
  // One of its own, so that a search that follows is not held to this offer.
  const verifier = new Verifier(task, graded, program);
  const { code, proposer } = carried;
  verifier.offerProgram({ code, cost: task.costOf(code), proposer, rule: null, rough: false });
  await verifier.confirmWithin(Number.POSITIVE_INFINITY);
  const piece = verifier.best && (await pieceOf(verifier, verifier.best));
  return piece?.standing === 'natural' ? piece.repair : null;
}
