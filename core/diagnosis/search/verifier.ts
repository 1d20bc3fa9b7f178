import { isDeepStrictEqual } from 'node:util';
import { gained, improves, type Mask, passesAll } from '../../problem/index.js';
import { lex, type Program } from '../../program/index.js';
import { mendCompileErrors } from '../compile/mend.js';
import type { Graded } from '../evidence/clue.js';
import { drawsNewWarning } from '../evidence/native/warnings.js';
import { Appraiser } from '../ranking/appraiser.js';
import { tidied } from '../ranking/tidy.js';
import { type Candidate, spread } from './candidate.js';
import { firstCheckedMend } from './check-mends.js';
import type { Exploration } from './exploration.js';
import { withNewCaseLast, withoutIdle } from './finish.js';
import { withoutIdleCode } from './idle-code.js';
import { type Appraised, byPrice, type Confirmed, type Offer, offerOf, priceOf, versionsOf } from './offer.js';
import { soundPartials } from './partials.js';
import { polish } from './polish.js';
import { Reducer } from './reducer.js';
import { Screener } from './screener.js';
import type { RepairTask } from './task.js';

/** Time allowed for tidying a fix that the course's compiler flags reject. It nearly always takes one compilation. */
const CLEAN_UP_MS = 1500;
/** Tests run under the sanitizers, which are slow to start. */
const SANITIZED_TESTS = 8;
/** Polishing seldom takes more than half off a fix. */
const POLISH_REACH = 2;
/** Offers confirmed at one time. If these all fail, the rest mostly share their fault. */
const MAX_CONFIRMATIONS = 3;
/** Tokens. A fix that is odder than this does not end the search as early as its size would. */
const TOLERATED_ODDNESS = 1;
/** Time for trying steps on the extra tests, when the search has ended with no fix. */
const PARTIALS_MS = 1500;

/** The size at which a fix counts as found: an odd one only where a larger one would have ended the search too. */
const reachOf = (offer: Appraised): number =>
  offer.ruledOut ? Number.MAX_VALUE : Math.max(offer.cost, priceOf(offer) - TOLERATED_ODDNESS);

/** Decides what is true: nothing is a fix until it has passed with the course's real toolchain. */
export class Verifier {
  /** The fix that a TA would most likely choose. It may be one that is ruled out, if there is no other. */
  best: Appraised<Confirmed> | null = null;
  /** The search among the program's own edits, kept in case none of them turns a test. */
  root: Exploration | null = null;
  readonly appraiser: Appraiser;
  private offers: Appraised[] = [];
  private readonly confirmed: Appraised<Confirmed>[] = [];
  private readonly partials: Appraised[] = [];
  private readonly unlisted: (() => Offer[])[] = [];
  private readonly verdicts = new WeakMap<Candidate, boolean>();
  private readonly seen = new Set<string>();
  private readonly reducer: Reducer;
  private mend: Promise<Confirmed | null> | undefined;

  constructor(
    readonly task: RepairTask,
    /** Of the program that the offers are edits of. */
    readonly grade: Graded,
    readonly program: Program,
  ) {
    this.appraiser = new Appraiser(task, program);
    this.reducer = new Reducer(task, this.appraiser);
  }

  /** Changes that cost this much are unlikely to beat the best fix known or likely. */
  get bound(): number {
    return Math.min(...[this.best, this.offers[0]].flatMap((offer) => (offer ? reachOf(offer) : [])));
  }

  /** Of the best fix known or likely. */
  get bestPrice(): number {
    return Math.min(
      ...[this.best, this.offers[0]].flatMap((offer) => (offer && !offer.ruledOut ? priceOf(offer) : [])),
    );
  }

  /** The fixes that nothing has been found against, the best first. */
  get standing(): Appraised[] {
    return [...this.confirmed, ...this.offers].sort(byPrice);
  }

  /** Whether a change is on a line where another was seen only to make up for the bug. */
  makesUp(offer: Offer): boolean {
    return this.reducer.makesUp(offer);
  }

  /** The size at which the best offer counts as found, if it is flawless and likely enough. Otherwise 0. */
  reachIf(isLikely: (offer: Appraised) => boolean): number {
    const [offer] = [...(this.best ? [this.best] : []), ...this.offers.slice(0, 1)].sort(byPrice);
    return offer && offer.flaws.length === 0 && !offer.foreign && isLikely(offer) ? reachOf(offer) : 0;
  }

  offer(exploration: Exploration, candidate: Candidate): void {
    this.offerProgram(offerOf(this.task, exploration, candidate));
  }

  offerProgram(offer: Offer): Appraised[] {
    if (this.seen.has(offer.code) || !this.task.mayShow(offer.code)) return [];
    const fresh = versionsOf(this.task, this.appraiser, offer).filter(({ code }) => !this.seen.has(code));
    for (const { code } of fresh) this.seen.add(code);
    this.offers = [...this.offers, ...fresh].sort(byPrice);
    return fresh;
  }

  /** Whether a candidate might do as a step, though it is no fix. It may pass every test, and fail on other inputs. */
  isPartial({ credits }: Candidate): boolean {
    return improves(this.grade.mask, this.task.maskOf(credits));
  }

  /** They are listed only if they are needed, which is when there is no natural fix. */
  offerPartials(list: () => Offer[]): void {
    this.unlisted.push(list);
  }

  /** Whether a candidate only fits the tests, and so is nothing to build on. */
  rulesOut(exploration: Exploration, candidate: Candidate): boolean {
    let verdict = this.verdicts.get(candidate);
    if (verdict === undefined) {
      const versions = versionsOf(this.task, this.appraiser, offerOf(this.task, exploration, candidate));
      verdict = versions.every(({ ruledOut }) => ruledOut);
      this.verdicts.set(candidate, verdict);
    }
    return verdict;
  }

  /** Confirms offers, the best first, that are natural enough at this cost. True once such a fix is known. */
  async confirmWithin(cost: number, deadline = this.task.deadline): Promise<boolean> {
    await this.polishBest(cost * POLISH_REACH, deadline);
    for (let attempts = 0; attempts < MAX_CONFIRMATIONS; ) {
      const offer = this.offers[0];
      if (!offer || reachOf(offer) > cost || !this.beatsBest(offer)) break;
      this.offers.shift();
      const instead = await this.reducer.reduce(offer, this.isVouched(offer), deadline);
      if (instead) {
        this.offers = [...this.offers, ...instead].sort(byPrice);
        continue;
      }
      attempts++;
      const confirmed = await this.confirmFinished(offer, deadline);
      if (confirmed && this.beatsBest(confirmed)) this.best = confirmed;
      // Text brings no fault of its own, so what kept it from being a fix is another bug.
      if (!confirmed && offer.rule === 'wording') this.partials.push(offer);
    }
    return this.best !== null && reachOf(this.best) <= cost;
  }

  /** The first mend of a certain clue that holds. The clues are of the student's own text, and fit no other. */
  async checkedMend(): Promise<Confirmed | null> {
    if (this.program.source !== this.task.code) return null;
    this.mend ??= firstCheckedMend(this.task, this.program, this.grade);
    return this.mend;
  }

  /** A program that passes a further test and breaks none, for when there is no fix. */
  async confirmPartial(): Promise<Appraised<Confirmed> | null> {
    for (const offer of this.unlisted.splice(0).flatMap((list) => list()))
      if (this.task.mayShow(offer.code)) this.partials.push(...versionsOf(this.task, this.appraiser, offer));
    const screener = new Screener(this.task.within(PARTIALS_MS), this.program);
    const partials = this.partials.filter((offer) => !this.reducer.makesUp(offer));
    for (const offer of (await soundPartials(screener, partials)).slice(0, MAX_CONFIRMATIONS)) {
      const step = await this.confirmStep(offer, screener.task.deadline);
      if (step) return step;
    }
    return null;
  }

  /** Null unless it passes a further test and breaks none. */
  private async confirmStep(offer: Appraised, deadline: number): Promise<Appraised<Confirmed> | null> {
    // With no fix behind it, switching code off is no step: a deletion that helps is on offer in its own right.
    const revision = this.appraiser.revisionTo(offer.code);
    const idleIn = this.isVouched(offer) ? withoutIdleCode : (task: RepairTask) => withoutIdle(task, revision, true);
    if (offer.rule !== 'wording' && (await idleIn(this.task.until(deadline), revision))) return null;
    const built = await this.build(offer);
    return built && improves(this.grade.mask, built.mask) ? built : null;
  }

  /** Puts one standing fix through all that the best has been through, whatever its price. */
  async confirmFix(offer: Appraised, deadline: number): Promise<Appraised<Confirmed> | null> {
    const known = this.confirmed.find(({ code }) => code === offer.code);
    if (known) return known;
    const code = offer.rough ? await polish(this.task.until(deadline), this.program, offer.code) : offer.code;
    const [plain = offer] = versionsOf(this.task, this.appraiser, { ...offer, code });
    if (plain.ruledOut || !this.task.mayShow(plain.code)) return null;
    if (await this.reducer.reduce(plain, this.isVouched(plain), deadline)) return null;
    return this.confirmFinished(plain, deadline);
  }

  private async confirmFinished(offer: Appraised, deadline: number): Promise<Appraised<Confirmed> | null> {
    const finished = await this.finished(offer, deadline);
    if ([offer, finished].some((each) => each && this.task.vetoes.barsProgram(each.code))) return null;
    const confirmed = (finished && (await this.confirm(finished))) ?? (await this.confirm(offer));
    if (confirmed) this.confirmed.push(confirmed);
    return confirmed;
  }

  /** The offer as a person would put it, if that is different. It keeps the offer's rank. */
  private async finished(offer: Appraised, deadline: number): Promise<Appraised | null> {
    const { appraiser } = this;
    if (offer.foreign || this.isVouched(offer)) return null;
    const [task, revision] = [this.task.until(deadline), appraiser.revisionTo(offer.code)];
    const direct = await withoutIdle(task, revision, offer.oddness > TOLERATED_ODDNESS);
    const code = direct ?? (await withNewCaseLast(task, revision));
    if (code === null) return null;
    const plain = tidied(appraiser.revisionTo(code));
    const { ruledOut, flaws, foreign } = appraiser.appraise(plain, offer);
    if (ruledOut || flaws.includes('dropped-bound')) return null;
    return { ...offer, code: plain.after.source, ruledOut, foreign, rule: direct ? 'extra-statement' : offer.rule };
  }

  /** Output text that was solved for, and the mend of a clue, have their reasons. */
  isVouched({ rule }: Offer): boolean {
    return rule === 'wording' || this.task.clues.some(({ cause }) => cause === rule);
  }

  /** Whether it is the goal, or short of it only by tests that screening cannot see, which are another bug's. */
  private isAllThatShows(mask: Mask): boolean {
    const { goal, calibration } = this.task;
    const isUnseen = (number: number): boolean => calibration.doubts.unseen.includes(number - 1);
    return mask === goal || (passesAll(goal) && improves(this.grade.mask, mask) && gained(mask, goal).every(isUnseen));
  }

  private beatsBest(offer: Appraised): boolean {
    return this.best === null || byPrice(offer, this.best) < 0;
  }

  private async confirm(offer: Appraised): Promise<Appraised<Confirmed> | null> {
    // A framework takes as long as the other checks do, and seldom rejects what has come this far.
    const [built, early] = await Promise.all([this.build(offer), this.task.problem.suites && this.check(offer.code)]);
    if (!built || !this.isAllThatShows(built.mask)) return null;
    // The student's own has been built for the sanitizers already.
    const checked = this.onlyRewords(built) ? this.program.source : built.code;
    const [isWarnedOf, sound] = early && built.code === offer.code ? early : await this.check(checked);
    if (isWarnedOf) return null;
    if (!sound?.includes(false)) return built;
    // It may only have left a fault that the program has on some other input, and then it is still a step.
    const isFaulty = this.task.clues.some(({ certain, evidence }) => certain && evidence?.kind === 'crash');
    if (isFaulty && sound[this.sanitizedTests().indexOf((this.grade.failure?.number ?? 0) - 1)])
      this.partials.push(built);
    return null;
  }

  /** Fixed text brings no fault of its own, so the program that it is put in can be checked in its place. */
  private onlyRewords({ rule, code, effect }: Offer): boolean {
    // Each `%` and the word that it begins is what `printf` takes from its arguments.
    const skeleton = (source: string) =>
      lex(this.task.grammar, source).map((text) => (text[0] === '"' ? text.match(/%[^\sa-z%]*[a-z%]*/g) : text));
    return (
      rule === 'wording' && effect?.edits === 1 && isDeepStrictEqual(skeleton(this.program.source), skeleton(code))
    );
  }

  /** Whether a changed program draws a new warning, and on which tests the sanitizers find it clean. */
  private check(code: string): Promise<[boolean, boolean[] | undefined]> {
    const { sandbox, problem, tests } = this.task;
    const inputs = this.sanitizedTests().flatMap((test) => tests[test]?.input ?? []);
    return Promise.all([drawsNewWarning(this.task, code, inputs), sandbox.sanitize?.(code, inputs, problem.settings)]);
  }

  /** Of a long suite: the test that is shown, and some of those that failed and of those that passed. */
  private sanitizedTests(): number[] {
    const { active, official, extrasAdvise } = this.task;
    const { mask, failure } = this.grade;
    if (!extrasAdvise || official.length <= 2 * SANITIZED_TESTS)
      return active.slice(0, Math.max(SANITIZED_TESTS, official.length));
    const marked = (mark: string): number[] => official.filter((test) => mask[test] === mark);
    const some = ['0', '1'].flatMap((mark) => spread(marked(mark), SANITIZED_TESTS));
    return [...new Set([...(failure ? [failure.number - 1] : []), ...some])];
  }

  /** What is odd in a rough offer may be just what polishing takes out, so the smallest gets its turn too. */
  private async polishBest(maxCost: number, deadline: number): Promise<void> {
    const smallest = this.offers.reduce<Appraised | undefined>((a, b) => (a && a.cost <= b.cost ? a : b), undefined);
    const offer = [this.offers[0], smallest].find((each) => each?.rough && each.cost <= maxCost);
    if (!offer) return;
    offer.rough = false;
    const code = await polish(this.task.until(deadline), this.program, offer.code);
    // The rough one stays on offer, in case the compiler rejects the polished one.
    for (const polished of this.offerProgram({ ...offer, code })) {
      polished.rough = false;
      // Needless changes towards a peer look usual, and are no merit for that.
      if (polished.flaws.length === 0) polished.oddness = Math.min(polished.oddness, offer.oddness);
    }
    this.offers.sort(byPrice);
  }

  /** Grades an offer, after removing what the edits left unused if the compiler objects to that. */
  private async build(offer: Appraised): Promise<Appraised<Confirmed> | null> {
    const { sandbox, problem } = this.task;
    const graded = await this.task.verdictsOn(offer.code);
    if (graded.mask !== null) return graded.skipped ? null : { ...offer, mask: graded.mask };
    const mended = await mendCompileErrors(
      sandbox,
      problem,
      offer.code,
      graded.diagnostics,
      sandbox.work.spent + CLEAN_UP_MS,
    );
    if (!mended || mended.grade.mask === null || !this.task.mayShow(mended.code)) return null;
    // What the compiler insists on does not count against the change.
    const cost = this.task.costOf(mended.code);
    return { ...offer, code: mended.code, cost, oddness: priceOf(offer) - cost, mask: mended.grade.mask };
  }
}
