/** Looks, by screening, for small inputs on which the program and the reference disagree. */
import { isDeepStrictEqual } from 'node:util';
import { sum } from '../../../sandboxes/collections.js';
import type { Input, Run } from '../../../sandboxes/sandbox.js';
import { wasteOf } from '../../../sandboxes/work.js';
import {
  type Candidate,
  countOddities,
  describeInput,
  forReference,
  inputKey,
  judge,
  REFERENCE_STEPS,
  runQuickly,
  sizeOf,
  type Test,
  testOf,
} from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import type { RepairTask } from '../search/task.js';
import { type KnownInputs, knownInputs } from './known-inputs.js';
import { asEdit, effectOf, fails, isCutOff, screenEdits } from './runs.js';
import { fitOf, type Story } from './story.js';

/** Steps for a run. The reference needs at most a quarter of these, and mostly a hundredth. */
const STEPS = 4 * REFERENCE_STEPS;
/** Extra tests are screened in batches, the shortest first, until one shows what is wanted. */
const BATCH = 50;
/** The same for a program that wastes time or memory on any input. */
const WASTEFUL_BATCH = 4;
/** Work lost to runs that their steps do not bound, after which no more inputs are tried. */
const MAX_WASTE_MS = 1000;
/** Inputs that are shrunk in each round, and the smaller ones that are tried of each. */
const SHRINKING = { rounds: 12, parents: 2, children: 40 };
/** Variations on the failing tests, for when no extra test will do. */
const VARIATIONS = 150;
/** Of the search's budget, the share that shrinking may add. */
const SHRINKING_SHARE = 0.04;

/** An input on which screening saw the program fail. */
export interface Counterexample {
  test: Test;
  /** Missing for a test that could not be taken apart, and so cannot be shrunk. */
  candidate: Candidate | undefined;
  run: Run;
  fit: number;
  /** Whether it may be shown. One that may not can still lead to one that may. */
  isOpen: boolean;
  /** Lower is better, among those that fit alike. */
  rank: number[];
}

function byMerit(a: Counterexample, b: Counterexample): number {
  return b.fit - a.fit || (a.rank.map((each, i) => each - (b.rank[i] as number)).find(Boolean) ?? 0);
}

export class Counterexamples {
  private readonly found: Counterexample[] = [];
  private readonly tried = new Set<string>();
  private readonly inputs: KnownInputs;
  private wasted = 0;

  constructor(
    private readonly task: RepairTask,
    private readonly program: Program,
    private readonly story: Story,
  ) {
    this.inputs = knownInputs(task);
  }

  /** Those that may be shown, the best first. */
  get open(): Counterexample[] {
    return this.found.filter(({ isOpen }) => isOpen);
  }

  /** How well the best of all fits the story, or -1. */
  get fit(): number {
    return this.found[0]?.fit ?? -1;
  }

  fitOn(test: Test): number {
    return this.found.find((each) => inputKey(each.test.input) === inputKey(test.input))?.fit ?? 0;
  }

  /** Tries the failing tests, and the extra ones until one that may be shown fits as well as any test does. */
  async begin(failing: Test[]): Promise<void> {
    const extra = [...this.inputs.extraTests];
    const batch = this.task.calibration.isWasteful ? WASTEFUL_BATCH : BATCH;
    // A test that is too long to take apart is there to measure speed.
    await this.tryTests([...failing.filter(({ input }) => this.inputs.read(input)), ...extra.splice(0, batch)]);
    const isDone = (): boolean =>
      this.open[0]?.fit === this.fit && this.fit >= fitOf(this.story.step ? 'right' : 'none', false);
    while (extra.length > 0 && !isDone()) await this.tryTests(extra.splice(0, 2 * batch));
  }

  /** Looks around the best failures, if none that fits as well may be shown. */
  async widen(): Promise<void> {
    if (this.open[0]?.fit === this.fit) return;
    const parents = this.found.flatMap(({ fit, candidate }) => (fit === this.fit && candidate) || []);
    await this.tryCandidates(this.inputs.vary(parents, VARIATIONS));
  }

  /** Stops early at an input that is small `enough`, since a new one is dear to confirm. */
  async shrink(enough: (input: Input) => boolean): Promise<void> {
    const { work, budget } = this.task;
    const deadline = work.spent + budget * SHRINKING_SHARE;
    const shrunk = new Set<Counterexample>();
    for (let round = 0; round < SHRINKING.rounds && (round < 2 || work.spent < deadline); round++) {
      const [best] = this.open;
      if (best?.fit === this.fit && enough(best.test.input)) return;
      // The best of all may be stuck at a hidden test, so the best that may be shown gets its turn too.
      const leaders = this.found.slice(0, SHRINKING.parents).filter(({ fit }) => fit === this.fit);
      const parents = [...new Set([...leaders, ...(best ? [best] : [])])].filter((each) => !shrunk.has(each));
      if (parents.length === 0) return;
      for (const parent of parents) shrunk.add(parent);
      await this.tryCandidates(
        parents.flatMap(({ candidate }) => (candidate ? this.inputs.shrink(candidate, SHRINKING.children) : [])),
      );
    }
  }

  private async tryTests(tests: Test[]): Promise<void> {
    if (tests.length === 0 || this.wasted > MAX_WASTE_MS) return;
    for (const { input } of tests) this.tried.add(describeInput(input));
    const inputs = tests.map(({ input }) => input);
    const rows = await this.screen([], inputs);
    await this.record(tests, rows, (index) => this.inputs.read((tests[index] as Test).input));
  }

  private async tryCandidates(all: Candidate[]): Promise<void> {
    const isNew = (text: string): boolean => !this.tried.has(text) && !!this.tried.add(text);
    const candidates = all.filter(({ input }) => isNew(describeInput(input)));
    if (candidates.length === 0 || this.wasted > MAX_WASTE_MS) return;
    const inputs = candidates.map(({ input }) => input);
    const [answers, ...rows] = await this.screenWithReference(inputs);
    const answered = (answers ?? []).flatMap(({ ending, output, steps = 0 }, index) => {
      const candidate = candidates[index] as Candidate;
      const test = ending === 'finished' && steps <= REFERENCE_STEPS && testOf(candidate, output);
      return test ? { index, candidate, test } : [];
    });
    await this.record(
      answered.map(({ test }) => test),
      rows.map((runs) => runs && answered.map(({ index }) => runs[index] as Run)),
      (index) => answered[index]?.candidate,
    );
  }

  /** The reference's runs come first. It shares a batch with the student's program if it has the same files beside it. */
  private async screenWithReference(inputs: Input[]): Promise<(Run[] | null)[]> {
    const { sandbox, problem } = this.task;
    const { reference, settings } = forReference(problem);
    if (isDeepStrictEqual(settings, problem.settings)) return this.screen([reference], inputs);
    const answers = await runQuickly(sandbox, problem, reference, inputs, STEPS);
    return [answers, ...(await this.screen([], inputs))];
  }

  /** The runs of the `others`, then the student's, then those after the step. A whole fix is taken on trust until it is confirmed. */
  private screen(others: string[], inputs: Input[]): Promise<(Run[] | null)[]> {
    const { task, program, story } = this;
    const sources = [...others, program.source, ...(story.step === null || story.isFix ? [] : [story.step])];
    return screenEdits(
      task,
      program,
      sources.map((source) => asEdit(program, source)),
      inputs,
      STEPS,
    );
  }

  private async record(tests: Test[], rows: (Run[] | null)[], candidateAt: (index: number) => Candidate | undefined) {
    const { task, story, inputs } = this;
    await judge(task.sandbox, task.problem, tests, rows);
    this.wasted += sum(rows.flatMap((runs) => runs ?? []).map((run) => wasteOf(run, STEPS)));
    const [own, stepped] = rows;
    for (const [index, test] of tests.entries()) {
      const [run, candidate] = [own?.[index], candidateAt(index)];
      if (!fails(task, test, run)) continue;
      const effect = story.isFix ? 'right' : effectOf(task, test, run, stepped?.[index]);
      const fit = fitOf(effect, story.fault !== null && run.ending !== 'finished');
      const oddities = (candidate ? countOddities(candidate) : 0) + Number(test.expected.trim() === '');
      // A run that screening cut off may be merely slow, and is dear to confirm.
      const rank = [Number(isCutOff(run)), oddities, sizeOf(test.input)];
      this.found.push({ test, candidate, run, fit, rank, isOpen: inputs.mayShow(test.input) });
    }
    this.found.sort(byMerit);
  }
}
