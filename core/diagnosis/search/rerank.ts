/** Lets the ranker choose among what a search has found. It only chooses: whatever it prefers is confirmed as usual. */
import type { Chances } from '../../../models/ranker/network.js';
import { lineAt, type Program } from '../../program/index.js';
import { type Models, NO_MODELS } from '../proposers/models.js';
import { challengers, isDoubted, type Rated } from '../ranking/learned/choice.js';
import { featuresOf, ratedIn } from '../ranking/learned/rating.js';
import { type Scene, sceneOf } from '../ranking/learned/scene.js';
import type { Shortlist } from '../ranking/learned/shortlist.js';
import { doubted, pieceOf } from './pieces.js';
import type { Repair } from './repair.js';
import type { Verifier } from './verifier.js';

/** Challengers that are tried, and the time for tidying each. This comes after the search. */
const MAX_TRIED = 2;
const TIME_MS = 1000;
/** With no step to give, a statement that is this likely to be at fault is named. */
const LIKELY_PLACE = 0.6;

export interface Ranked {
  repair: Repair | null;
  likelyLine?: number | undefined;
}

function rate({ task, program }: Verifier, shortlist: Shortlist, models: Models) {
  return models.ranker(async (ranker): Promise<[Scene, Chances]> => {
    const ccm = ranker.reads('ccm') ? models.ccm : NO_MODELS.ccm;
    const embedding = ranker.reads('embedding') ? models.embedding : NO_MODELS.embedding;
    const scene = await sceneOf(shortlist, program, task.index, { ccm, embedding });
    return [scene, await ranker.rate(featuresOf(scene))];
  });
}

/** Null if it does not stand up to the real toolchain, or cannot be shown as code. */
async function repairBy(verifier: Verifier, challenger: Rated): Promise<Repair | null> {
  const deadline = verifier.task.work.spent + TIME_MS * verifier.task.effort.patience;
  const fix = await verifier.confirmFix(challenger, deadline);
  const piece = fix && (await pieceOf(verifier, fix));
  return piece && ['natural', 'borrowed'].includes(piece.standing) ? piece.repair : null;
}

function withConfidence(repair: Repair, rated: Rated): Repair {
  const sure = { ...repair, chance: rated.chance };
  return isDoubted(rated) ? doubted(sure) : sure;
}

function likelyLineIn({ source, statements }: Program, { places }: Chances): number | undefined {
  const statement = statements[places.findIndex((chance) => chance >= Math.max(LIKELY_PLACE, ...places))];
  return statement && lineAt(source, statement.start);
}

/** `repair` is the rules' choice, which stands if there is no ranker. */
export async function rerank(
  verifier: Verifier,
  shortlist: Shortlist,
  repair: Repair | null,
  models: Models,
): Promise<Ranked> {
  const [scene, chances] = (await rate(verifier, shortlist, models)) ?? [];
  if (!scene || !chances) return { repair };
  const rated = ratedIn(scene, chances);
  for (const challenger of challengers(rated).slice(0, MAX_TRIED)) {
    const better = await repairBy(verifier, challenger);
    if (better) return { repair: { ...better, chance: challenger.chance } };
  }
  const ruled = rated.find((each) => each.ruled);
  return repair && ruled
    ? { repair: withConfidence(repair, ruled) }
    : { repair, likelyLine: likelyLineIn(verifier.program, chances) };
}
