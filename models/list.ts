/** A list of the trained networks of one kind. Replacing this one file is what puts a network into use. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ModelError } from './errors.js';
import { isIntact, RETRAIN, writeAtomically } from './files.js';

const VERSION = 1;

/** What every trained network records. */
export const Provenance = z.object({
  /** The problems that it is used for now. A later network may have taken over some that it was trained on. */
  serves: z.array(z.string()),
  /** A hash of all that the trainer was given. */
  job: z.string(),
  seed: z.int(),
  trainedAt: z.string(),
  device: z.string(),
  /** The largest difference between an output before the export and after it. */
  parity: z.number(),
});
export type Provenance = z.infer<typeof Provenance>;

export class NetworkList<Record extends Provenance> {
  constructor(
    private readonly file: string,
    private readonly record: z.ZodType<Record>,
    /** The files that a network needs for the problems that it serves. */
    private readonly filesOf: (record: Record) => string[],
  ) {}

  /** Empty if nothing has been trained. */
  read(folder: string): Record[] {
    const path = join(folder, this.file);
    if (!existsSync(path)) return [];
    const schema = z.object({ version: z.literal(VERSION), networks: z.array(this.record) });
    try {
      return schema.parse(JSON.parse(readFileSync(path, 'utf8'))).networks;
    } catch (error) {
      throw new ModelError(`${path} is damaged, or is from a later version of Rung. ${RETRAIN}`, { cause: error });
    }
  }

  /** For those about to write a new list, which is the remedy for a damaged one. */
  readOrNone(folder: string): Record[] {
    try {
      return this.read(folder);
    } catch (error) {
      if (error instanceof ModelError) return [];
      throw error;
    }
  }

  /** The files in use. With `orNone`, a damaged list has none. */
  files(folder: string, orNone = false): string[] {
    return (orNone ? this.readOrNone(folder) : this.read(folder)).flatMap(this.filesOf);
  }

  served(folder: string): string[] {
    return this.readOrNone(folder).flatMap(({ serves }) => serves);
  }

  /** The network in use that training would only make again. */
  findSame(folder: string, { job, serves }: Pick<Provenance, 'job' | 'serves'>): Record | undefined {
    return this.readOrNone(folder).find(
      (each) =>
        each.job === job &&
        each.serves.length === serves.length &&
        this.filesOf(each).every((name) => isIntact(folder, name)),
    );
  }

  /** Its files must be in the folder already. */
  publish(folder: string, record: Record): Record {
    this.replace(folder, record.serves, [record]);
    return record;
  }

  /** Stops using a model for these problems. */
  retire(folder: string, problems: readonly string[]): void {
    const served = this.served(folder);
    if (problems.some((problem) => served.includes(problem))) this.replace(folder, problems, []);
  }

  /** Copies the list to another folder, and returns the files that must go with it. */
  copy(folder: string, to: string): string[] {
    const networks = this.read(folder);
    if (networks.length > 0) this.write(to, networks);
    return networks.flatMap(this.filesOf);
  }

  /** Takes the problems from the networks that serve them, and drops any network that is left with none. */
  private replace(folder: string, problems: readonly string[], added: readonly Record[]): void {
    const kept = this.readOrNone(folder)
      .map((network) => ({ ...network, serves: network.serves.filter((problem) => !problems.includes(problem)) }))
      .filter(({ serves }) => serves.length > 0);
    this.write(folder, [...kept, ...added]);
  }

  private write(folder: string, networks: readonly Record[]): void {
    writeAtomically(join(folder, this.file), `${JSON.stringify({ version: VERSION, networks }, null, 2)}\n`);
  }
}
