import {
  contains,
  type Edit,
  lineAt,
  type Program,
  type Routine,
  type Statement,
  statementAt,
} from '../../program/index.js';
import { hunksBetween } from './hunks.js';

/** A branch that runs in the failing tests may do so because of the test that leads to it. */
const FROM_INSIDE = 0.8;
/** What lies outside every statement, such as a global, may bear on any of them. */
const OUTSIDE = 0.7;
/** Evidence can mislead, so no place is ruled out. */
const FLOOR = 0.03;
/** Statements. In a longer program the evidence counts for more, so that the places it picks keep their share of the work. */
const SHORT_PROGRAM = 15;

/** How suspect each statement of a program is, from 0 to 1. Each piece of evidence scales the ratings so far. */
export class Suspicion {
  private readonly ratings: Map<Statement, number>;
  private readonly statements = new Map<number, Statement | undefined>();

  constructor(private readonly program: Program) {
    this.ratings = new Map(program.statements.map((statement) => [statement, 1]));
  }

  at(position: number): number {
    const statement = this.statementAt(position);
    return statement ? Math.max(FLOOR, this.ratings.get(statement) ?? 1) : OUTSIDE;
  }

  of({ pieces }: Edit): number {
    return Math.max(...pieces.map(({ start }) => this.at(start)));
  }

  ofRoutine({ body }: Routine): number {
    return Math.max(0, ...[...this.ratings].flatMap(([each, rating]) => (contains(body, each) ? rating : [])));
  }

  /** A declaration is not seen to run, and takes the rating of the statements beside it. */
  weighLines(rate: (line: number) => number): void {
    const own = (statement: Statement): number => rate(this.lineOf(statement));
    this.weigh((statement) => {
      if (statement.kind === 'declaration') return Math.max(...statement.parent.statements.map(own));
      const inside = statement.bodies.flatMap(({ statements }) => statements.slice(0, 1).map(own));
      return Math.max(own(statement), FROM_INSIDE * Math.max(0, ...inside));
    });
  }

  /** Singles out some statements, with those that they stand directly in. */
  favour(chosen: readonly Statement[], elsewhere: number): void {
    const favoured = new Set(chosen.flatMap((statement) => [statement, statement.parent.owner]));
    if (chosen.length > 0) this.weigh((statement) => (favoured.has(statement) ? 1 : elsewhere));
  }

  onLines(lines: readonly number[]): Statement[] {
    return this.program.statements.filter((statement) => lines.includes(this.lineOf(statement)));
  }

  touchedBy(edits: readonly Edit[]): Statement[] {
    return edits.flatMap(({ pieces }) => pieces.flatMap(({ start }) => this.statementAt(start) ?? []));
  }

  /** The statements in which the program differs from the one that it was made from, and those that follow a deletion. */
  changedFrom(original: string): Statement[] {
    const hunks = hunksBetween(this.program.source, original);
    return this.onLines(hunks.flatMap(({ at, removed }) => [...removed, ''].map((_, i) => at + i + 1)));
  }

  private weigh(rate: (statement: Statement) => number): void {
    const sharpness = Math.max(1, Math.log(this.ratings.size) / Math.log(SHORT_PROGRAM));
    const weighed = [...this.ratings].map(
      ([statement, rating]) => [statement, rating * rate(statement) ** sharpness] as const,
    );
    const most = Math.max(...weighed.map(([, rating]) => rating));
    for (const [statement, rating] of weighed) this.ratings.set(statement, rating / most);
  }

  private lineOf({ start }: Statement): number {
    return lineAt(this.program.source, start);
  }

  private statementAt(position: number): Statement | undefined {
    if (!this.statements.has(position))
      this.statements.set(position, statementAt(this.program, { start: position, end: position }));
    return this.statements.get(position);
  }
}
