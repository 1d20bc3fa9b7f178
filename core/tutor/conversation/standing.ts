/** A student's own history and budget. Neither repeats a hint, which a cap set since might not allow. */

import { type Reply, say, table, text } from '../../common/index.js';
import { showClock } from '../../hints/index.js';
import { countPassed } from '../../problem/index.js';
import {
  selectConversations,
  selectListings,
  selectOwnHints,
  selectProblem,
  selectReveals,
} from '../../store/index.js';
import { allowance, remaining } from './budget.js';
import { rulesFor, type Visit } from './visit.js';

/** As many as fit in one message. */
const MAX_ROWS = 15;

const NONE_YET = say('You have had no hints yet.');

export function showHistory(visit: Visit, problemId: number | null): Reply {
  const { store, studentId } = visit;
  const { zone } = rulesFor(visit, null);
  const ids = new Map(selectListings(store).map(({ problemId, id }) => [problemId, id]));
  const rows = selectOwnHints(store, studentId, problemId, MAX_ROWS).map(({ deliveredAt, problemId, mask, level }) => [
    showClock(deliveredAt, zone),
    ids.get(problemId) ?? '',
    mask === null ? 'did not compile' : `${countPassed(mask)} of ${mask.length}`,
    level,
  ]);
  if (rows.length === 0) return NONE_YET;
  return [
    text(`Your latest hints, with times in ${zone}:`),
    table([['When', 'Problem', 'Tests passed', 'Rung'], ...rows]),
  ];
}

export function showBudget(visit: Visit): Reply {
  const { store, studentId } = visit;
  const rows = selectConversations(store, studentId)
    .slice(0, MAX_ROWS)
    .map(({ problemId }) => {
      const { problem } = selectProblem(store, problemId);
      const share = rulesFor(visit, problemId).revealShare.value;
      const left = remaining(problem, share, selectReveals(store, studentId, problemId));
      return [problem.id, `${left} of ${allowance(problem, share)}`];
    });
  return [
    text(
      'For each problem I can show you only so much code, counted in names, numbers and symbols. ',
      'Test results, where to look and what kind of change to make are always free.',
    ),
    ...(rows.length === 0 ? NONE_YET : [table([['Problem', 'Left to show'], ...rows])]),
  ];
}
