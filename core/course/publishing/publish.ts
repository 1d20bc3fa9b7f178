import { InputError } from '../../common/index.js';
import { insertSetting, type Store, withStore } from '../../store/index.js';
import type { Progress } from '../history/grading.js';
import type { OpenedProblem } from '../import.js';
import { importInto } from '../import-into.js';
import type { Order, Published, Review } from './job.js';
import type { Reading } from './source.js';
import { changedSince, describeChanged } from './versions.js';

const NOTES_LOST = 'Its notes were not imported. To bring them in, upload it again.';

interface Watcher {
  progress: Progress;
  /** Gets what to tell the instructor, should the process end before `publish` returns. */
  onCommit(published: Published): void;
}

function outcomeOf(review: Review, opened: OpenedProblem[], remarks: string[]): Published {
  const isOpened = (id: string) => opened.some(({ problem }) => problem.id === id);
  const problems = review.problems
    .filter(({ id }) => isOpened(id))
    .map(({ id, change, history }): Published['problems'][number] => {
      if (change === 'added' || change === 'updated') return { id, change };
      return { id, change: history.gained + history.lost > 0 ? 'updated' : 'unchanged' };
    });
  const leftOut = review.problems.flatMap(({ id }) => (isOpened(id) ? [] : id));
  return { problems, leftOut, remarks, hasPending: opened.some(({ isPending }) => isPending) };
}

/** Refuses to drop history that has come since the review. */
function requireReviewedLosses({ problems }: Review, opened: OpenedProblem[]): void {
  const reviewed = new Map(problems.map(({ id, history }) => [id, history.lost]));
  const losing = opened.filter(({ problem, lost }) => lost > (reviewed.get(problem.id) ?? 0));
  if (losing.length > 0) throw new InputError(describeChanged(losing.map(({ problem }) => problem.id)));
}

/** Closes and logs. */
function record(store: Store, { review, by, at, keepsClosed }: Order, entry: string, opened: OpenedProblem[]): void {
  const rows = new Map(opened.map(({ problem, problemId }) => [problem.id, problemId]));
  for (const { id, change } of outcomeOf(review, opened, []).problems) {
    const signed = { problemId: rows.get(id) ?? null, changedBy: by, changedAt: at };
    if (keepsClosed && change === 'added') insertSetting(store, { ...signed, name: 'closed', value: true });
    if (change !== 'unchanged') insertSetting(store, { ...signed, name: 'action', value: null, entry });
  }
}

/** The source without the problems that were left out, and the choices that make its import the one reviewed. */
function asReviewed({ source, choices }: Reading, review: Review) {
  const isKept = (id: string) => !review.problems.some((each) => each.id === id && each.isLeftOut);
  const problems = source.problems.filter(({ id }) => isKept(id));
  const kept = { ...source, problems, history: source.history.filter(({ problem }) => isKept(problem)) };
  // What was shown as new must not turn out to be an edit of a closed problem.
  const added = review.problems.flatMap(({ id, change }) => (change === 'added' ? id : []));
  const replace = [...(choices.replace ?? []), ...added].filter(isKept);
  return { kept, answers: { ...choices, replace, edited: choices.edited?.filter(isKept), overwritesEdits: true } };
}

/**
 * Imports what was reviewed, all or nothing. It returns once the problems are open, and leaves the import waiting there
 * for its process to end: the service grades the history, behind students' requests.
 */
export async function publish(reading: Reading, order: Order, watcher: Watcher): Promise<Published> {
  const [{ place, logEntry }, { review, by }, { progress }] = [reading, order, watcher];
  const changed = await withStore(place, (store) => changedSince(store, review.versions), { readOnly: true });
  if (changed.length > 0) throw new InputError(describeChanged(changed));

  const { kept, answers } = asReviewed(reading, review);
  const remarks: string[] = [];
  let committed: Published | undefined;
  return new Promise((resolve, reject) => {
    importInto(place, kept, answers, {
      by,
      progress,
      say: (message) => (committed ? remarks.push(message) : progress(message, 0, 0)),
      onStore(opened, store) {
        requireReviewedLosses(review, opened);
        record(store, order, logEntry, opened);
      },
      onCommit(opened) {
        committed = outcomeOf(review, opened, kept.notes ? [NOTES_LOST] : []);
        watcher.onCommit(committed);
      },
      onOpen: (opened) => new Promise<never>(() => resolve(outcomeOf(review, opened, remarks))),
    }).catch((error) => (committed ? resolve({ ...committed, remarks: [NOTES_LOST, error.message] }) : reject(error)));
  });
}
