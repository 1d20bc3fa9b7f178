/** Erases one student from a course: from chat, from imported history, and from all that was worked out from it. */

import { sum } from '../../../sandboxes/collections.js';
import { hashOf, InputError } from '../../common/index.js';
import {
  deleteFolders,
  demoFolder,
  findAllUploads,
  findUploads,
  networksTrainedOn,
  retiringNetworks,
  type Served,
} from '../../course/index.js';
import { idKey } from '../../problem/index.js';
import {
  type Authored,
  countAnalyses,
  countAttemptsBy,
  countChatRows,
  deleteAnalyses,
  deleteAttemptsBy,
  deletePseudonym,
  deleteStudent,
  discardIndex,
  findUnfinished,
  insertForgotten,
  removeUnfinished,
  rewriteDatabase,
  type Store,
  scheduleRewrite,
  selectHistory,
  selectListings,
  selectProblem,
  transaction,
  type Unfinished,
} from '../../store/index.js';
import { identify, type Match, type Person, referenceTo } from './identify.js';

export interface Forgetting {
  dryRun: boolean;
  /** Goes ahead although nobody is found, so that a later import leaves them out. */
  block: boolean;
  now: number;
  say: (message: string) => void;
}

/** It names nobody, so it can be kept. */
export interface Receipt {
  course: string;
  at: string;
  dryRun: boolean;
  /** What each identifier given turned out to be, in order. */
  found: Match['found'][];
  chat: { students: number; submissions: number; hints: number };
  history: { problem: string; attempts: number }[];
  /** Other students' stored analyses, which may have drawn on this one's work. */
  analyses: number;
  models: Served[];
  /** What killed backups, exports, restores and imports had left, and uploads that wait. The copies are deleted whole. */
  unfinished: Unfinished;
  /** Their identifiers, now blocked from import. `rung forget` takes these too, as after a restore. */
  references: string[];
  /** Whether the database file and its log are free of the deleted bytes. */
  scrubbed: boolean;
}

interface Plan {
  person: Person;
  authored: Authored[];
  models: Served[];
  /** The problems whose analyses go. */
  diagnosed: number[];
  unfinished: Unfinished;
}

function planFor(store: Store, person: Person, unfinished: Unfinished): Plan {
  const authored = countAttemptsBy(store, person.authors);
  const changed = authored.map(({ problemId }) => problemId);
  // Nothing is trained on chat.
  const models = person.authors.length > 0 ? networksTrainedOn(store, changed) : [];
  const served = models.flatMap(({ serves }) => serves);
  const diagnosed = selectListings(store)
    .filter(({ id, problemId }) => changed.includes(problemId) || served.includes(idKey(id)))
    .map(({ problemId }) => problemId);
  return { person, authored, models, diagnosed, unfinished };
}

function receiptFor(store: Store, plan: Plan, { dryRun, now }: Forgetting): Receipt {
  const { person, authored, models, diagnosed, unfinished } = plan;
  const chat = person.studentIds.map((id) => countChatRows(store, id));
  return {
    course: store.course,
    at: new Date(now).toISOString(),
    dryRun,
    found: person.matches.map(({ found }) => found),
    chat: {
      students: chat.length,
      submissions: sum(chat.map(({ submissions }) => submissions)),
      hints: sum(chat.map(({ hints }) => hints)),
    },
    history: authored.map(({ problemId, attempts }) => ({
      problem: selectProblem(store, problemId).problem.id,
      attempts,
    })),
    analyses: sum(diagnosed.map((problemId) => countAnalyses(store, problemId))),
    models,
    unfinished,
    references: person.hashes.map(referenceTo),
    scrubbed: false,
  };
}

function deleteRows(store: Store, { person, authored, diagnosed }: Plan): void {
  for (const id of person.studentIds) deleteStudent(store, id);
  for (const { problemId } of authored) {
    deleteAttemptsBy(store, problemId, person.authors);
    const { problem } = selectProblem(store, problemId);
    discardIndex(store, problemId, hashOf(problem, selectHistory(store, problemId)));
  }
  for (const problemId of diagnosed) deleteAnalyses(store, problemId);
  for (const author of person.authors) deletePseudonym(store, author);
  for (const hash of person.hashes) insertForgotten(store, hash);
}

/** Can be repeated, which finishes one that was interrupted. */
export async function forget(store: Store, identifiers: readonly string[], options: Forgetting): Promise<Receipt> {
  // First, since a copy may hold someone whom the database does not.
  const left = options.dryRun ? findUnfinished(store.folder) : await removeUnfinished(store.folder, options.say);
  const person = identify(store, identifiers);
  const isTypo = ({ typed, found }: Match) => found.length === 0 && !person.hashes.map(referenceTo).includes(typed);
  if (!options.block && person.matches.every(isTypo)) {
    throw new InputError(
      `Nobody in the course ${store.course} is known as ${identifiers.join(' or ')}, so nothing was erased. ` +
        'Check the spelling and --course, and put a name with spaces in quotes. ' +
        'To keep someone out of later imports all the same, add --block.',
    );
  }
  // An upload that waits to be published may hold their work.
  const uploads = [...findUploads(store), ...findAllUploads(demoFolder(store.folder))];
  const unfinished = { ...left, copies: [...left.copies, ...uploads] };
  if (options.dryRun) return receiptFor(store, planFor(store, person, unfinished), options);
  await deleteFolders(uploads);

  function erase(retire: (networks: readonly Served[]) => void): Receipt {
    const plan = planFor(store, person, unfinished);
    const receipt = receiptFor(store, plan, options);
    // The models go first: once the history has gone, nothing says which of them to retire.
    retire(plan.models);
    transaction(store, () => {
      deleteRows(store, plan);
      // For the service to do, should this command not get that far.
      scheduleRewrite(store, options.now);
    });
    return receipt;
  }

  // Someone who was never imported is in no model, so there is no need to wait for training to end.
  const receipt = person.authors.length > 0 ? await retiringNetworks(store, options.say, erase) : erase(() => {});
  return { ...receipt, scrubbed: rewriteDatabase(store) };
}
