import type { Base, Run, Screening, Splice } from '../../../sandboxes/sandbox.js';
import { applySplices } from '../../../sandboxes/splice.js';
import { isJudged, judge, type Test } from '../../problem/index.js';
import { compose, type Edit, NewVariables, type Piece, type Program, render, slotsOf } from '../../program/index.js';
import { OWN_PRICES } from './effort.js';
import type { RepairTask } from './task.js';

/** Stands for a run of a wasteful program that was not worth making. */
export const NOT_RUN: Run = { ending: 'time', output: '', steps: 0 };

/** Runs edited versions of one program in the request's sandbox, quickly and approximately. */
export class Screener {
  readonly newVariables: NewVariables;
  private declarations: Piece[] = [];
  private onlyNumbers = false;
  private base: Base;
  private shifted = new WeakMap<Splice, Splice>();

  constructor(
    readonly task: RepairTask,
    readonly program: Program,
  ) {
    this.newVariables = new NewVariables(program, task.problem.settings.prelude);
    this.base = { source: program.source, slots: slotsOf(program) };
  }

  /** Declares the variables that proposers have asked for. Call it before screening their edits. */
  declareNewVariables(): void {
    const declarations = this.newVariables.forScreening(this.onlyNumbers);
    if (declarations[0]?.text === this.declarations[0]?.text) return;
    this.declarations = declarations;
    this.shifted = new WeakMap();
    this.base = {
      source: applySplices(this.program.source, declarations),
      slots: slotsOf(this.program).map((slot) => ({
        ...slot,
        start: this.shift(slot.start),
        end: this.shift(slot.end),
      })),
    };
  }

  /** For each candidate, its runs on the tests; null if its edits overlap, it does not compile, or it was not judged. */
  async screen(
    candidates: readonly (readonly Edit[])[],
    tests: readonly number[],
    deadline = this.task.deadline,
  ): Promise<(Run[] | null)[]> {
    const { task } = this;
    const composed = candidates.map((edits) => compose(edits, true)?.map((each) => this.inBase(each)));
    const valid = composed.filter((splices) => splices !== undefined);
    if (valid.length === 0 || task.work.spent >= deadline) return candidates.map(() => null);
    task.work.spend(OWN_PRICES.candidate * valid.length);
    const { outputLimit } = task;
    const screening = { base: this.base, candidates: valid, ...this.inputs(tests), outputLimit, deadline };
    const results = await task.sandbox.screen(screening, task.problem.settings);
    if (results.every((runs) => runs === null) && (await this.dropsBrokenDeclarations(screening)))
      return this.screen(candidates, tests, deadline);
    const taken = tests.map((test) => task.tests[test] as Test);
    await judge(task.sandbox, task.problem, taken, results, deadline);
    const judged = results.map((runs) => (runs && isJudged(task.problem, runs) ? runs : null));
    let next = 0;
    return composed.map((splices) => (splices ? (judged[next++] ?? null) : null));
  }

  /** For each test, the lines that ran. */
  cover(tests: readonly number[]): Promise<number[][]> {
    const { inputs, stepLimits } = this.inputs(tests);
    return this.task.sandbox.cover(this.base, inputs, stepLimits, this.task.problem.settings);
  }

  /** The program with the edits, as a student would be shown it. */
  textOf(edits: readonly Edit[]): string {
    return this.newVariables.declareIn(render(this.program.source, compose(edits) ?? []));
  }

  /** One borrowed type that the program does not know would keep every candidate from compiling. */
  private async dropsBrokenDeclarations(screening: Screening): Promise<boolean> {
    const { task } = this;
    if (this.onlyNumbers || this.declarations.length === 0 || task.outOfTime) return false;
    const [plain] = await task.sandbox.screen({ ...screening, candidates: [[]] }, task.problem.settings);
    if (plain || task.outOfTime) return false;
    this.onlyNumbers = true;
    this.declareNewVariables();
    return true;
  }

  private inputs(tests: readonly number[]): { inputs: Test['input'][]; stepLimits: number[] } {
    const { task } = this;
    return {
      inputs: tests.map((test) => (task.tests[test] as Test).input),
      stepLimits: tests.map((test) => task.stepLimit(test)),
    };
  }

  private shift(position: number): number {
    return this.declarations.reduce((at, { start, text }) => (start <= position ? at + text.length : at), position);
  }

  private inBase(splice: Splice): Splice {
    if (this.declarations.length === 0) return splice;
    let moved = this.shifted.get(splice);
    if (!moved) {
      moved = { ...splice, start: this.shift(splice.start), end: this.shift(splice.end) };
      this.shifted.set(splice, moved);
    }
    return moved;
  }
}
