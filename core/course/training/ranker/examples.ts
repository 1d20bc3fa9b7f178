/** Turns searched cases into the rows and labels that the ranker is fitted to. */
import type { Example } from '../../../../models/ranker/job.js';
import { groupBy } from '../../../../sandboxes/collections.js';
import {
  featuresOf,
  leavingOut,
  type Models,
  modelsFor,
  NO_MODELS,
  type RepairIndex,
  revisionOf,
  type Scene,
  sceneOf,
  statementsChanged,
} from '../../../diagnosis/index.js';
import { indexKeyOf } from '../../../jobs/index.js';
import type { Problem } from '../../../problem/index.js';
import { distance, lex, parse } from '../../../program/index.js';
import {
  modelsFolder,
  type Store,
  selectHistory,
  selectNamedProblems,
  selectOptionalIndex,
} from '../../../store/index.js';
import { unreadBy } from './networks.js';
import type { Searched } from './searches.js';

/** A planted slip beside a student's own mistake: it is less like the next student's. */
const PLANTED_WEIGHT = 0.4;

export interface Lesson extends Pick<Scene, 'contenders' | 'touched'> {
  planted: boolean;
  example: Example;
}

/** A change agrees with the author's mend if it brings the program nearer to that. */
function exampleOf(scene: Scene, { mend, planted }: Searched, author: number): Example {
  const { program, contenders } = scene;
  const goal = lex(program.grammar, mend);
  const away = (code: string): number => distance(lex(program.grammar, code), goal);
  const [own, features] = [away(program.source), featuresOf(scene)];
  const changed = statementsChanged(revisionOf(program, parse(program.language, mend)));
  return {
    author,
    weight: planted ? PLANTED_WEIGHT : 1,
    places: { features: features.places, labels: program.statements.map((_, place) => changed.includes(place)) },
    changes: { features: features.changes, labels: contenders.map(({ code }) => away(code) < own) },
  };
}

function indexesOf(store: Store, problem: Problem): Promise<(without: string) => RepairIndex> {
  const [stored] = selectNamedProblems(store, [problem.id]);
  const index = stored && selectOptionalIndex(store, indexKeyOf(stored));
  if (!stored || !index) throw new Error(`${problem.id} was imported again meanwhile. Run \`rung train\` again.`);
  return leavingOut(problem, JSON.parse(index) as RepairIndex, selectHistory(store, stored.problemId));
}

/** A network knows the mends of those whom it was trained on, so it is asked only about the others. */
function blindModels({ ccm, embedding }: Models, unread: { ccm: boolean; embedding: boolean }): Models {
  return {
    ...NO_MODELS,
    ...(unread.ccm && { ccm }),
    ...(unread.embedding && {
      embedding: (work) => embedding((model) => work({ ...model, edits: model.edits.filter((edit) => !edit.heldOut) })),
    }),
  };
}

export async function lessonsFrom(store: Store, cases: readonly Searched[], warn: (message: string) => void) {
  const folder = modelsFolder(store);
  const authors = [...new Set(cases.map(({ author }) => author))];
  const lessons: Lesson[] = [];
  for (const [problem, own] of groupBy(cases, (each) => each.problem)) {
    const [indexWithout, models] = [await indexesOf(store, problem), modelsFor(folder, problem, warn)];
    const isUnread = unreadBy(folder, problem);
    for (const each of own) {
      const program = parse(problem.language, each.shortlist.code);
      const scene = await sceneOf(
        each.shortlist,
        program,
        indexWithout(each.without),
        blindModels(models, isUnread(each)),
      );
      const example = exampleOf(scene, each, authors.indexOf(each.author));
      lessons.push({ contenders: scene.contenders, touched: scene.touched, planted: each.planted, example });
    }
  }
  return lessons;
}
