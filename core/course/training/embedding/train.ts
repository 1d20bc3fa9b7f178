import { type BankedEdit, type BankedProgram, writeBank } from '../../../../models/embedding/bank.js';
import type { Recipe } from '../../../../models/embedding/job.js';
import { EMBEDDING_MODELS, type EmbeddingRecord } from '../../../../models/embedding/manifest.js';
import { EditNetwork, type Part } from '../../../../models/embedding/network.js';
import { fetchTokenizer, type TrainedEmbedding, trainEmbedding } from '../../../../models/embedding/train.js';
import { apart, type Vector } from '../../../../models/embedding/vectors.js';
import { writeModelFile } from '../../../../models/files.js';
import type { Workplace } from '../../../../models/trainer/run.js';
import { hashOf, InputError } from '../../../common/index.js';
import { ownSpelling, pretrainedSpelling, type Spelling, signsIn } from '../../../diagnosis/index.js';
import { idKey, testsHash } from '../../../problem/index.js';
import { Vocabulary } from '../../../program/index.js';
import type { Material, Outcomes, Trainer } from '../trainer.js';
import { corporaOf, type Sample, type SampleEdit } from './corpus.js';
import { jobOf, type Plan } from './job.js';
import { type EditModelOptions, MIN_EDITS, recipeFor, trainedEdits } from './plan.js';
import { separation } from './separation.js';

const learns = ({ steps, weights }: Recipe, loss: 'script' | 'cause'): boolean => steps > 0 && Boolean(weights[loss]);

const samplesOf = (edits: Iterable<SampleEdit>): Sample[] => [
  ...new Set([...edits].flatMap(({ before, after }) => [before, after])),
];

async function spellingFor(place: Workplace, { recipe, trained }: Plan): Promise<[Spelling, string[] | Buffer]> {
  const samples = samplesOf(trained);
  if (recipe.backbone === null) {
    const { symbols } = Vocabulary.of(samples.map((sample) => sample.symbols));
    return [ownSpelling(symbols), [...symbols]];
  }
  const tokenizer = await fetchTokenizer(place, recipe.backbone, signsIn(samples));
  return [await pretrainedSpelling(tokenizer), tokenizer];
}

/** For each corpus, its edits in the same order. */
async function banksOf({ corpora, programs, trained, recipe }: Plan, { read, shape, vectors }: TrainedEmbedding) {
  const banked = new Map<Sample, BankedProgram>(
    [...programs.keys()].map((sample, i) => [
      sample,
      { code: sample.code, mask: sample.mask, vector: vectors[i] as Vector },
    ]),
  );
  const names = new Set(corpora.flatMap(({ edits }) => edits.map(({ student }) => student)));
  const students = new Map([...names].map((name, number) => [name, number]));
  const network = new EditNetwork(read, shape, 'cpu');
  const banks: BankedEdit[][] = [];
  for (const { edits } of corpora) {
    const bare = edits.map((edit) => ({
      student: students.get(edit.student) as number,
      heldOut: !trained.has(edit),
      before: banked.get(edit.before) as BankedProgram,
      after: banked.get(edit.after) as BankedProgram,
    }));
    const pairs = bare.map(({ before, after }): [Vector, Vector] => [before.vector, after.vector]);
    const embeddings = await network.embed(pairs);
    const causes = learns(recipe, 'cause') ? await network.causesOf(pairs) : null;
    banks.push(
      bare.map((edit, i) => ({
        ...edit,
        embedding: embeddings[i] as Vector,
        ...(causes && { causes: causes[i] as Vector }),
      })),
    );
  }
  await network.close();
  return banks;
}

async function trainNew(trainer: Trainer, plan: Plan, job: string): Promise<EmbeddingRecord> {
  const { corpora, trained, recipe, seed } = plan;
  const { models } = trainer;
  const place = await trainer.workplace('embedding', 'Training edits', job);
  const [spelling, vocabulary] = await spellingFor(place, plan);
  const result = await trainEmbedding(place, jobOf(plan, spelling), spelling);
  const banks = await banksOf(plan, result);
  const heldOut = banks.map((bank) => bank.filter((edit) => edit.heldOut));
  const { device, parity, read } = result;
  const write = (part: Part): string => writeModelFile(models, read(part), 'onnx');
  const shape = learns(recipe, 'script') ? result.shape : { ...result.shape, script: undefined };
  return EMBEDDING_MODELS.publish(models, {
    serves: corpora.map(({ problem }) => idKey(problem.id)),
    trainedOn: corpora.map(({ problem, history, edits }, i) => ({
      problem: idKey(problem.id),
      edits: edits.filter((edit) => trained.has(edit)).length,
      history: hashOf(history),
      tests: testsHash(problem),
      bank: writeBank(models, banks[i] as BankedEdit[]),
    })),
    ...{ job, seed, recipe, shape, device, parity },
    trainedAt: new Date().toISOString(),
    separation: separation(heldOut, (a, b) => apart(a.embedding, b.embedding)),
    vocabulary: Array.isArray(vocabulary) ? vocabulary : writeModelFile(models, vocabulary, 'tokenizer'),
    parts: { encoder: write('encoder'), edit: write('edit'), decoder: write('decoder') },
    scriptParts: shape.script && { marker: write('marker'), script: write('script') },
  });
}

/** One network for all the problems, so that their edits can be compared. */
export async function trainEditModel(
  trainer: Trainer,
  materials: readonly Material[],
  options: EditModelOptions,
): Promise<Outcomes<EmbeddingRecord>> {
  const corpora = corporaOf(materials);
  const edits = corpora.flatMap((corpus) => corpus.edits);
  if (edits.length < MIN_EDITS) {
    const needs = `It needs ${MIN_EDITS}: pairs of attempts that have the same \`student\` and both compile.`;
    return {
      networks: [],
      shortage: `Too little history for the edit model: there are ${edits.length} edits. ${needs}`,
    };
  }
  const { seed } = options;
  const trained = trainedEdits(edits, seed);
  const recipe = recipeFor(trained, options);
  if (!Object.values(recipe.weights).some(Boolean)) throw new InputError('Every loss has weight 0. Give one a weight.');
  const job = hashOf(
    seed,
    recipe,
    corpora.map(({ problem, history }) => [idKey(problem.id), testsHash(problem), hashOf(history)]),
  );
  const inUse = EMBEDDING_MODELS.findSame(trainer.models, { job, serves: corpora.map(({ problem }) => problem.id) });
  if (inUse) return { networks: [{ record: inUse, change: 'unchanged' }], shortage: undefined };

  const programs = new Map(
    corpora.flatMap((corpus, i) => samplesOf(corpus.edits).map((sample) => [sample, i] as const)),
  );
  const record = await trainNew(trainer, { corpora, trained: new Set(trained), programs, recipe, seed }, job);
  return { networks: [{ record, change: 'trained' }], shortage: undefined };
}
