/** One problem's past edits with their embeddings: what is retrieved from, and what is clustered. */
import { readModelFile, writeModelFile } from '../files.js';
import { floatsIn, joined, rowsOf, type Vector } from './vectors.js';

export interface BankedProgram {
  code: string;
  mask: string;
  vector: Vector;
}

export interface BankedEdit {
  /** A number, the same for one student in all of a network's banks. */
  student: number;
  /** The network was not trained on this student. */
  heldOut: boolean;
  before: BankedProgram;
  after: BankedProgram;
  embedding: Vector;
  /** How likely the network finds it to mend each of the mistakes that it has learned, if it has learned any. */
  causes?: Vector;
}

interface Stored {
  programs: { code: string; mask: string }[];
  /** Banks of the first release do not say who was held out. */
  edits: { student: number; heldOut?: boolean; before: number; after: number }[];
  /** Base 64: the programs' vectors, then the edits' embeddings. */
  floats: string;
  /** Base 64 too. */
  causes?: string;
}

const base64 = (floats: Vector): string => Buffer.from(floats.buffer).toString('base64');

/** Returns the file's name. */
export function writeBank(folder: string, edits: readonly BankedEdit[]): string {
  const programs = [...new Set(edits.flatMap(({ before, after }) => [before, after]))];
  const numbers = new Map(programs.map((program, number) => [program, number]));
  const floats = joined([...programs.map(({ vector }) => vector), ...edits.map(({ embedding }) => embedding)]);
  const causes = edits.flatMap((edit) => (edit.causes ? [edit.causes] : []));
  const stored: Stored = {
    programs: programs.map(({ code, mask }) => ({ code, mask })),
    edits: edits.map(({ student, heldOut, before, after }) => ({
      student,
      heldOut,
      before: numbers.get(before) as number,
      after: numbers.get(after) as number,
    })),
    floats: base64(floats),
    ...(causes.length > 0 && { causes: base64(joined(causes)) }),
  };
  return writeModelFile(folder, Buffer.from(JSON.stringify(stored)), 'bank');
}

export function readBank(folder: string, name: string, width: number): BankedEdit[] {
  const stored = JSON.parse(readModelFile(folder, name).toString()) as Stored;
  const rows = rowsOf(floatsIn(Buffer.from(stored.floats, 'base64')), width);
  const programs = stored.programs.map((program, i) => ({ ...program, vector: rows[i] as Vector }));
  const likely = floatsIn(Buffer.from(stored.causes ?? '', 'base64'));
  const causes = likely.length > 0 ? rowsOf(likely, likely.length / stored.edits.length) : null;
  return stored.edits.map(({ student, heldOut = false, before, after }, i) => ({
    student,
    heldOut,
    before: programs[before] as BankedProgram,
    after: programs[after] as BankedProgram,
    embedding: rows[programs.length + i] as Vector,
    ...(causes && { causes: causes[i] as Vector }),
  }));
}
