/** Gives each student one pseudonym, whichever of their id, email and name a source knows. */
import { append } from '../../sandboxes/collections.js';
import {
  deletePseudonym,
  identityHasher,
  insertIdentity,
  type Store,
  selectForgotten,
  selectIdentities,
} from '../store/index.js';
import type { Author } from './rows.js';

/** Numbered in order of first appearance, and not made from a hash, so that training does not depend on the secret. */
const PREFIX = 'student-';

interface Person {
  number: number;
  hashes: Set<string>;
  stored: boolean;
  /** Who they turned out to be. */
  sameAs?: Person;
}

export interface Roster {
  /** Null for an author who is not known by anything. */
  pseudonymOf(author: Author): string | null;
  isForgotten(author: Author): boolean;
  /** How many of the authors are. */
  forgotten: number;
  /** Stored pseudonyms that turned out to be another's, as when a source ties an email to an id. */
  merged: Map<string, string>;
  /** Stores the authors' identities, but for those who have been forgotten. */
  record(): void;
}

const pseudonym = ({ number }: Person): string => `${PREFIX}${number}`;
const current = (person: Person): Person => (person.sameAs ? current(person.sameAs) : person);
const keyOf = ({ student, email, name }: Author): string => JSON.stringify([student, email, name]);

/** A spreadsheet saves the id 00123 as 123, and a data frame as 123.0. */
function formsOf(id: string): string[] {
  const number = /^0*(\d+)(?:\.0)?$/.exec(id)?.[1];
  return number === undefined || number === id ? [id] : [id, number];
}

class People {
  readonly all = new Map<number, Person>();
  private readonly byHash = new Map<string, Person[]>();
  private highest = 0;

  add(number = this.highest + 1, stored = false): Person {
    const person = this.all.get(number) ?? { number, hashes: new Set<string>(), stored };
    this.all.set(number, person);
    this.highest = Math.max(this.highest, number);
    return person;
  }

  know(person: Person, hash: string): void {
    if (!person.hashes.has(hash)) append(this.byHash, hash, person);
    person.hashes.add(hash);
  }

  /** Nobody if namesakes share it, unless one of them is known by nothing else. */
  private owner(hash: string): Person | undefined {
    const owners = [...new Set(this.byHash.get(hash)?.map(current))];
    return owners.length === 1 ? owners[0] : owners.find(({ hashes }) => hashes.size === 1);
  }

  /** An id or an email settles who someone is. A name does so only where there is nothing to contradict it. */
  identify(unique: string[], name: string | undefined): Person {
    const matches = unique.flatMap((hash) => this.owner(hash) ?? []).sort((a, b) => a.number - b.number);
    const namesake = name === undefined ? undefined : this.owner(name);
    const byName = unique.length === 0 || namesake?.hashes.size === 1 ? namesake : undefined;
    const person = matches[0] ?? byName ?? this.add();
    for (const other of matches.filter((match) => match !== person)) other.sameAs = person;
    const inherited = matches.flatMap(({ hashes }) => [...hashes]);
    for (const hash of [...inherited, ...unique, ...(name === undefined ? [] : [name])]) this.know(person, hash);
    return person;
  }
}

/** A roster that is to be recorded must be made in the same transaction. */
export function enrol(store: Store, authors: readonly Author[]): Roster {
  const hash = identityHasher(store);
  const people = new People();
  for (const row of selectIdentities(store)) {
    const number = Number(row.pseudonym.slice(PREFIX.length));
    if (number > 0) people.know(people.add(number, true), row.hash);
  }

  const found = new Map<string, Person>();
  for (const author of authors) {
    const unique = [author.student, author.email].flatMap((each) => (each ? formsOf(each) : []));
    if (found.has(keyOf(author)) || (unique.length === 0 && !author.name)) continue;
    found.set(keyOf(author), people.identify(unique.map(hash), author.name ? hash(author.name) : undefined));
  }

  const erased = selectForgotten(store);
  const isErased = (person: Person): boolean => [...current(person).hashes].some((each) => erased.has(each));
  const present = [...new Set([...found.values()].map(current))];
  const absorbed = [...people.all.values()].filter((person) => person.stored && person.sameAs && !isErased(person));

  return {
    pseudonymOf(author) {
      const person = found.get(keyOf(author));
      return person ? pseudonym(current(person)) : null;
    },
    isForgotten(author) {
      const person = found.get(keyOf(author));
      return person !== undefined && isErased(person);
    },
    forgotten: present.filter(isErased).length,
    merged: new Map(absorbed.map((person) => [pseudonym(person), pseudonym(current(person))])),
    record() {
      for (const person of present.filter((each) => !isErased(each))) {
        for (const each of person.hashes) insertIdentity(store, each, pseudonym(person));
      }
      for (const person of absorbed) deletePseudonym(store, pseudonym(person));
    },
  };
}
