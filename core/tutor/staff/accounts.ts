/** Whom staff mean. A mistyped name must not become a new person. */
import { distance } from 'fastest-levenshtein';
import { InputError } from '../../common/index.js';
import { type Store, selectAccounts, selectOptionalStudent, selectStudentsCalled } from '../../store/index.js';
import { requireConfirmed } from './confirmation.js';
import type { Desk } from './desk.js';
import { isPlatformId } from './platform-ids.js';

const MENTION = /^<@!?(\w+)(?:\|[^>]*)?>$/;
/** Longer than any account's id or name. */
const MAX_CHARS = 100;
/** Two letters swapped, or two slips. */
const TYPO_DISTANCE = 2;
const MAX_SUGGESTIONS = 3;

export const isMention = (typed: string): boolean => MENTION.test(typed.trim());

/** The id or name alone. */
export function bareAccount(typed: string): string {
  const bare = MENTION.exec(typed.trim())?.[1] ?? typed.trim().replace(/^@/, '');
  if (bare === '' || bare.length > MAX_CHARS) throw new InputError("Give an account's id, or a student's name.");
  return bare;
}

/** By an account's id, or by the name that the log shows if only one student has it. */
export function findStudentId(store: Store, typed: string): number | undefined {
  const bare = bareAccount(typed);
  const byAccount = selectOptionalStudent(store, typed) ?? selectOptionalStudent(store, bare);
  // Students choose their names, and one could choose another's id.
  if (byAccount || isMention(typed) || isPlatformId('account', bare)) return byAccount?.id;
  const called = selectStudentsCalled(store, bare);
  if (called.length <= 1) return called[0]?.id;
  const accounts = called.map(({ name }) => name).join(', ');
  throw new InputError(`Several students are called ${typed}. Give the account's id: one of ${accounts}.`);
}

/**
 * For an account that Rung has not met. A mention is certain to be somebody, and an id is likely to be unless it is
 * nearly a known one. Anything else has to be confirmed.
 */
export function checkNewAccount(desk: Desk, typed: string, alsoKnown: readonly string[] = []): string {
  const account = bareAccount(typed);
  if (isMention(typed)) return account;
  const students = selectAccounts(desk.store).flatMap(({ name, displayName }) => [name, displayName ?? name]);
  const near = [...new Set([...students, ...alsoKnown])]
    .map((name) => ({ name, cost: distance(name.toLowerCase(), account.toLowerCase()) }))
    .filter(({ name, cost }) => cost <= TYPO_DISTANCE || name.toLowerCase().startsWith(account.toLowerCase()))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name);
  if (near.length > 0 || !isPlatformId('account', account)) {
    const nearest = near.length > 0 ? ` The nearest: ${near.join(', ')}.` : '';
    requireConfirmed(
      desk,
      `Rung knows nobody called "${account}".${nearest} For someone new, give their account's id.`,
    );
  }
  return account;
}
