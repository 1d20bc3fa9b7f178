/** Puts what the embedding model learns from into numbers, for the trainer. */
import { MAX_ACTIONS } from '../../../../models/embedding/beam.js';
import type { EmbeddingJob, JobEdit, JobProgram, Recipe } from '../../../../models/embedding/job.js';
import { Scripts } from '../../../../models/embedding/script.js';
import { windowsOf } from '../../../../models/embedding/windows.js';
import { seededRandom } from '../../../common/index.js';
import type { Spelling, Spelt } from '../../../diagnosis/index.js';
import type { Corpus, Sample, SampleEdit } from './corpus.js';
import { hunksFrom, renumbered } from './hunks.js';
import { type Lesson, lessonsOf, type Version } from './lessons.js';

export interface Plan {
  corpora: Corpus[];
  trained: Set<SampleEdit>;
  /** Every past program, with its problem's number, in the order in which the trainer is given them. */
  programs: Map<Sample, number>;
  recipe: Recipe;
  seed: number;
}

/** The commonest names of mistakes are told apart. The rest have too few examples. */
const MAX_CAUSES = 40;
/** Programs in which slips are planted, for each step of training. More would never be drawn. */
const PLANTED_PER_STEP = 0.6;

function programOf(spelling: Spelling, program: Spelt, problem: number, mask: string | null): JobProgram {
  const { symbols, depths } = new Scripts(spelling.encode(program), spelling.nesting);
  const windows = windowsOf(symbols, spelling.window).map(({ length }) => length);
  return { problem, symbols: [...symbols], windows, depths, mask };
}

/** A renamed variable is no change by its number, and one that is only used in another order is none by its name. */
function scriptOf(spelling: Spelling, { before, after }: Lesson): JobEdit['script'] {
  const scripts = new Scripts(spelling.encode(before.transcript), spelling.nesting);
  const actionsTo = (symbols: string[]): number[] =>
    scripts.actionsOf(hunksFrom(scripts.symbols, spelling.encode({ symbols }), spelling.nesting));
  const [byName, byNumber] = [renumbered(before.transcript, after.transcript), after.transcript.symbols];
  const ways = (byName.join() === byNumber.join() ? [byName] : [byName, byNumber]).map(actionsTo);
  const actions = ways.reduce((a, b) => (b.length < a.length ? b : a)).slice(0, MAX_ACTIONS);
  const states = scripts.statesOf(actions);
  return { actions, cursors: states.map(({ cursor }) => cursor), unclosed: states.map(({ unclosed }) => unclosed) };
}

function commonest(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_CAUSES)
    .map(([name]) => name);
}

export function jobOf({ corpora, programs: past, trained, recipe, seed }: Plan, spelling: Spelling): EmbeddingJob {
  const programs = [...past].map(([sample, problem]) => programOf(spelling, sample, problem, sample.mask));
  const numbers = new Map([...past.keys()].map((sample, number) => [sample, number]));
  const random = seededRandom(seed);
  const planted = recipe.weights.script || recipe.weights.cause ? PLANTED_PER_STEP * recipe.steps : 0;

  // One problem at a time, since syntax trees are large.
  const named = corpora.flatMap((corpus, problem) => {
    const own = corpus.edits.filter((edit) => trained.has(edit));
    const slipped = new Map<Version, number>();
    const numberOf = (version: Version): number => {
      if (version.sample) return numbers.get(version.sample) as number;
      if (!slipped.has(version))
        slipped.set(version, programs.push(programOf(spelling, version.transcript, problem, null)) - 1);
      return slipped.get(version) as number;
    };
    return lessonsOf(corpus.problem.language, own, Math.ceil((planted * own.length) / trained.size), random).map(
      (lesson) => {
        const { before, after, source, names } = lesson;
        return { before: numberOf(before), after: numberOf(after), source, script: scriptOf(spelling, lesson), names };
      },
    );
  });

  const causes = commonest(named.flatMap(({ source, names }) => (source === 'history' ? names : [])));
  const edits = named.map(({ names, ...edit }) => ({
    ...edit,
    causes: names.map((name) => causes.indexOf(name)).filter((number) => number >= 0),
  }));
  return { seed, symbols: spelling.size, causes: causes.length, recipe, programs, edits };
}
