/** Inference with a ranker. */
import { type Input, openSession, type Session } from '../onnx.js';
import type { Features, Head } from './job.js';

/** For each statement and each change, the chance that the student's own mend would agree. */
export type Chances = Record<Head, number[]>;

function matrixOf(names: readonly string[], rows: readonly Features[]): Input {
  const data = new Float32Array(rows.length * names.length);
  const columns = new Map(names.map((name, column) => [name, column]));
  rows.forEach((row, i) => {
    for (const [name, value] of Object.entries(row)) {
      const column = columns.get(name);
      if (column !== undefined) data[i * names.length + column] = value;
    }
  });
  return { data, shape: [rows.length, names.length] };
}

export class Ranker {
  private constructor(
    private readonly session: Session,
    private readonly features: Record<Head, string[]>,
  ) {}

  /** It is so small that a trip to a GPU would take longer than running it. */
  static async open(model: Uint8Array, features: Ranker['features']): Promise<Ranker> {
    return new Ranker(await openSession(model, 'cpu'), features);
  }

  /** Whether it takes any account of a network, which is otherwise not worth running. */
  reads(network: string): boolean {
    return this.features.changes.includes(`${network} read`);
  }

  async rate(rows: Record<Head, readonly Features[]>): Promise<Chances> {
    const { features } = this;
    const chances = await this.session.run<`${Head}_chances`>({
      places: matrixOf(features.places, rows.places),
      changes: matrixOf(features.changes, rows.changes),
    });
    return { places: [...chances.places_chances], changes: [...chances.changes_chances] };
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
