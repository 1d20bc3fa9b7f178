/** What an edit model has learned: how its embeddings separate edits, and what its decoder writes. Nothing is searched. */
import { print, printTable } from '../bot/cli/output.js';
import { InputError } from '../core/common/index.js';
import { createSandboxPool, separation } from '../core/course/index.js';
import {
  decodeExactly,
  decodeNext,
  type EditModel,
  loadEditModel,
  nextPrograms,
  retrieve,
} from '../core/diagnosis/index.js';
import { grade } from '../core/problem/index.js';
import { sourceWith } from '../core/program/index.js';
import { modelsFolder, openStore } from '../core/store/index.js';
import type { BankedEdit } from '../models/embedding/bank.js';
import { apart, type Vector } from '../models/embedding/vectors.js';
import { sum } from '../sandboxes/collections.js';
import type { Sandbox } from '../sandboxes/sandbox.js';
import { screenMasks } from './masks.js';
import { inTurn } from './measure.js';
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

/** What a decoder wrote with the edit's own embedding, and with those of past edits retrieved for its transition. */
interface Written {
  edit: NextEdit;
  /** Null if it wrote nothing. */
  own: string | null;
  /** The best first. */
  retrieved: { code: string; past: BankedEdit }[];
}

async function decodePublished(edit: Embedded): Promise<Written> {
  const { model, before, after, vector, embedding } = edit;
  const [past] = retrieve(model.edits, { vector, mask: before.mask, wanted: after.mask }, 1) as [BankedEdit];
  const words = await decodeNext(model, before.transcript, vector, [embedding, past.embedding]);
  const [own, code] = words.map((each) => sourceWith(before.transcript, each)) as [string, string];
  return { edit, own, retrieved: [{ code, past }] };
}

async function decodeScripted(edit: Embedded): Promise<Written> {
  const { model, before, after, embedding } = edit;
  const own = await decodeExactly(model, before.transcript, embedding);
  const [retrieved = []] = await nextPrograms(model, before.transcript, before.mask, [after.mask]);
  return { edit, own: own?.code ?? null, retrieved };
}

/** The first output, and the first of all that gives the wanted mask. Writing nothing counts as not compiling. */
async function reachedBy(sandbox: Sandbox, { edit, retrieved }: Written): Promise<[first: Reached, any: Reached]> {
  const { problem } = edit.stored;
  const graded = async (code: string): Promise<Reached> => ({
    edit,
    code,
    mask: (await grade(sandbox, problem, code)).mask,
  });
  const [best, ...others] = retrieved.map(({ code }) => code);
  const first = best === undefined ? { edit, code: '', mask: null } : await graded(best);
  if (first.mask === edit.after.mask) return [first, first];
  const masks = await screenMasks(sandbox, problem, edit.before.transcript.program, others);
  const found = others[masks.indexOf(edit.after.mask)];
  return [first, found === undefined ? first : await graded(found)];
}

async function runWritten(name: string, written: readonly Written[]) {
  const pool = createSandboxPool();
  const use = <T>({ edit }: Written, work: (sandbox: Sandbox) => Promise<T>) =>
    pool.use(edit.stored.problem.language, work);
  try {
    const partWay = written.filter(({ edit }) => isPartWay(edit));
    const rows = await inTurn(partWay, (each) => use(each, (sandbox) => reachedBy(sandbox, each)));
    const compiles = await inTurn(written, (each) =>
      use(each, async (sandbox) => {
        const { problem } = each.edit.stored;
        return each.own !== null && (await sandbox.execute(each.own, [], problem.settings)).compiled;
      }),
    );
    const reached: [string, Reached[]][] = [
      [`first output, ${name}`, rows.map(([first]) => first)],
      [`any output, ${name}`, rows.map(([, any]) => any)],
    ];
    const unchanged = written.filter(({ edit, own }) => own === null || own === edit.before.transcript.program.source);
    return { reached, own: [name, written.length, compiles.filter(Boolean).length, unchanged.length] };
  } finally {
    await pool.close();
  }
}

/** For `codebleu_table.py`: each text that was written, with the one that it should be like. No output leaves the program. */
function comparisons(model: string, { edit, own, retrieved: [first] }: Written) {
  const [unchanged, next] = [edit.before, edit.after].map(({ transcript }) => transcript.program.source);
  const isSimilar = first?.past.before.mask === edit.before.mask && first.past.after.mask === edit.after.mask;
  const [{ language }, written] = [edit.stored.problem, first?.code ?? unchanged];
  return [
    { table: 'own embedding, against the next program', written: own ?? unchanged, reference: next },
    ...(isSimilar ? [{ table: 'similar edit, against the next program', written, reference: next }] : []),
    { table: 'retrieved edit, against the next program', written, reference: next },
    ...(first ? [{ table: 'retrieved edit, against its own result', written, reference: first.past.after.code }] : []),
  ].map((row) => ({ ...row, model, language, unchanged }));
}

interface Flags {
  data: [string, ...string[]];
  published?: boolean;
  decode?: number;
  out?: string;
}

export async function runEmbedding(path: string, { data, published, decode, out }: Flags): Promise<void> {
  const store = openStore(data[0]);
  const edits = await readNextEdits(store, path).finally(() => store.db.close());
  const areas: [string, number | null][] = [['a bag of changed symbols', separationOfBags(edits)]];
  const texts: object[] = [];
  const results = await inTurn(data, async (folder) => {
    const embedded = await embedAll(folder, edits);
    areas.push([folder, separation(byProblem(embedded), (a, b) => apart(a.embedding, b.embedding))]);
    const written = await inTurn(embedded.slice(0, decode), (edit) =>
      published || !edit.model.network.writesScripts ? decodePublished(edit) : decodeScripted(edit),
    );
    texts.push(...written.flatMap((each) => comparisons(folder, each)));
    if (out) writeRows(out, texts);
    return runWritten(folder, written);
  });
  print(`${edits.length} edits.`);
  printTable([['DISTANCE', 'AREA UNDER THE CURVE'], ...areas.map(([name, area]) => [name, area?.toFixed(3) ?? '-'])]);
  printTable([['OWN EMBEDDING', 'EDITS', 'COMPILES', 'NO CHANGE'], ...results.map(({ own }) => own)]);
  printWanted(results.flatMap(({ reached }) => reached));
}
