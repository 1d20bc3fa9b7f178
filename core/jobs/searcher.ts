/** A thread that searches, one job at a time. It has no database: all that it knows comes with a job. */

import type { MessagePort } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { connect, storedJson } from '../common/index.js';
import {
  budgetOf,
  buildIndex,
  type Diagnosis,
  diagnose,
  diagnoseVariant,
  expectedMs,
  isVariant,
  leavingOut,
  type Models,
  modelsFor,
  NO_MODELS,
  type RepairIndex,
  shippedModels,
} from '../diagnosis/index.js';
import { askingForFix } from '../hints/index.js';
import { type Problem, withFilesOf } from '../problem/index.js';
import { GRAMMARS } from '../program/index.js';
import { gradeFiles, inSandbox } from './in-sandbox.js';
import type { IndexJob, SearchHost, SearchTask } from './protocol.js';

export { release } from './in-sandbox.js';

/** More problems than a course has open in one week. An index is a few hundred kB of JSON. */
const MAX_CACHED_PROBLEMS = 32;

interface Known {
  problem: Problem;
  index: RepairIndex;
  without: ((student: string) => RepairIndex) | undefined;
}

/** Only its outline is checked, since a search waits for this. */
const parseIndex = storedJson<RepairIndex>(
  'index',
  z.object({
    library: z.custom<RepairIndex['library']>(Boolean),
    vouched: z.boolean(),
    stepLimits: z.array(z.number()),
  }),
);

const cache = new LRUCache<string, Known>({ max: MAX_CACHED_PROBLEMS });

async function fetchContent(host: SearchHost): Promise<Known> {
  const { problem, index: json, history } = await host.content();
  const index = parseIndex(json);
  return { problem, index, without: history && (await leavingOut(problem, index, history)) };
}

async function contentOf(
  { contentHash, options }: SearchTask,
  host: SearchHost,
): Promise<Pick<Known, 'problem' | 'index'>> {
  const cached = cache.get(contentHash);
  const known = cached && (options.without === undefined || cached.without) ? cached : await fetchContent(host);
  cache.set(contentHash, known);
  return options.without !== undefined && known.without ? { ...known, index: known.without(options.without) } : known;
}

function modelsOf({ models, options }: SearchTask, problem: Problem, onFault: (message: string) => void): Models {
  const shipped = shippedModels(onFault);
  // A network learns from every problem that it serves, and cannot be made to forget one student.
  const own = options.without === undefined ? modelsFor(models, problem, onFault, askingForFix(onFault)) : shipped;
  return { ...own, ranker: { trained: own, shipped, off: NO_MODELS }[options.ranker].ranker };
}

export async function runSearch(task: SearchTask, port: MessagePort): Promise<Diagnosis> {
  const host = connect<SearchHost>(port);
  const { problem, index } = await contentOf(task, host);
  const { files, options } = task;
  const models = modelsOf(task, problem, host.onModelFault.asEvent);
  const asked = performance.now();
  return inSandbox(problem.language, async (sandbox) => {
    const waited = (performance.now() - asked) / 1000;
    const graded = task.graded ?? (await gradeFiles(sandbox, { problem, files }, performance.now()));
    const budget = budgetOf(options, GRAMMARS[problem.language]);
    const startClock = () => void host.searching.asEvent(graded, (expectedMs(budget) + budget) / 1000);
    // A language model has a time limit of its own, and uses no core.
    const llm: Models['llm'] = (question) => {
      void host.asking.asEvent();
      return models.llm(question).finally(startClock);
    };
    startClock();
    const program = { problem: withFilesOf(problem, files), code: files[0].text, files };
    const diagnosis = await (isVariant(options) ? diagnoseVariant : diagnose)({
      ...program,
      sandbox,
      index,
      options,
      models: { ...models, llm },
      graded,
    });
    return { ...diagnosis, seconds: diagnosis.seconds + waited };
  });
}

export function runIndexing({ problem, history }: IndexJob): Promise<string> {
  return inSandbox(problem.language, async (sandbox) => JSON.stringify(await buildIndex(sandbox, problem, history)));
}
