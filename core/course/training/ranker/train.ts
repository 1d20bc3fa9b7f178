/** Adapts the shipped ranker to a course, and keeps the result out of use unless it does better on unseen students. */
import { join } from 'node:path';
import { writeModelFile } from '../../../../models/files.js';
import { NETWORK_LISTS } from '../../../../models/lists.js';
import type { RankerJob } from '../../../../models/ranker/job.js';
import {
  loadShippedRanker,
  RANKERS,
  type RankerRecord,
  shippedFolder,
  shippedRecord,
} from '../../../../models/ranker/manifest.js';
import { type Fitted, fitRankers, rowsOf } from '../../../../models/ranker/train.js';
import { assertIsolated } from '../../../../sandboxes/doctor.js';
import { hashOf, NETWORKS } from '../../../common/index.js';
import { hintingHash, idKey } from '../../../problem/index.js';
import type { Material, Outcomes, Trainer } from '../trainer.js';
import { type Case, pastCases } from './cases.js';
import { type Lesson, lessonsFrom } from './examples.js';
import {
  calibrationError,
  firstPlaceShare,
  logLoss,
  type Trial,
  tallyByRanker,
  tallyByRules,
  worthOf,
} from './measure.js';
import { plantedCases } from './planted.js';
import { searchCases } from './searches.js';

export interface RankerOptions {
  /** Wrong programs to search. By default as many as there are, within limits of number and time. */
  cases?: number | undefined;
  /** Begin from nothing, as the shipped ranker does. */
  fromScratch?: boolean | undefined;
  seed: number;
}

/** By default: the most past mends that are used, and the number up to which slips are planted beside them. */
const CASES = { past: 300, planted: 150 };
/** With fewer, a gain cannot be told from chance. Past mends are measured on if there are this many. */
const MIN_CASES = 20;

function casesFor(materials: readonly Material[], { cases, seed }: RankerOptions): Case[] {
  const past = pastCases(materials, seed).slice(0, cases ?? CASES.past);
  return [...past, ...plantedCases(materials, Math.max(0, (cases ?? CASES.planted) - past.length), seed)];
}

/** Every way to leave out some of the networks that had a say, from none to all. */
function blindings(lessons: readonly Lesson[]): string[][] {
  const hasSay = (network: string): boolean =>
    lessons.some(({ example }) => example.changes.features.some((row) => `${network} read` in row));
  const sets: string[][] = [[]];
  for (const network of NETWORKS.filter(hasSay)) sets.push(...sets.map((set) => [...set, network]));
  return sets;
}

async function trialsOfShipped(lessons: readonly Lesson[]): Promise<Trial[]> {
  const ranker = await loadShippedRanker();
  return Promise.all(
    lessons.map(async (lesson): Promise<Trial> => [lesson, await ranker.rate(rowsOf(lesson.example))]),
  );
}

/** Takes the ranker that foretold the mends best, so a network that adds nothing is not read. */
async function judge(lessons: readonly Lesson[], job: RankerJob, fitted: readonly Fitted[]) {
  const onPast = lessons.filter(({ planted }) => !planted).length >= MIN_CASES;
  const measured = lessons.filter(({ planted }) => !(onPast && planted));
  const trialsOf = ({ heldOut }: Fitted): Trial[] =>
    heldOut.map((chances, i): Trial => [lessons[i] as Lesson, chances]).filter(([lesson]) => measured.includes(lesson));
  const best = fitted.reduce((a, b) => (logLoss(trialsOf(b)) <= logLoss(trialsOf(a)) ? b : a));
  const blind = job.blindTo[fitted.indexOf(best)] as string[];
  const without = job.blindTo.flatMap((set, i) => {
    const [network, ...more] = set.filter((each) => !blind.includes(each));
    const isNext = network && more.length === 0 && set.length === blind.length + 1;
    return isNext ? [[network, tallyByRanker(trialsOf(fitted[i] as Fitted))] as const] : [];
  });
  const [trials, shipped] = [trialsOf(best), await trialsOfShipped(measured)];
  const figures: RankerRecord['figures'] = {
    measuredOn: onPast ? 'past' : 'planted',
    rules: tallyByRules(measured),
    shipped: tallyByRanker(shipped),
    trained: tallyByRanker(trials),
    without: Object.fromEntries(without),
    calibrationError: calibrationError(trials),
    firstPlace: firstPlaceShare(trials),
  };
  // A tally alone can be a hint or two ahead by chance.
  const inUse = worthOf(figures.trained) > worthOf(figures.shipped) && logLoss(trials) < logLoss(shipped);
  return { best, figures, inUse };
}

function baseOf({ fromScratch }: RankerOptions): RankerJob['base'] {
  if (fromScratch) return null;
  const { model, features } = shippedRecord();
  return { model: join(shippedFolder(), model), features };
}

/** The networks need no sandbox, so they can be trained where there is none. */
function sandboxRefusal(): Promise<string | null> {
  return assertIsolated().then(
    () => null,
    (error: Error) => `The ranker learns by running programs, so it is not trained here. ${error.message}`,
  );
}

export async function trainRanker(
  trainer: Trainer,
  materials: readonly Material[],
  options: RankerOptions,
): Promise<Outcomes<RankerRecord>> {
  const { models, store, observer } = trainer;
  const [cases, base] = [casesFor(materials, options), baseOf(options)];
  const trainedOn = materials.map(({ problem, history }) => ({ problem: idKey(problem.id), history: hashOf(history) }));
  const given = [
    materials.map(({ problem }) => hintingHash(problem)),
    cases.map(({ code }) => code),
    NETWORKS.map((network) => NETWORK_LISTS[network].files(models, true)),
    base && shippedRecord().model,
  ];
  const plan = {
    serves: trainedOn.map(({ problem }) => problem),
    trainedOn,
    job: hashOf(trainedOn, given),
    seed: options.seed,
  };
  const same = RANKERS.findSame(models, plan);
  if (same) return { networks: [{ record: same, change: 'unchanged' }], shortage: undefined };

  const tooFew = (count: number) => ({
    networks: [],
    shortage: `Too few wrong programs to adapt the ranker: ${count}, past or planted. It needs ${MIN_CASES}.`,
  });
  if (cases.length < MIN_CASES) return tooFew(cases.length);
  const refusal = await sandboxRefusal();
  if (refusal) return { networks: [], shortage: refusal };
  const place = await trainer.workplace('ranker', 'Fitting the ranker', plan.job);
  const folder = join(place.folder, '..', 'searches');
  const searched = await searchCases(store, cases, { folder, isTimed: options.cases === undefined, observer });
  if (searched.length < MIN_CASES) return tooFew(searched.length);

  const lessons = await lessonsFrom(store, searched, observer.say);
  const job = { examples: lessons.map(({ example }) => example), base, blindTo: blindings(lessons) };
  const { best, figures, inUse } = await judge(lessons, job, await fitRankers(place, job));
  const planted = lessons.filter((lesson) => lesson.planted).length;
  const record = RANKERS.publish(models, {
    ...plan,
    trainedAt: new Date().toISOString(),
    device: 'cpu',
    parity: best.parity,
    cases: { past: lessons.length - planted, planted },
    figures,
    inUse,
    features: best.features,
    model: writeModelFile(models, best.model, 'onnx'),
  });
  return { networks: [{ record, change: 'trained' }], shortage: undefined };
}
