/** What an edit model has learned: how its embeddings separate edits, and what its decoder writes. Nothing is searched. */
import { print, printTable } from '../bot/cli/output.js';
import { InputError } from '../core/common/index.js';
import { createSandboxPool, separation } from '../core/course/index.js';
import { decodeNext, type EditModel, loadEditModel, retrieve } from '../core/diagnosis/index.js';
import { grade, type Problem } from '../core/problem/index.js';
import { sourceWith } from '../core/program/index.js';
import { modelsFolder, openStore } from '../core/store/index.js';
import type { BankedEdit } from '../models/embedding/bank.js';
import { apart, type Vector } from '../models/embedding/vectors.js';
import { inTurn, sum } from './measure.js';
import { type NextEdit, readNextEdits } from './next-edits.js';
import { writeRows } from './rows.js';
import { isPartWay, printWanted, type Reached } from './wanted.js';

interface Embedded extends NextEdit {
  model: EditModel;
  vector: Vector;
  embedding: Vector;
}

function byProblem<Edit extends NextEdit>(edits: readonly Edit[]): Edit[][] {
  const ids = new Set(edits.map(({ stored }) => stored.problemId));
  return [...ids].map((id) => edits.filter(({ stored }) => stored.problemId === id));
}

/** How many more there are of each symbol after the edit, scaled to length 1. */
function bagOf({ before, after }: NextEdit): Map<string, number> {
  const bag = new Map<string, number>();
  for (const symbol of after.transcript.symbols) bag.set(symbol, (bag.get(symbol) ?? 0) + 1);
  for (const symbol of before.transcript.symbols) bag.set(symbol, (bag.get(symbol) ?? 0) - 1);
  const length = Math.hypot(...bag.values()) || 1;
  return new Map([...bag].map(([symbol, count]) => [symbol, count / length]));
}

function separationOfBags(edits: readonly NextEdit[]): number | null {
  return separation(
    byProblem(edits.map((edit) => ({ ...edit, bag: bagOf(edit) }))),
    (a, b) => 1 - sum([...a.bag].map(([symbol, count]) => count * (b.bag.get(symbol) ?? 0))),
  );
}

async function embedAll(folder: string, edits: readonly NextEdit[]): Promise<Embedded[]> {
  const store = openStore(folder);
  store.db.close();
  const models = new Map<string, EditModel | null>();
  return inTurn(edits, async (edit) => {
    const { problem } = edit.stored;
    const model = models.get(problem.id) ?? (await loadEditModel(modelsFolder(store), problem));
    if (!model) throw new InputError(`${folder} has no edit model for ${problem.id}.`);
    models.set(problem.id, model);
    const vector = await model.network.encode(model.spelling.encode(edit.before.transcript));
    const next = await model.network.encode(model.spelling.encode(edit.after.transcript));
    const [embedding] = (await model.network.embed([[vector, next]])) as [Vector];
    return { ...edit, model, vector, embedding };
  });
}

/** Decodes with the edit's own embedding, and with that of the past edit retrieved for its transition. */
async function decodeBoth({ model, before, after, vector, embedding }: Embedded) {
  const [past] = retrieve(model.edits, { vector, mask: before.mask, wanted: after.mask }, 1) as [BankedEdit];
  const words = await decodeNext(model, before.transcript, vector, [embedding, past.embedding]);
  const [own, retrieved] = words.map((each) => sourceWith(before.transcript, each)) as [string, string];
  return { own, retrieved, past };
}

async function gradeDecoded(rows: readonly { edit: NextEdit; retrieved: string }[]): Promise<Reached[]> {
  const pool = createSandboxPool();
  const maskOf = async (problem: Problem, code: string) =>
    (await pool.use(problem.language, (sandbox) => grade(sandbox, problem, code))).mask;
  return inTurn(
    rows.filter(({ edit }) => isPartWay(edit)),
    async ({ edit, retrieved: code }) => ({ edit, code, mask: await maskOf(edit.stored.problem, code) }),
  ).finally(() => pool.close());
}

/** For `codebleu_table.py`: each text that was written, with the one that it should be like. */
function comparisons(model: string, edit: NextEdit, { own, retrieved, past }: Awaited<ReturnType<typeof decodeBoth>>) {
  const [unchanged, next] = [edit.before, edit.after].map(({ transcript }) => transcript.program.source);
  const isSimilar = past.before.mask === edit.before.mask && past.after.mask === edit.after.mask;
  const { language } = edit.stored.problem;
  return [
    { table: 'own embedding, against the next program', written: own, reference: next },
    ...(isSimilar ? [{ table: 'similar edit, against the next program', written: retrieved, reference: next }] : []),
    { table: 'retrieved edit, against the next program', written: retrieved, reference: next },
    { table: 'retrieved edit, against its own result', written: retrieved, reference: past.after.code },
  ].map((row) => ({ ...row, model, language, unchanged }));
}

interface Flags {
  data: [string, ...string[]];
  decode?: number;
  out?: string;
}

export async function runEmbedding(path: string, { data, decode, out }: Flags): Promise<void> {
  const store = openStore(data[0]);
  const edits = await readNextEdits(store, path).finally(() => store.db.close());
  const areas: [string, number | null][] = [['a bag of changed symbols', separationOfBags(edits)]];
  const reached: [string, Reached[]][] = [];
  const texts: object[] = [];
  for (const folder of data) {
    const embedded = await embedAll(folder, edits);
    areas.push([folder, separation(byProblem(embedded), (a, b) => apart(a.embedding, b.embedding))]);
    const decoded = await inTurn(embedded.slice(0, decode), async (edit) => ({ edit, ...(await decodeBoth(edit)) }));
    reached.push([`raw decoder, ${folder}`, await gradeDecoded(decoded)]);
    texts.push(...decoded.flatMap((each) => comparisons(folder, each.edit, each)));
  }
  print(`${edits.length} edits.`);
  printTable([['DISTANCE', 'AREA UNDER THE CURVE'], ...areas.map(([name, area]) => [name, area?.toFixed(3) ?? '-'])]);
  printWanted(reached);
  if (out) writeRows(out, texts);
}
