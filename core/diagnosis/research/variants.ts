/** Searches that are there to be compared with the published methods. No student's request comes here by default. */

import type { SearchOptions } from '../../common/index.js';
import { tryParse } from '../../program/index.js';
import { diagnose, prepare, type Request } from '../diagnose.js';
import { type Diagnosis, undiagnosed } from '../diagnosis.js';
import type { Proposer } from '../proposers/proposer.js';
import { resolve } from '../resolve.js';
import { findFix, repairWrong } from '../search/find-repair.js';
import { repairOf } from '../search/pieces.js';
import { RepairTask } from '../search/task.js';
import { Verifier } from '../search/verifier.js';
import { proposeDecoded } from './decode.js';
import { firstPassingTrial } from './published-ccm.js';

export function isVariant({ want, ccm, embedding }: SearchOptions): boolean {
  return want !== undefined || ccm !== 'beam' || embedding === 'decode' || embedding === 'both';
}

function inPlaceOf(usual: Proposer, { ccm, embedding }: SearchOptions): Proposer[] {
  if (usual.name === 'ccm') return ccm === 'beam' ? [usual] : [];
  if (usual.name !== 'embedding') return [usual];
  const decoding = { ...usual, propose: proposeDecoded };
  return { carry: [usual], script: [usual], decode: [decoding], both: [usual, decoding] }[embedding];
}

export async function diagnoseVariant(request: Request): Promise<Diagnosis> {
  const { options } = request;
  const { task: usual, graded, seconds } = await prepare(request);
  // A program that does not compile has one possible next step, whatever is wanted.
  if (graded.mask === null) return diagnose({ ...request, graded: { grade: graded, seconds: seconds() } });
  const proposers = usual.givens.proposers.flatMap((proposer) => inPlaceOf(proposer, options));
  const task = new RepairTask({ ...usual.givens, proposers, goal: options.want });
  const program = graded.mask === task.goal ? null : tryParse(task.problem.language, task.code);
  if (!program) return undiagnosed(graded, seconds());

  const verifier = new Verifier(task, graded, program);
  const trial = usual.uses('ccm') && options.ccm !== 'beam' && (await firstPassingTrial(task, program));
  if (trial) verifier.offerProgram(trial);
  // A wanted mask that fails some test is one step, with no fix behind it.
  const step = task.goal.includes('0') ? await findFix(verifier) : undefined;
  const repair =
    step === undefined
      ? await repairWrong(verifier)
      : step &&
        repairOf(task, program, step, {
          fix: null,
          stepsLeft: null,
          proposer: step.proposer,
          rule: step.rule,
        });
  return { ...undiagnosed(graded, seconds()), ...resolve(graded, [], repair) };
}
