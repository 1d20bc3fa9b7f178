import { InputError } from '../../common/index.js';
import { withStore } from '../../store/index.js';
import type { Progress } from '../history/grading.js';
import type { OpenedProblem } from '../import.js';
import { importInto } from '../import-into.js';
import type { Published, Review } from './job.js';
import type { Reading } from './source.js';
import { changedSince, describeChanged } from './versions.js';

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

/**
 * Imports what was reviewed, all or nothing. It returns once the problems are open, and leaves the import waiting there
 * for its process to end: the service grades the history, behind students' requests.
 */
export async function publish(
  { place, source, choices }: Reading,
  review: Review,
  progress: Progress,
): Promise<Published> {
  // Again, since the job may have waited behind another that changed the same problem.
  const changed = await withStore(place, (store) => changedSince(store, review.versions), { readOnly: true });
  if (changed.length > 0) throw new InputError(describeChanged(changed));

  const isKept = (id: string) => !review.problems.some((each) => each.id === id && each.isLeftOut);
  const problems = source.problems.filter(({ id }) => isKept(id));
  const kept = { ...source, problems, history: source.history.filter(({ problem }) => isKept(problem)) };
  const answers = { ...choices, replace: choices.replace?.filter(isKept), edited: choices.edited?.filter(isKept) };
  const remarks: string[] = [];
  function say(message: string): void {
    remarks.push(message);
    progress(message, 0, 0);
  }
  return new Promise((resolve, reject) => {
    const onOpen = (opened: OpenedProblem[]) => new Promise<never>(() => resolve(outcomeOf(review, opened, remarks)));
    importInto(place, kept, { ...answers, overwritesEdits: true }, { progress, say, onOpen }).catch(reject);
  });
}
