import type { Mask } from '../../problem/index.js';
import { type Edit, lex } from '../../program/index.js';
import type { Appraisal, Appraiser } from '../ranking/appraiser.js';
import { tidied, withOwnNames } from '../ranking/tidy.js';
import type { Candidate } from './candidate.js';
import type { Exploration } from './exploration.js';
import { inOwnLayout } from './own-layout.js';
import type { RepairTask } from './task.js';

/** A program that screening liked. */
export interface Offer {
  code: string;
  cost: number;
  /** Of its largest edit. */
  proposer: string;
  rule: string | null;
  /** Of its least likely edit, if the search made it. */
  weight?: number;
  /** May hold changes that it does not need, and has not been polished yet. */
  rough: boolean;
  /** It makes up for earlier code of the student's, which has been taken out of it as needless. */
  bypasses?: true;
  /** The share of the extra tests that it fails, where they only advise. */
  misses?: number;
  /** What screening showed, if the search made it. */
  effect?: Effect;
}

export interface Effect {
  edits: number;
  /** Every proposer that suggested its largest edit. */
  sources: string[];
  /** Its share of the way from the program's own score to a pass. */
  gain: number;
  /** Of the inputs that it was run on: the share of the failing ones that it mends, and of the others that it breaks. */
  mended: number;
  broken: number;
}

export interface Confirmed extends Offer {
  mask: Mask;
}

export type Appraised<T extends Offer = Offer> = T & Appraisal;

/** Tokens. A borrowed edit up to this size has no room for anything needless. */
const PLAIN_EDIT_COST = 5;
/** Tokens. The plain version is preferred even where it changes a few more. */
const UNTIDY_PRICE = 4;

/** Tokens for failing any extra test, and for failing them all. */
const MISS_PRICES = { any: 2, all: 10 };

/** What offers are ranked by, in tokens. */
export const priceOf = ({ cost, oddness }: Appraised): number => cost + oddness;

export const byPrice = (a: Appraised, b: Appraised): number =>
  Number(a.ruledOut) - Number(b.ruledOut) || priceOf(a) - priceOf(b);

const bringsText = ({ grammar, tokens }: RepairTask, text: string): boolean =>
  lex(grammar, text).some((token) => /^["']/.test(token) && !tokens.includes(token));

export function gainOf(original: Candidate, { score, solved }: Candidate): number {
  return solved ? 1 : Math.min(1, (score - original.score) / Math.max(0.01, 1 - original.score));
}

/** The share of the inputs that the program passed, or else failed, on which the candidate does the opposite. */
function shareTurned(original: Candidate, { credits }: Candidate, passed: boolean): number {
  const alike = credits.filter((_, test) => (original.credits[test] === 1) === passed);
  return alike.filter((credit) => (credit === 1) !== passed).length / (alike.length || 1);
}

export function offerOf(task: RepairTask, { screener, history, original }: Exploration, candidate: Candidate): Offer {
  const { edits, credits } = candidate;
  const missed = task.extrasAdvise ? task.extras.filter((test) => (credits[test] ?? 1) < 1) : [];
  const code = inOwnLayout(task.grammar, task.code, screener.textOf(edits));
  const all = [...history, ...edits];
  const largest = all.reduce((a, b) => (b.cost > a.cost ? b : a));
  // The reference's own message is one token, and mostly none that a test asks for.
  const hasRoom = ({ cost, pieces }: Edit): boolean =>
    cost > PLAIN_EDIT_COST || (task.extrasAdvise && cost > 1 && pieces.some(({ text }) => bringsText(task, text)));
  return {
    code,
    cost: task.costOf(code),
    proposer: largest.sources[0],
    rule: largest.rule,
    ...(missed.length > 0 && { misses: missed.length / task.extras.length }),
    weight: Math.min(...all.map(({ weight }) => weight)),
    effect: {
      edits: all.length,
      sources: [...largest.sources],
      gain: gainOf(original, candidate),
      mended: shareTurned(original, candidate, false),
      broken: shareTurned(original, candidate, true),
    },
    rough: history.length > 0 || edits.some((edit) => edit.sources[0] !== 'mutation' && hasRoom(edit)),
  };
}

/** The offer put plainly, and then as it came, in case the compiler rejects the first. None if it is vetoed. */
export function versionsOf(task: RepairTask, appraiser: Appraiser, offer: Offer): Appraised[] {
  const revision = appraiser.revisionTo(offer.code);
  const versions = [...new Set([tidied(revision), revision])];
  if (versions.some(({ after }) => task.vetoes.barsProgram(after.source))) return [];
  const missing = offer.misses ? MISS_PRICES.any + MISS_PRICES.all * offer.misses : 0;
  return versions.map((version, rank) => {
    const { source: code } = version.after;
    const appraisal = appraiser.appraise(version, offer);
    const rough = offer.rough || withOwnNames(version).length > 0;
    return {
      ...offer,
      ...appraisal,
      code,
      cost: task.costOf(code),
      rough,
      oddness: appraisal.oddness + UNTIDY_PRICE * rank + missing,
    };
  });
}
