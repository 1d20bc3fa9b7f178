/** Searches once and lets several rankers choose, so that a comparison of them holds none of the search's own chance. */

import { passesAll } from '../../problem/index.js';
import { tryParse } from '../../program/index.js';
import { diagnose, prepare, type Request, settle, tell } from '../diagnose.js';
import type { Diagnosis } from '../diagnosis.js';
import { gatherClues } from '../evidence/sources.js';
import type { Models } from '../proposers/models.js';
import { repairByRules } from '../search/find-repair.js';
import { gatherShortlist } from '../search/gather.js';
import { rerank } from '../search/rerank.js';
import { onlyAwaitsWriting, startedPart } from '../search/started-parts.js';
import { RepairTask } from '../search/task.js';
import { Verifier } from '../search/verifier.js';

/**
 * A diagnosis for each set of models, with the time that it took to have its step. Traces and reasons are worked out
 * only where they do not all agree. A program that is not simply wrong gets the request's own diagnosis for all.
 */
export async function diagnoseWithEach(request: Request, each: readonly Models[]): Promise<Diagnosis[]> {
  const { task: whole, graded, seconds } = await prepare(request);
  const program = tryParse(whole.problem.language, whole.code);
  const asUsual = async () => Array(each.length).fill(await diagnose(request));
  if (!program || graded.mask === null || passesAll(graded.mask)) return asUsual();
  const task = new RepairTask({ ...whole.givens, clues: await gatherClues(whole, program, graded) });
  if ((await onlyAwaitsWriting(task, program, graded)) || (await startedPart(task, program, graded))) return asUsual();

  const verifier = new Verifier(task, graded, program);
  const ruled = await repairByRules(verifier);
  const searched = seconds();
  const shortlist = gatherShortlist(verifier, ruled);
  const gathered = seconds();
  const found: Diagnosis[] = [];
  for (const models of each) {
    const started = seconds();
    const { repair, likelyLine } = shortlist ? await rerank(verifier, shortlist, ruled, models) : { repair: ruled };
    const isRanked = await models.ranker(async () => true);
    const taken = isRanked ? gathered + seconds() - started : searched;
    task.calibration.likelyLine = likelyLine;
    const same = found.find(
      (other) => !repair && !other.repair && !likelyLine && other.finding?.cause !== 'likely-line',
    );
    found.push({ ...(same ?? (await settle(task, program, graded, repair))), seconds: taken });
  }
  return toldIfDiffering(found, (diagnosis) => tell(task, program, diagnosis));
}

async function toldIfDiffering(found: Diagnosis[], told: (one: Diagnosis) => Promise<Diagnosis>): Promise<Diagnosis[]> {
  const keyOf = ({ finding, repair }: Diagnosis): string => JSON.stringify([finding, repair?.step]);
  const distinct = new Map(found.map((diagnosis) => [keyOf(diagnosis), diagnosis]));
  if (distinct.size === 1) return found;
  for (const [key, diagnosis] of distinct) distinct.set(key, await told(diagnosis));
  return found.map((one) => ({ ...(distinct.get(keyOf(one)) as Diagnosis), repair: one.repair, seconds: one.seconds }));
}
