import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';
import { TrainingError } from '../errors.js';
import { writeAtomically } from '../files.js';

export const REQUIREMENTS = createRequire(import.meta.url).resolve('#root/models/trainer/requirements.txt');

/** Where and with what one job is done. */
export interface Workplace {
  python: string;
  /** The job's own. If it holds a checkpoint, training goes on from there. */
  folder: string;
  onProgress(done: number, total: number): void;
}

const Progress = z.object({ done: z.int(), total: z.int() });
/** Enough of a traceback, or of an installer's complaint, to hold its cause. */
const SHOWN_LINES = 8;

export function lastLines(text: string): string {
  return text.trim().split('\n').slice(-SHOWN_LINES).join('\n');
}

export function readReport<T>({ folder }: Workplace, schema: z.ZodType<T>): T {
  return schema.parse(JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8')));
}

/** Runs the Python package on a job. A failure's `cause` is the end of what the trainer said. */
export async function runTrainer(
  place: Workplace,
  task: 'ccm' | 'embedding' | 'ranker' | 'tokenizer',
  job: object,
): Promise<void> {
  const { python, folder, onProgress } = place;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeAtomically(join(folder, 'job.json'), JSON.stringify(job));
  const trainer = execa(python, ['-B', '-m', 'rung_trainer', task, folder], {
    env: { PYTHONPATH: dirname(REQUIREMENTS), HF_HUB_DISABLE_TELEMETRY: '1' },
    stdin: 'ignore',
    buffer: { stdout: false },
    reject: false,
  });
  for await (const line of trainer) {
    // A library may print lines of its own.
    if (!line.startsWith('{"done"')) continue;
    const { done, total } = Progress.parse(JSON.parse(line));
    onProgress(done, total);
  }
  const { failed, signal, stderr } = await trainer;
  if (!failed) return;
  const cause = signal ? `The trainer was stopped by ${signal}.` : `The trainer failed:\n${lastLines(stderr)}`;
  throw new TrainingError(
    `${cause}\nThe same command goes on from the last checkpoint. To start afresh, delete ${folder}.`,
    { cause: lastLines(stderr) },
  );
}
