/** Top-k detection: whether the model's first candidates lie on a line that is truly at fault. Nothing is run. */
import { z } from 'zod';
import { print, printTable } from '../bot/cli/output.js';
import { InputError, unixLines } from '../core/common/index.js';
import { type CodeModel, changesFor, describeStep, loadCodeModel, suspectsIn } from '../core/diagnosis/index.js';
import { requireProblem } from '../core/problem/index.js';
import {
  distance,
  itemsOf,
  lex,
  lineAt,
  loadLanguage,
  type Program,
  parse,
  positionOf,
  transcribe,
} from '../core/program/index.js';
import { modelsFolder, openStore, type Store, selectListings, selectProblem } from '../core/store/index.js';
import { inTurn } from './measure.js';
import { readRows } from './rows.js';

const SHORTLISTS = [1, 3, 5, 10];

/** Rows are read with their keys in lower case. */
const LabelledTrial = z.object({
  problem: z.string(),
  code: z.string().transform(unixLines),
  faultlines: z.array(z.int()).optional(),
  next: z.string().transform(unixLines).optional(),
  editstoownfix: z.int().optional(),
});
type LabelledTrial = z.infer<typeof LabelledTrial>;

/** The labelled lines, or those that the author changed next if that attempt was their fix. */
function faultyLines(program: Program, { faultlines, next, editstoownfix }: LabelledTrial): number[] {
  if (faultlines || next === undefined) return faultlines ?? [];
  const [before, after] = [lex(program.grammar, program.source), lex(program.grammar, next)];
  return distance(before, after) === editstoownfix ? describeStep(program, next).changes.map(({ line }) => line) : [];
}

/** For each method, the place of its first candidate on a faulty line, from 0; -1 if it has none. */
async function ranksOf(model: CodeModel, program: Program, lines: number[]) {
  const transcript = transcribe(program);
  const rankIn = (positions: number[]) => positions.findIndex((at) => lines.includes(lineAt(program.source, at)));
  return {
    published: rankIn((await suspectsIn(model, itemsOf(transcript))).map(({ item }) => item.position)),
    beam: rankIn((await changesFor(model, transcript)).map(({ at }) => positionOf(transcript, at))),
  };
}

async function measure(store: Store, trial: LabelledTrial) {
  const { problem } = selectProblem(store, requireProblem(selectListings(store), trial.problem).problemId);
  await loadLanguage(problem.language);
  const program = parse(problem.language, trial.code);
  const lines = faultyLines(program, trial);
  const model = await loadCodeModel(modelsFolder(store), problem);
  return model && lines.length > 0 ? ranksOf(model, program, lines) : null;
}

export async function runDetection(path: string, { data }: { data: string }): Promise<void> {
  const trials = readRows(path, LabelledTrial);
  const store = openStore(data);
  const measured = await inTurn(trials, (trial) => measure(store, trial)).finally(() => store.db.close());
  const ranks = measured.filter((each) => each !== null);
  if (ranks.length === 0) throw new InputError('No trial has both a known fault and a trained model.');

  const share = (method: 'published' | 'beam', size: number): string =>
    `${((100 * ranks.filter((rank) => rank[method] >= 0 && rank[method] < size).length) / ranks.length).toFixed(1)}%`;
  print(`${ranks.length} of ${trials.length} trials have a known fault and a trained model.`);
  printTable([
    ['METHOD', ...SHORTLISTS.map((size) => `TOP ${size}`), 'ANY'],
    ...(['published', 'beam'] as const).map((method) => [
      method,
      ...[...SHORTLISTS, Number.POSITIVE_INFINITY].map((size) => share(method, size)),
    ]),
  ]);
}
