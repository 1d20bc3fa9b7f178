/** Who is meant by the identifiers given to `rung forget`. All are compared as keyed hashes, so case and spacing do not count. */
import { InputError } from '../../common/index.js';
import {
  type Account,
  identityHasher,
  type Store,
  selectAccounts,
  selectAuthors,
  selectForgotten,
  selectIdentities,
} from '../../store/index.js';

const REFERENCE = /^ref-([0-9a-f]{16})$/;

/** Stands for an identifier on a receipt, which names nobody. */
export const referenceTo = (hash: string): string => `ref-${hash}`;

export interface Match {
  typed: string;
  /** Empty if it names nobody. */
  found: ('chat account' | 'display name' | 'imported student' | 'forgotten before')[];
}

export interface Person {
  matches: Match[];
  studentIds: number[];
  /** Their names in history. */
  authors: string[];
  /** The hashes of all their identifiers, but for any that somebody else has too. */
  hashes: string[];
}

/** An identifier's hash, and whose it is. */
interface Link<Owner> {
  hash: string;
  owner: Owner;
}

/** One identifier, and everyone who has it. */
interface Given {
  typed: string;
  /** Null for a pseudonym, which a later import may give to somebody else, and so must be neither blocked nor on a receipt. */
  hash: string | null;
  byAccount: number[];
  byName: number[];
  byImport: string[];
  forgotten: boolean;
}

const unique = <T>(items: readonly T[]): T[] => [...new Set(items)];

function ownersOf<Owner>(links: readonly Link<Owner>[], hash: string): Owner[] {
  return unique(links.filter((link) => link.hash === hash).map(({ owner }) => owner));
}

function refuse(reason: string): never {
  throw new InputError(`${reason} Nothing was erased.`);
}

/** A display name is chosen by its owner and need not be unique, so it counts only where no account is given. */
function studentsMeant(given: readonly Given[], accounts: readonly Account[]): number[] {
  const byAccount = unique(given.flatMap((each) => each.byAccount));
  const byName = unique(given.flatMap((each) => each.byName));
  if (byAccount.length > 0 || byName.length === 0) return byAccount;
  if (byName.length === 1 && !given.some(({ forgotten }) => forgotten)) return byName;
  const ids = accounts.filter(({ studentId }) => byName.includes(studentId)).map(({ name }) => name);
  return refuse(`That name is, or was, more than one student's in chat. Give the account's id: ${ids.join(' or ')}.`);
}

/** A name that several imported students share is refused, unless another identifier tells which of them is meant. */
function authorsMeant(given: readonly Given[]): string[] {
  const certain = unique(given.flatMap(({ byImport }) => (byImport.length === 1 ? byImport : [])));
  for (const { typed, byImport, forgotten } of given) {
    if (byImport.length > 1 && !byImport.some((author) => certain.includes(author))) {
      refuse(`Several imported students are called ${typed}. Give the email or id of the one you mean.`);
    }
    // Once a student has gone, their name is their namesake's alone, and repeating the command would erase them too.
    if (byImport.length > 0 && !forgotten && !REFERENCE.test(typed) && given.some((other) => other.forgotten)) {
      refuse(
        `That student was forgotten before, so ${typed} may be somebody else. To erase them, give ${typed} alone.`,
      );
    }
  }
  return certain;
}

function matchOf({ typed, byAccount, byName, byImport, forgotten }: Given, studentIds: readonly number[]): Match {
  const found: Match['found'] = [];
  if (byAccount.length > 0) found.push('chat account');
  if (byName.some((id) => studentIds.includes(id))) found.push('display name');
  if (byImport.length > 0) found.push('imported student');
  if (forgotten) found.push('forgotten before');
  return { typed, found };
}

/** Only what was given is looked for in history: a student could take another's name in chat. */
export function identify(store: Store, identifiers: readonly string[]): Person {
  const hashOf = identityHasher(store);
  const forgotten = selectForgotten(store);
  const accounts = selectAccounts(store);
  const ids = accounts.map(({ name, studentId }) => ({ hash: hashOf(name), owner: studentId }));
  const names = accounts.map(({ name, displayName, studentId }) => ({
    hash: hashOf(displayName ?? name),
    owner: studentId,
  }));
  const identities = selectIdentities(store).map(({ hash, pseudonym }) => ({ hash, owner: pseudonym }));
  const pseudonyms = new Set(identities.map(({ owner }) => owner));
  const rawIds = selectAuthors(store).filter((author) => !pseudonyms.has(author));
  const imported = [...identities, ...rawIds.map((author) => ({ hash: hashOf(author), owner: author }))];

  const given = identifiers.map((typed): Given => {
    const reference = REFERENCE.exec(typed)?.[1];
    const hash = reference ?? hashOf(typed.replace(/^@/, ''));
    const byAccount = ownersOf(ids, hash);
    const byName = byAccount.length > 0 || reference ? [] : ownersOf(names, hash);
    const known = {
      typed,
      hash,
      byAccount,
      byName,
      byImport: ownersOf(imported, hash),
      forgotten: forgotten.has(hash),
    };
    const isPseudonym = pseudonyms.has(typed) && matchOf(known, byName).found.length === 0;
    return isPseudonym ? { ...known, hash: null, byImport: [typed] } : known;
  });
  const [studentIds, authors] = [studentsMeant(given, accounts), authorsMeant(given)];

  const theirs = [
    ...given,
    ...ids.filter(({ owner }) => studentIds.includes(owner)),
    ...imported.filter(({ owner }) => authors.includes(owner)),
  ];
  const shared = new Set(imported.filter(({ owner }) => !authors.includes(owner)).map(({ hash }) => hash));
  const hashes = unique(theirs.flatMap(({ hash }) => hash ?? [])).filter((hash) => !shared.has(hash));
  return { matches: given.map((each) => matchOf(each, studentIds)), studentIds, authors, hashes };
}
