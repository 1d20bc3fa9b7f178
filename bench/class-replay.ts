/** Sends wrong programs through the tutor, each from a student of its own, so that `rung mistakes --class` can be judged. */
import pLimit from 'p-limit';
import { printError } from '../bot/cli/output.js';
import { defaultThreads } from '../core/jobs/index.js';
import { openTutor } from '../core/tutor/index.js';
import { readTrials } from './course.js';

interface Flags {
  data: string;
  skip: number;
  limit: number;
  budget: number;
}

export async function runClassReplay(path: string, { data, skip, limit, budget }: Flags): Promise<void> {
  const trials = readTrials(path).slice(skip, skip + limit);
  const tutor = openTutor({ data, budgetSeconds: budget });
  // A search that waits too long is given up.
  const inTurn = pLimit(defaultThreads());
  let answered = 0;
  const deliver = () => printError(`Answered ${++answered} of ${trials.length}.`);
  try {
    await Promise.all(
      trials.map(({ id, problem, code }) =>
        inTurn(() => tutor.submit({ student: String(id), channel: 'help' }, { problem, code }, { deliver })),
      ),
    );
  } finally {
    await tutor.close();
  }
}
