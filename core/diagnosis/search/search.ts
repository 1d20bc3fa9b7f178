import { passesAll } from '../../problem/index.js';
import { type Program, parse } from '../../program/index.js';
import { type Candidate, total } from './candidate.js';
import { Exploration } from './exploration.js';
import { type Appraised, type Offer, offerOf, priceOf } from './offer.js';
import { Progress, type Standing } from './progress.js';
import { promisingLine } from './promising-line.js';
import type { RepairTask } from './task.js';
import type { Verifier } from './verifier.js';

/** A fix within this share of the program's tokens reads as a hint about the student's program, not a new one. */
export const SMALL_SHARE = 0.2;
/** What changing the whole program would cost, in units of score. */
const COST_WEIGHT = 0.6;
/** What each edit costs besides. In a long program, tokens are so cheap that any chance gain would pay for them. */
const EDIT_WEIGHT = 0.015;
/** Tokens, or some forty lines. */
const LONG_PROGRAM = 300;
/** Tokens that a lead may be dearer by, for each unit of the logarithm of its likelihood. */
const LIKELIHOOD_WORTH = 0.5;
/** Tokens. A slightly larger fix may be more natural, and the cost of an edit is only an estimate. */
const SLACK = 2;
/** A family is worth shrinking early if it costs at most this many small fixes. */
const NEAR_FAMILY = 3;
/** The credit on the active tests that shows a program's logic to be right but for rare cases. */
const MIN_SHARE = 0.6;
/** Fixes of one stage that are appraised, the cheapest first. */
const MAX_OFFERS = 24;
/** The same for steps, when there is no fix. Of those that behave alike, the cheapest may not be the most natural. */
const PARTIALS = { count: 9, alike: 3 };

/** Tokens: two lines or so, and how odd they may be after each stage. */
const LIKELY = { cost: 32, oddness: [0, 0, 0.3, 1.5, 3, 4.5, 6, 7] };
/** After each stage, the price of a flawless fix that later stages were seldom seen to beat. */
const UNBEATEN_PRICES = [Number.NEGATIVE_INFINITY, 3, 5, 8, 10, 12, 12, 12, 16];
/** The share of the budget after which any flawless fix of two lines will do. The rest is for finding one at all. */
const IMPROVING_SHARE = 0.3;
/** The likeliest edits, for each unit of a language's scale, and how many of them get a first look by themselves. */
const LIKELIEST = { all: 300, first: 75 };

/** The most that a small fix costs. */
export const smallCost = ({ tokens }: RepairTask): number => Math.floor(SMALL_SHARE * tokens.length);

interface Lead {
  exploration: Exploration;
  candidate: Candidate;
  /** Tokens changed from the student's program, roughly. */
  cost: number;
  edits: number;
  value: number;
}

/** Decides what to try next, and when to stop. The search is anytime: the verifier always holds the best so far. */
export class Search {
  /** The output's text is all that fails the tests, so no further search is of use to the student. */
  isSettledByWording = false;
  private readonly explorations = new Map<Exploration, number>();
  private readonly rebased = new Set<string>();
  private readonly offered = new Set<Candidate>();
  private readonly small: number;
  private readonly scale: number;
  private readonly lateFrom: number;

  constructor(
    private readonly task: RepairTask,
    private readonly verifier: Verifier,
    private readonly program: Program,
  ) {
    this.small = smallCost(task);
    this.scale = task.effort.scale;
    this.lateFrom = task.work.spent + IMPROVING_SHARE * task.budget;
  }

  async run(): Promise<void> {
    const root = new Exploration(this.task, this.program, this.verifier.grade);
    if (!(await this.enter(root))) return;
    this.verifier.root = root;
    // With nothing to gain on, screening cannot tell one edit from another.
    if (this.task.failsUnseenOnly(root.original.credits)) return;
    const progress = new Progress(this.task);
    let stage = 0;
    for await (const smallEnough of this.plan(root)) {
      await this.offerSolved();
      const goodEnough = Math.max(smallEnough, this.likelyEnough(stage++));
      if ((await this.verifier.confirmWithin(goodEnough)) || this.task.outOfTime) break;
      // With a certain fault's mend to fall back on, the search need not go on while it gains nothing.
      if (progress.hasStalled(this.standing()) && (await this.verifier.checkedMend())) break;
    }
    this.verifier.offerPartials(() => this.partialLeads());
    if (this.task.extrasAdvise) this.task.calibration.promisingLine = promisingLine(root);
  }

  /** The size of a fix that is so likely that it ends the search, however large a share of the program it is. */
  private likelyEnough(stage: number): number {
    const after = (limits: number[]): number => limits[Math.min(stage, limits.length - 1)] as number;
    // A thorough suite leaves little room for a fix that only fits it.
    if (this.task.extrasAdvise)
      return this.verifier.reachIf(({ oddness, cost }) => oddness <= after(LIKELY.oddness) && cost <= LIKELY.cost);
    const isLate = this.task.work.spent >= this.lateFrom;
    const willDo = (offer: Appraised): boolean => isLate && offer.cost <= LIKELY.cost && !this.task.isRewrite(offer);
    return this.verifier.reachIf((offer) => priceOf(offer) <= after(UNBEATEN_PRICES) || willDo(offer));
  }

  private standing(): Standing {
    const scores = [...this.explorations.keys()].flatMap(({ found }) => found.map(({ score }) => score));
    return { score: scores.reduce((a, b) => Math.max(a, b), 0), price: this.verifier.bestPrice };
  }

  /** Tries the last stage's edits and no others: all together and shrunk, then alone, then a few at a time. */
  async runLastStage(): Promise<void> {
    const root = new Exploration(this.task, this.program, this.verifier.grade);
    if (!(await this.enter(root))) return;
    await root.ask('last');
    await root.shrinkFamilies(1, Number.POSITIVE_INFINITY);
    await root.widen(50 * this.scale, this.bound(root));
    await root.combineFamilies(50 * this.scale, this.bound(root));
    await this.offerSolved();
    this.verifier.offerPartials(() => this.partialLeads());
  }

  /** What falls short of a fix, in case there is none. */
  private partialLeads(): Offer[] {
    const isStep = ({ candidate }: Lead) => this.verifier.isPartial(candidate) && !this.fitsOneHiddenTest(candidate);
    // The best leads have mostly picked up further edits, which fit the tests a little better and are no part of the step.
    const singles = this.leads(PARTIALS.count, (lead) => lead.edits === 1 && isStep(lead), PARTIALS.alike);
    const partials = [
      ...singles,
      ...this.leads(PARTIALS.count, (lead) => lead.edits > 1 && isStep(lead), PARTIALS.alike),
    ];
    return partials.map(({ exploration, candidate }) => offerOf(this.task, exploration, candidate));
  }

  /** Does the work in stages. After each it yields the cost of a fix that would make further stages pointless. */
  private async *plan(root: Exploration): AsyncGenerator<number> {
    const { scale, small } = this;
    yield Math.min(small, 12);
    const reworded = this.verifier.bound <= small;
    this.isSettledByWording = !reworded && this.settlesByWording(root);
    if (this.isSettledByWording) return;
    await root.propose();
    // With few correct programs the peers have little to offer, and the models are worth their time at once.
    const modelFirst = (root.exhausted || !this.task.index.vouched) && (await root.ask('models'));
    // A plain slip need not wait for the edits that are less likely, unless a second compilation costs more than they do.
    const first = this.task.effort.compilesFreely ? LIKELIEST.first : LIKELIEST.all;
    await root.widen(first * scale, this.bound(root));
    yield reworded ? small : 0;
    await root.widen((LIKELIEST.all - first) * scale, this.bound(root));
    yield reworded ? small : Math.min(small, 4);
    await root.deepen(this.parents(root, 3), 100 * scale, this.bound(root));
    yield Math.min(small, 6);
    // In a long program, the edits tried so far are few of the likely ones.
    const isLong = this.task.tokens.length > LONG_PROGRAM;
    if (isLong) yield* this.lookCloser(root);
    await root.combineFamilies(200 * scale, this.bound(root));
    await root.shrinkFamilies(3 * scale, NEAR_FAMILY * small);
    yield Math.min(small, Math.max(8, small / 2));
    await root.deepen(this.parents(root, 3), 150 * scale, this.bound(root));
    yield small;
    // Most requests have ended by now, and so never wait for a model.
    if (!modelFirst && (await root.ask('models'))) {
      await root.widen(150 * scale, this.bound(root));
      yield small;
    }
    if (!isLong) yield* this.lookCloser(root);
    for (let round = 1; ; round++) {
      const moved = yield* this.rebase();
      // With several bugs, each step uncovers the next. While that goes on, nothing else is as promising.
      for (let more = moved; more && this.isAdvancing(); ) more = yield* this.rebase();
      await root.pairUp(round * 400 * scale ** 2, this.bound(root));
      yield small;
      if (round === 1) await root.propose();
      if (round === 1 && modelFirst) await root.ask('models');
      await root.widen(300 * scale, this.bound(root));
      await root.combineFamilies(200 * scale, this.bound(root));
      yield small;
      await root.deepen(this.parents(root, 3), 150 * scale, this.bound(root));
      yield small;
      await root.shrinkFamilies(2 * scale, (round + NEAR_FAMILY) * small);
      yield small;
      if (!moved && root.exhausted) return;
    }
  }

  private async *lookCloser(root: Exploration): AsyncGenerator<number> {
    await root.lookCloser();
    await root.widen(250 * this.scale, this.bound(root));
    yield Math.min(this.small, 12);
  }

  /** Takes the best lead as a program in its own right, so that its edits can be edited and its peers found anew. */
  private async *rebase(): AsyncGenerator<number, boolean> {
    const { scale, small } = this;
    const lead = this.leads(20).find(({ candidate }) => !this.rebased.has(roundedScore(candidate)));
    if (!lead) return false;
    this.rebased.add(roundedScore(lead.candidate));
    const program = parse(this.program.language, lead.exploration.screener.textOf(lead.candidate.edits));
    const next = new Exploration(this.task, program, null, [...lead.exploration.history, ...lead.candidate.edits]);
    if (program.hasErrors || !(await this.enter(next))) return true;
    yield small;
    await next.propose();
    if (next.exhausted) await next.ask('models');
    await next.widen(200 * scale, this.bound(next));
    yield small;
    await next.deepen(this.parents(next, 2), 100 * scale, this.bound(next));
    await next.combineFamilies(100 * scale, this.bound(next));
    yield small;
    return true;
  }

  /** Whether the best lead of all comes from the program that was taken up last. */
  private isAdvancing(): boolean {
    const [best] = this.leads(1);
    return best?.exploration === [...this.explorations.keys()].at(-1);
  }

  private enter(exploration: Exploration): Promise<boolean> {
    this.explorations.set(exploration, this.task.costOf(exploration.program.source));
    return exploration.begin();
  }

  /** Edits that cost this much or more cannot lead to a better fix. */
  private bound(exploration: Exploration): number {
    const most = Math.max(2 * this.small + 10, this.task.extrasAdvise ? LIKELY.cost : 0);
    return Math.min(this.verifier.bound + SLACK, most) - (this.explorations.get(exploration) ?? 0);
  }

  private async offerSolved(): Promise<void> {
    for (const exploration of this.explorations.keys()) {
      const fresh = (): Candidate[] =>
        exploration.found
          .filter((each) => each.solved && !this.offered.has(each))
          .sort((a, b) => a.cost - b.cost || likelihood(b) - likelihood(a));
      const [cheapest] = fresh();
      if (cheapest && cheapest.edits.length > 1) await exploration.tighten(cheapest);
      fresh().forEach((candidate, rank) => {
        this.offered.add(candidate);
        if (rank < MAX_OFFERS) this.verifier.offer(exploration, candidate);
      });
    }
  }

  /** The task's own words cannot be fitted to a test's data. If they pass every test, the student has no other bug to see. */
  private settlesByWording(root: Exploration): boolean {
    const { official, active } = this.task;
    const settles = (candidate: Candidate): boolean =>
      candidate.edits[0]?.rule === 'wording' &&
      official.every((test) => candidate.credits[test] === 1) &&
      total(candidate, active) >= MIN_SHARE * active.length;
    return root.found.some((candidate) => settles(candidate) && !this.verifier.rulesOut(root, candidate));
  }

  /** Whether it mends one hidden test and no other input, while others still fail. That is a special case, and no hint. */
  private fitsOneHiddenTest({ credits }: Candidate): boolean {
    const { tests, everyTest, goal } = this.task;
    const [root] = this.explorations.keys();
    const mended = everyTest.filter((test) => credits[test] === 1 && root?.original.credits[test] !== 1);
    return passesAll(goal) && mended.length === 1 && !mended.some((test) => tests[test]?.public);
  }

  private parents(exploration: Exploration, count: number): Candidate[] {
    return this.leads(count, (lead) => lead.exploration === exploration && !exploration.isExtended(lead.candidate)).map(
      ({ candidate }) => candidate,
    );
  }

  /** The unsolved candidates most worth building on, at most `alike` of which behave alike. */
  private leads(count: number, wanted: (lead: Lead) => boolean = () => true, alike = 1): Lead[] {
    const all = [...this.explorations].flatMap(([exploration, spent]) =>
      exploration.found.flatMap((candidate): Lead[] => {
        const cost = spent + candidate.cost;
        if (candidate.solved || cost >= this.verifier.bound) return [];
        const overrun = Math.max(0, cost + 1 - Math.max(this.small, this.task.extrasAdvise ? LIKELY.cost : 0));
        const edits = exploration.history.length + candidate.edits.length;
        const size = cost + 2 * overrun - LIKELIHOOD_WORTH * Math.log(likelihood(candidate));
        const price = EDIT_WEIGHT * edits + (COST_WEIGHT * size) / this.task.tokens.length;
        return [{ exploration, candidate, cost, edits, value: candidate.score - price }];
      }),
    );
    const seen = new Map<string, number>();
    const leads: Lead[] = [];
    for (const lead of all.sort((a, b) => b.value - a.value)) {
      const behaviour = roundedScore(lead.candidate);
      const earlier = seen.get(behaviour) ?? 0;
      if (earlier >= alike) continue;
      const isWanted = wanted(lead);
      if (isWanted && this.verifier.rulesOut(lead.exploration, lead.candidate)) continue;
      if (isWanted && leads.push(lead) === count) break;
      seen.set(behaviour, earlier + 1);
    }
    return leads;
  }
}

function likelihood({ edits }: Candidate): number {
  return edits.reduce((product, { weight }) => product * Math.min(1, weight), 1);
}

function roundedScore({ score }: Candidate): string {
  return score.toFixed(6);
}
