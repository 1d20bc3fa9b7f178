/** Replays wrong programs once, and writes the result rows that each way of choosing would have given. */
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { printError } from '../bot/cli/output.js';
import { DEFAULT_SEARCH, InputError, type ProposerName } from '../core/common/index.js';
import {
  diagnoseWithEach,
  type Models,
  modelsFor,
  NO_MODELS,
  type RepairIndex,
  shippedModels,
} from '../core/diagnosis/index.js';
import { indexKeyOf, resultRow } from '../core/jobs/index.js';
import { singleFile } from '../core/problem/index.js';
import {
  modelsFolder,
  type Store,
  type StoredProblem,
  selectNamedProblems,
  selectOptionalIndex,
  withStore,
} from '../core/store/index.js';
import { inFreshSandbox } from './course.js';
import { readRows } from './rows.js';

const Trial = z.object({ id: z.union([z.string(), z.number()]), problem: z.string(), code: z.string() });

interface Flags {
  data: string;
  out: string;
  proposers: ProposerName[];
}

function waysToChoose(trained: Models): Record<string, Models> {
  return {
    off: NO_MODELS,
    shipped: shippedModels(printError),
    trained,
    'without-ccm': { ...trained, ccm: NO_MODELS.ccm },
    'without-embedding': { ...trained, embedding: NO_MODELS.embedding },
  };
}

async function replay(store: Store, { id, problem: name, code }: z.infer<typeof Trial>, flags: Flags): Promise<void> {
  const stored = selectNamedProblems(store, [name])[0] as StoredProblem;
  const { problem } = stored;
  const json = selectOptionalIndex(store, indexKeyOf(stored));
  if (!json) throw new InputError(`${name} has no index. Import the course again.`);
  const models = modelsFor(modelsFolder(store), problem, printError);
  const ways = waysToChoose(models);
  const options = { ...DEFAULT_SEARCH, proposers: flags.proposers };
  const found = await inFreshSandbox(problem.language, (sandbox) =>
    diagnoseWithEach(
      { sandbox, problem, index: JSON.parse(json) as RepairIndex, code, options, models },
      Object.values(ways),
    ),
  );
  Object.keys(ways).forEach((way, i) => {
    const row = resultRow(id, problem, singleFile(code), found[i] as (typeof found)[number]);
    appendFileSync(join(flags.out, `${way}.jsonl`), `${JSON.stringify(row)}\n`);
  });
}

export function runRankers(path: string, flags: Flags): Promise<void> {
  mkdirSync(flags.out, { recursive: true });
  return withStore(flags, async (store) => {
    for (const trial of readRows(path, Trial)) await replay(store, trial, flags);
  });
}
