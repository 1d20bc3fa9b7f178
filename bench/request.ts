/** Answers one request in a process of its own, so that its memory holds nothing of any other work. */
import { getOneMessage, sendMessage } from 'execa';
import { DEFAULT_SEARCH } from '../core/common/index.js';
import { type Diagnosis, diagnose, type RepairIndex } from '../core/diagnosis/index.js';
import type { Problem } from '../core/problem/index.js';
import { inFreshSandbox } from './course.js';
import { type Timed, timed } from './measure.js';

export interface Question {
  problem: Problem;
  /** JSON, as it is stored. Reading it is part of a problem's first request. */
  index: string;
  code: string;
}

export type Answer = Timed<Diagnosis>;

const { problem, index, code } = (await getOneMessage()) as Question;
const answer: Answer = await inFreshSandbox(problem.language, (sandbox) =>
  timed(() => diagnose({ sandbox, problem, index: JSON.parse(index) as RepairIndex, code, options: DEFAULT_SEARCH })),
);
await sendMessage(answer);
