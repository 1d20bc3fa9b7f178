/** Draws up the ranker's shortlist from what a search has already run. */
import { type Mask, passesAll } from '../../problem/index.js';
import { type Edit, type Statement, statementAt } from '../../program/index.js';
import type { Contender, Shortlist, Sighting } from '../ranking/learned/shortlist.js';
import type { Candidate } from './candidate.js';
import type { Exploration } from './exploration.js';
import { type Appraised, gainOf, offerOf, versionsOf } from './offer.js';
import type { Repair } from './repair.js';
import { ONE_LINE } from './steps.js';
import type { Verifier } from './verifier.js';

/** Fixes, and changes that fall short of one. */
const MOST = { fixes: 16, steps: 6 };
/** Tokens. A longer fix is mostly another student's way. */
const MAX_FIX = 3 * ONE_LINE;
/** What a token of a step's size costs, in its share of the way to a pass. */
const SIZE_PRICE = 0.01;

function sightingsIn(root: Exploration): Sighting[] {
  const { program, suspicion } = root;
  const seen = new Map<Statement | undefined, Sighting>(
    program.statements.map((each) => [each, { suspicion: suspicion.at(each.start), tried: 0, helpful: 0, gain: 0 }]),
  );
  const at = ({ pieces }: Edit): Sighting[] =>
    [...new Set(pieces.map(({ start }) => statementAt(program, { start, end: start })))].flatMap(
      (statement) => seen.get(statement) ?? [],
    );
  for (const sighting of root.usable.flatMap(at)) sighting.tried++;
  for (const candidate of root.found.filter(({ edits }) => edits.length === 1)) {
    for (const sighting of candidate.edits.flatMap(at)) {
      sighting.helpful++;
      sighting.gain = Math.max(sighting.gain, gainOf(root.original, candidate));
    }
  }
  return [...seen.values()];
}

const isFit = (verifier: Verifier, offer: Appraised): boolean =>
  !offer.ruledOut && !offer.foreign && offer.cost <= MAX_FIX && !verifier.makesUp(offer);

function contenderOf(verifier: Verifier, offer: Appraised, mask: Mask, solves: boolean): Contender {
  return { ...offer, mask, solves, vouched: verifier.isVouched(offer) };
}

/** Small changes that pass a further test, and not all. They are never chosen, but show where the trouble is. */
function stepsIn(verifier: Verifier, root: Exploration): Contender[] {
  const { task, appraiser } = verifier;
  const promise = (candidate: Candidate): number =>
    gainOf(root.original, candidate) / candidate.edits.length - SIZE_PRICE * candidate.cost;
  return root.found
    .filter(({ cost, edits }) => cost <= ONE_LINE && edits.length <= 2)
    .filter((candidate) => verifier.isPartial(candidate) && !passesAll(task.maskOf(candidate.credits)))
    .sort((a, b) => promise(b) - promise(a))
    .slice(0, MOST.steps)
    .flatMap((candidate) => {
      const [offer] = versionsOf(task, appraiser, offerOf(task, root, candidate));
      const isShown = offer && isFit(verifier, offer) && task.mayShow(offer.code);
      return isShown ? contenderOf(verifier, offer, task.maskOf(candidate.credits), false) : [];
    });
}

function ruledContender(verifier: Verifier, repair: Repair, others: Appraised[]): Contender {
  const { task, appraiser } = verifier;
  const { fix, step, proposer, rule } = repair;
  const code = fix ?? step.code;
  const offer = others.find((each) => each.code === code) ?? {
    ...{ code, cost: task.costOf(code), proposer, rule, rough: false },
    ...appraiser.appraise(appraiser.revisionTo(code), { rule }),
  };
  return {
    ...contenderOf(verifier, offer, fix === null ? (step.mask as Mask) : task.goal, fix !== null),
    ruled: step.doubtful ? 'location' : step.tooLarge ? 'operation' : 'code',
  };
}

/** `repair` is what the rules chose. Null if the program could not be searched. */
export function gatherShortlist(verifier: Verifier, repair: Repair | null): Shortlist | null {
  const { task, root, grade, program, standing } = verifier;
  if (!root) return null;
  const fixes = standing
    .filter((offer) => isFit(verifier, offer))
    .slice(0, MOST.fixes)
    .map((offer) => contenderOf(verifier, offer, task.goal, true));
  const steps = stepsIn(verifier, root);
  const all = [...(repair ? [ruledContender(verifier, repair, [...standing, ...steps])] : []), ...fixes, ...steps];
  return {
    code: program.source,
    mask: grade.mask,
    shown: grade.failure ? grade.failure.number - 1 : null,
    clues: task.clues.map(({ place, cause, certain }) => ({ line: place.line, cause, certain })),
    sightings: sightingsIn(root),
    contenders: all.filter(({ code }, i) => all.findIndex((each) => each.code === code) === i),
  };
}
