import { distance } from 'fastest-levenshtein';
import { InputError } from '../common/index.js';

export interface Named {
  id: string;
  aliases: readonly string[];
}

/** Enough to choose from at a glance. */
const MAX_SUGGESTIONS = 3;
/** Longer than any id, and short enough that comparing it with them all is instant. */
export const MAX_ID_CHARS = 100;

/** Ids match without regard to case, and `-`, `_`, `/` and spaces are alike. So are the dashes that phones put in. */
export function idKey(id: string): string {
  return id
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase()
    .split(/[\p{Pd}_/\s]+/u)
    .filter(Boolean)
    .join('-');
}

export function keysOf({ id, aliases }: Named): string[] {
  return [id, ...aliases].map(idKey);
}

export function findProblem<T extends Named>(problems: readonly T[], typed: string): T | undefined {
  const key = idKey(typed);
  return problems.find((problem) => keysOf(problem).includes(key));
}

/** How many characters `typed` is from the problem's id or nearest alias. */
export function idDistance(problem: Named, typed: string): number {
  const key = idKey(typed.slice(0, MAX_ID_CHARS));
  return Math.min(...keysOf(problem).map((candidate) => distance(key, candidate)));
}

/** The ids nearest to what was typed, and only those that are about as near as the best. */
export function nearestIds(problems: readonly Named[], typed: string): string[] {
  const key = idKey(typed);
  const ranked = problems
    .map((problem) => ({
      id: problem.id,
      cost: key && idKey(problem.id).includes(key) ? 1 : idDistance(problem, typed),
    }))
    .sort((a, b) => a.cost - b.cost);
  const best = ranked[0]?.cost ?? 0;
  return ranked
    .filter(({ cost }) => cost <= best + 1)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ id }) => id);
}

/** For staff, who can import what is missing. */
export function requireProblem<T extends Named>(problems: readonly T[], typed: string): T {
  const problem = findProblem(problems, typed);
  if (problem) return problem;
  if (problems.length === 0) {
    throw new InputError(
      'No course has been imported into this data folder. Run `rung import COURSE`, or check --data.',
    );
  }
  const nearest = nearestIds(problems, typed).join(', ');
  throw new InputError(`There is no problem "${typed.slice(0, MAX_ID_CHARS)}". The nearest: ${nearest}.`);
}

/** One line for each id or alias that two problems share. */
export function idClashes(problems: readonly Named[]): string[] {
  const owners = new Map<string, Named>();
  return problems.flatMap((problem) =>
    [...new Set(keysOf(problem))].flatMap((key) => {
      const owner = owners.get(key);
      if (!owner) owners.set(key, problem);
      return owner
        ? `problems/${problem.id}: the id or alias "${key}" also names the problem ${owner.id} (case and separators do not count). Rename one.`
        : [];
    }),
  );
}
