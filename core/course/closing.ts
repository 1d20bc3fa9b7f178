/** Closes a problem to students. Nothing about it is deleted, so the log, exports and erasure cover it as before. */
import { hashOf } from '../hash.js';
import { inline, type Reply, say } from '../hints/reply.js';
import { type Desk, record } from '../staff/desk.js';
import { discardIndex } from '../store/erasure.js';
import { selectHistory } from '../store/history.js';
import { selectClosedIds, selectListings, selectProblem, updateNames } from '../store/problems.js';
import { insertSetting, selectSettings } from '../store/settings.js';
import { type Store, transaction } from '../store/store.js';
import { findProblem, idKey, keysOf, type Named, requireProblem } from './ids.js';

/** Who the log of changes names for what an import does. */
const IMPORT = 'rung import';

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

function unusedId(id: string, others: readonly Named[]): string {
  for (let count = 1; ; count++) {
    const candidate = `${id}-old${count > 1 ? `-${count}` : ''}`;
    if (!findProblem(others, candidate)) return candidate;
  }
}

/** Closes a problem and takes from it the names that the `incoming` ones use. Returns the id that it now has. */
export function setAside(store: Store, problemId: number, incoming: readonly Named[]): string {
  const taken = new Set(incoming.flatMap(keysOf));
  const { problem } = selectProblem(store, problemId);
  const id = taken.has(idKey(problem.id)) ? unusedId(problem.id, [...selectListings(store), ...incoming]) : problem.id;
  const renamed = { ...problem, id, aliases: problem.aliases.filter((alias) => !taken.has(idKey(alias))) };
  updateNames(store, problemId, renamed);
  discardIndex(store, problemId, hashOf(renamed, selectHistory(store, problemId)));
  if (!selectClosedIds(store).has(problemId)) {
    insertSetting(store, { name: 'closed', value: true, problemId, changedBy: IMPORT, changedAt: Date.now() });
  }
  return id;
}

/** Staff set a cap or a release for an id, so it holds for the problem that takes the id over. */
export function inheritRules(store: Store, fromId: number, problemId: number): void {
  const rules = selectSettings(store).filter((setting) => setting.problemId === fromId && setting.name !== 'closed');
  for (const { name, value, channel, studentId, entry } of rules) {
    insertSetting(store, {
      name,
      value,
      channel,
      studentId,
      entry,
      problemId,
      changedBy: IMPORT,
      changedAt: Date.now(),
    });
  }
}
