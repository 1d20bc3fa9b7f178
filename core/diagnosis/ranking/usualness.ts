/** Whether a change makes a program more like the correct programs that are nearest to it. */
import { mean } from '../../../sandboxes/collections.js';
import type { Node, Program, Routine } from '../../program/index.js';
import { fingerprint, runsOf } from '../proposers/peer/fingerprint.js';
import { type Library, similarities } from '../proposers/peer/library.js';

/** Programs that take another approach say little about this one, so nearness is raised to this power. */
const FOCUS = 4;
/** No run of tokens counts as rarer than this, or as missing from fewer programs. */
const RAREST = 0.03;

export class Usualness {
  private readonly known = new Map<Routine, { features: Set<number>; shares: number[] }>();

  constructor(
    private readonly library: Library,
    private readonly program: Program,
  ) {}

  /** The log-odds that a correct program has what the change adds, less the same for what it removes. About ±3 at most. */
  of(after: Program): number {
    const { gained, lost } = this.oddsOf(after);
    return (mean(gained) - mean(lost)) / 2;
  }

  /** For each run of tokens that the change adds or removes, the log-odds that a correct program has it. */
  oddsOf(after: Program): { gained: number[]; lost: number[] } {
    const [gained, lost]: [number[], number[]] = [[], []];
    for (const routine of after.routines) {
      const own = this.program.routines.find(({ name }) => name === routine.name);
      if (!own) continue;
      const { features, shares } = this.viewOf(own);
      const now = new Set(fingerprint(after, routine));
      for (const feature of now) if (!features.has(feature)) gained.push(this.logOdds(feature, shares));
      for (const feature of features) if (!now.has(feature)) lost.push(this.logOdds(feature, shares));
    }
    return { gained, lost };
  }

  /** The same for each run of the student's own, by its middle token. */
  ownOdds(): { token: Node; odds: number }[] {
    return this.program.routines.flatMap((routine) => {
      const { shares } = this.viewOf(routine);
      return [...runsOf(this.program, routine)].map(([run, token]) => ({ token, odds: this.logOdds(run, shares) }));
    });
  }

  private logOdds(feature: number, shares: number[]): number {
    const holders = this.library.postings[feature] ?? [];
    const total = holders.reduce((sum, id) => sum + (shares[id] as number), 0);
    const share = Math.min(1 - RAREST, Math.max(RAREST, total));
    // A lone reference is one author's taste.
    const { length } = this.library.programs;
    return Math.log(share / (1 - share)) * (length / (length + 1));
  }

  private viewOf(routine: Routine): { features: Set<number>; shares: number[] } {
    let view = this.known.get(routine);
    if (!view) {
      const features = fingerprint(this.program, routine);
      const weights = similarities(this.library, features).map((similarity) => similarity ** FOCUS);
      const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
      view = { features: new Set(features), shares: weights.map((weight) => weight / total) };
      this.known.set(routine, view);
    }
    return view;
  }
}
