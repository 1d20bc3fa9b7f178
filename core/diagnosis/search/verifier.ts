import { type Grade, grade, improves, type Mask, passesAll } from '../../problem/index.js';
import { mendCompileErrors } from '../compile/mend.js';
import { drawsNewWarning } from '../evidence/native/warnings.js';
import type { Candidate } from './candidate.js';
import type { Exploration } from './exploration.js';
import { inOwnLayout } from './own-layout.js';
import { polish } from './polish.js';
import type { RepairTask } from './task.js';

/** A program that screening liked. */
export interface Offer {
  code: string;
  cost: number;
  /** Of its largest edit. */
  proposer: string;
  rule: string | null;
  /** May hold changes that it does not need, and has not been polished yet. */
  rough: boolean;
}

export interface Confirmed extends Offer {
  mask: Mask;
}

/** Time allowed for tidying a fix that the course's compiler flags reject. It nearly always takes one compilation. */
const CLEAN_UP_MS = 1500;
/** Tests run under the sanitizers, which are slow to start. */
const SANITIZED_TESTS = 8;
/** Tokens. A borrowed edit up to this size has no room for anything needless. */
const PLAIN_EDIT_COST = 5;
/** Polishing seldom takes more than half off a fix. */
const POLISH_REACH = 2;
/** Offers confirmed at one time. If these all fail, the rest mostly share their fault. */
const MAX_CONFIRMATIONS = 3;

/** Decides what is true: nothing is a fix until it has passed with the course's real toolchain. */
export class Verifier {
  best: Confirmed | null = null;
  private offers: Offer[] = [];
  private readonly partials: Offer[] = [];
  private readonly seen = new Set<string>();

  constructor(
    readonly task: RepairTask,
    /** Of the program that the offers are edits of. */
    readonly grade: Extract<Grade, { mask: Mask }>,
  ) {}

  /** The cost of the cheapest fix known or likely. */
  get bound(): number {
    return Math.min(this.best?.cost ?? Number.POSITIVE_INFINITY, this.offers[0]?.cost ?? Number.POSITIVE_INFINITY);
  }

  offer(exploration: Exploration, candidate: Candidate): void {
    this.offerProgram(this.offerOf(exploration, candidate));
  }

  offerProgram(offer: Offer): void {
    if (this.seen.has(offer.code) || !this.task.mayShow(offer.code)) return;
    this.seen.add(offer.code);
    this.offers = [...this.offers, offer].sort((a, b) => a.cost - b.cost);
  }

  /** Whether a candidate would do as a step, though it is no fix. */
  isPartial({ credits }: Candidate): boolean {
    const mask = this.task.maskOf(credits);
    return improves(this.grade.mask, mask) && !passesAll(mask);
  }

  offerPartial(exploration: Exploration, candidate: Candidate): void {
    const offer = this.offerOf(exploration, candidate);
    if (this.task.mayShow(offer.code)) this.partials.push(offer);
  }

  /** Confirms offers, cheapest first, that cost at most this. True once such a fix is known. */
  async confirmWithin(cost: number, deadline = this.task.deadline): Promise<boolean> {
    await this.polishCheapest(cost * POLISH_REACH, deadline);
    for (let attempt = 0; attempt < MAX_CONFIRMATIONS; attempt++) {
      const offer = this.offers[0];
      if (!offer || offer.cost > cost || offer.cost >= (this.best?.cost ?? Number.POSITIVE_INFINITY)) break;
      this.offers.shift();
      const confirmed = await this.confirm(offer);
      if (confirmed && confirmed.cost < (this.best?.cost ?? Number.POSITIVE_INFINITY)) this.best = confirmed;
    }
    return this.best !== null && this.best.cost <= cost;
  }

  /** A program that passes a further test and breaks none, for when there is no fix. */
  async confirmPartial(): Promise<Confirmed | null> {
    for (const offer of this.partials) {
      const built = await this.build(offer);
      if (built && improves(this.grade.mask, built.mask) && !passesAll(built.mask)) return built;
    }
    return null;
  }

  private async confirm(offer: Offer): Promise<Confirmed | null> {
    const { sandbox, problem, tests, active } = this.task;
    const built = await this.build(offer);
    if (built?.mask !== this.task.goal) return null;
    const inputs = active
      .slice(0, Math.max(SANITIZED_TESTS, problem.tests.length))
      .flatMap((test) => tests[test]?.input ?? []);
    if (await drawsNewWarning(this.task, built.code, inputs)) return null;
    const sound = await sandbox.sanitize?.(built.code, inputs, problem.settings);
    return sound?.includes(false) ? null : built;
  }

  private async polishCheapest(maxCost: number, deadline: number): Promise<void> {
    const offer = this.offers[0];
    if (!offer?.rough || offer.cost > maxCost) return;
    offer.rough = false;
    const code = await polish(this.task.until(deadline), offer.code);
    // The rough one stays on offer, in case the compiler rejects the polished one.
    this.offerProgram({ ...offer, code, cost: this.task.costOf(code) });
  }

  private offerOf({ screener, history }: Exploration, { edits }: Candidate): Offer {
    const code = inOwnLayout(this.task.grammar, this.task.code, screener.textOf(edits));
    const largest = [...history, ...edits].reduce((a, b) => (b.cost > a.cost ? b : a));
    return {
      code,
      cost: this.task.costOf(code),
      proposer: largest.sources[0],
      rule: largest.rule,
      rough: history.length > 0 || edits.some((edit) => edit.cost > PLAIN_EDIT_COST && edit.sources[0] !== 'mutation'),
    };
  }

  /** Grades an offer, after removing what the edits left unused if the compiler objects to that. */
  private async build(offer: Offer): Promise<Confirmed | null> {
    const { sandbox, problem } = this.task;
    const graded = await grade(sandbox, problem, offer.code);
    if (graded.mask !== null) return graded.skipped ? null : { ...offer, mask: graded.mask };
    const mended = await mendCompileErrors(
      sandbox,
      problem,
      offer.code,
      graded.diagnostics,
      performance.now() + CLEAN_UP_MS,
    );
    if (!mended || mended.grade.mask === null || !this.task.mayShow(mended.code)) return null;
    return { ...offer, code: mended.code, cost: this.task.costOf(mended.code), mask: mended.grade.mask };
  }
}
