/** What becomes of a stored problem when another one takes its id. */
import { hashOf } from '../common/index.js';
import { findProblem, idKey, keysOf, type Named } from '../problem/index.js';
import {
  discardIndex,
  insertSetting,
  type Store,
  selectClosedIds,
  selectHistory,
  selectListings,
  selectProblem,
  selectSettings,
  updateNames,
} from '../store/index.js';

/** Who the log of changes names for what an import does. */
const IMPORT = 'rung import';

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
