import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';
import { TrainingError } from '../errors.js';

export const REQUIREMENTS = createRequire(import.meta.url).resolve('#root/models/trainer/requirements.txt');

export type OnProgress = (done: number, total: number) => void;

const Progress = z.object({ done: z.int(), total: z.int() });
/** Enough of a traceback, or of an installer's complaint, to hold its cause. */
const SHOWN_LINES = 8;

export function lastLines(text: string): string {
  return text.trim().split('\n').slice(-SHOWN_LINES).join('\n');
}

/** Runs the Python package on the job in `folder`. */
export async function runTrainer(python: string, folder: string, onProgress: OnProgress): Promise<void> {
  const trainer = execa(python, ['-B', '-m', 'rung_trainer', folder], {
    env: { PYTHONPATH: dirname(REQUIREMENTS) },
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
  );
}
