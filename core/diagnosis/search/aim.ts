/** Turns what is known of where a program goes wrong into ratings of its statements. */

import { lineAt, type Routine, type Statement, statementsIn } from '../../program/index.js';
import { firstWrongOutput } from '../evidence/compare/first-wrong.js';
import { originsOf } from '../evidence/compare/origins.js';
import { spectrumOf } from '../evidence/compare/spectrum.js';
import { wrongFunctions } from '../evidence/compare/swap.js';
import { givenRoutines } from '../files/starter.js';
import { type Candidate, failing } from './candidate.js';
import type { Screener } from './screener.js';
import { Suspicion } from './suspicion.js';

/** What the rest of the program is rated at, against the places that each kind of evidence singles out. */
const ELSEWHERE = { clue: 0.6, clueRoutine: 0.7, swap: 0.25, output: 0.6, gain: 0.5, change: 0.35 };
/** Code that no failing test reaches can still matter once another edit leads there. */
const UNREACHED = 0.06;
/** The single edits that did most good. More is often wrong in the statements that they touch. */
const TELLING_GAINS = 5;

/** Each look costs a compilation, so the dearer ones wait until the likeliest edits have failed. */
export class Aim {
  readonly suspicion: Suspicion;
  private isCovered = false;
  private unreached: Routine[] = [];

  /** `original` is the screener's program as it stands. */
  constructor(
    private readonly screener: Screener,
    private readonly original: Candidate,
  ) {
    this.suspicion = new Suspicion(screener.program);
  }

  /** From the clues, and from coverage if some tests pass. */
  async glance(): Promise<void> {
    const { task, program } = this.screener;
    if (task.effort.compilesFreely && this.original.credits.includes(1)) await this.cover();
    // The clues' lines are those of the student's own text.
    const clues = program.source === task.code ? task.clues.filter(({ cause }) => cause !== 'not-started') : [];
    const routines = program.routines.filter(({ name }) => clues.some(({ place }) => place.within === name));
    this.suspicion.favour(this.suspicion.onLines(clues.map(({ place }) => place.line)), ELSEWHERE.clue);
    this.suspicion.favour(
      routines.flatMap(({ body }) => statementsIn(body)),
      ELSEWHERE.clueRoutine,
    );
  }

  /** For a program that the search has made: the edits that led here may want editing, or there is another bug. */
  async followChanges(): Promise<void> {
    const { task } = this.screener;
    if (task.effort.compilesFreely && this.original.credits.includes(1)) await this.cover();
    this.suspicion.favour(this.suspicion.changedFrom(task.code), ELSEWHERE.change);
  }

  /** From comparison with the reference, and from the edits that have done some good. */
  async lookCloser(found: readonly Candidate[]): Promise<void> {
    const { screener, suspicion } = this;
    const helpful = found.filter(({ edits }) => edits.length === 1).sort((a, b) => b.score - a.score);
    const edits = helpful.slice(0, TELLING_GAINS).flatMap((candidate) => candidate.edits);
    suspicion.favour(suspicion.touchedBy(edits), ELSEWHERE.gain);
    if (!screener.task.effort.compilesFreely) return;
    await this.cover();
    const routines = await wrongFunctions(screener, screener.task.active);
    suspicion.favour(
      routines.flatMap(({ body }) => statementsIn(body)),
      ELSEWHERE.swap,
    );
    await this.traceOutput();
  }

  /** The most suspect first. Those that no failing test reaches are left for a later round. */
  routines(round: number): Routine[] {
    const { task, program } = this.screener;
    const given = givenRoutines(task.problem, program);
    return program.routines
      .filter((routine) => !given.includes(routine))
      .map((routine) => ({ routine, rating: this.suspicion.ofRoutine(routine) }))
      .filter(({ routine }) => round > 0 || !this.unreached.includes(routine))
      .sort((a, b) => b.rating - a.rating)
      .map(({ routine }) => routine);
  }

  private async cover(): Promise<void> {
    if (this.isCovered || this.screener.task.outOfTime) return;
    this.isCovered = true;
    const { routines, source } = this.screener.program;
    const rate = await spectrumOf(this.screener, this.original.credits);
    const isUnreached = ({ kind, start }: Statement) => kind === 'declaration' || rate(lineAt(source, start)) === 0;
    this.unreached = routines.filter(({ body }) => body.statements.length > 0 && body.statements.every(isUnreached));
    this.suspicion.weighLines((line) => Math.max(UNREACHED, rate(line)));
  }

  /** On the shortest failing input, which leaves the least room for a second bug. */
  private async traceOutput(): Promise<void> {
    const { task, program } = this.screener;
    const size = (test: number): number => task.tests[test]?.input.text.length ?? 0;
    const [test] = failing(this.original).sort((a, b) => size(a) - size(b));
    if (test === undefined || task.tests[test]?.input.kind === 'call') return;
    const wrong = await firstWrongOutput(this.screener, test);
    if (!wrong) return;
    const origins = wrong.kind === 'wrong' ? originsOf(program, wrong.value ?? wrong.statement.node) : [];
    this.suspicion.favour([wrong.statement, ...origins], ELSEWHERE.output);
  }
}
