/** Closes a problem to students. Nothing about it is deleted, so the log, exports and erasure cover it as before. */

import { inline, type Reply, say } from '../../common/index.js';
import { requireProblem } from '../../problem/index.js';
import { selectClosedIds, selectListings, transaction } from '../../store/index.js';
import { type Desk, record } from './desk.js';

export function setClosed(desk: Desk, typed: string, closed: boolean): Reply {
  const { store } = desk;
  return transaction(store, () => {
    const { id, problemId } = requireProblem(selectListings(store), typed);
    if (selectClosedIds(store).has(problemId) === closed)
      return say(inline(id), ` is ${closed ? 'closed' : 'open'} already.`);
    record(desk, 'closed', closed || null, { problemId });
    if (!closed) return say(inline(id), ' is open again, under the rules that it had.');
    return say(
      inline(id),
      ' is closed: it is no longer listed, and students who ask about it are told so. Its log and history are kept. ',
      inline(`rung reopen ${id}`),
      ' undoes this.',
    );
  });
}
