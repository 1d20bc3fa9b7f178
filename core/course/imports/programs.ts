/** Past submissions: reading them from files, and finding the problem of each. */

import { posix } from 'node:path';
import { toolchainOf } from '../../../sandboxes/index.js';
import { embeddedText, InputError } from '../../common/index.js';
import {
  idKey,
  keysOf,
  type Listing,
  MAX_CODE_BYTES,
  readCodeFile,
  requireProblem,
  type Unreadable,
} from '../../problem/index.js';
import type { PastRow } from '../rows.js';
import type { Context, ImportOptions, Submission } from './format.js';
import { isTestCode } from './layouts/test-files.js';
import { isWrittenIn, languageOf, stemOf, type Tree } from './tree.js';

export const NOT_SOURCE = 'not a C, C++, Java or Python file';

const UNREADABLE: Record<Unreadable, string> = {
  oversized: `over ${MAX_CODE_BYTES / 1024} KB of code`,
  binary: 'not UTF-8 text. Save it with the encoding UTF-8',
  empty: 'no code',
};
/** What people and programs put where they have no value. Taken as an id, it would make one student of many. */
const PLACEHOLDER = /^(|-+|\?+|#?n\/a|na|nan|none|null|nil|unknown|anonymous)$/i;

export function identifier(value: string | undefined): string | null {
  return PLACEHOLDER.test(value?.trim() ?? '') ? null : (value?.trim() ?? null);
}

/** Throws if a spreadsheet has rounded it, which would make one student of many. */
export function studentId(value: string | undefined, place: string): string | null {
  if (!/^\d[.,]\d+E\+\d+$/i.test(value?.trim() ?? '')) return identifier(value);
  throw new InputError(
    `${place}: a spreadsheet has shortened the student's id to ${value}. Format the column as text, and export it again.`,
  );
}

export function readProgram(tree: Tree, file: string, context: Context): string | undefined {
  const read =
    tree.size(file) > MAX_CODE_BYTES ? ({ unreadable: 'oversized' } as const) : readCodeFile(tree.bytes(file));
  if ('code' in read) return read.code;
  context.skip(tree.label(file), UNREADABLE[read.unreadable]);
  return undefined;
}

/** Finds the problem that the files mean by a name: by `--map`, then by id or alias, then by a title that no other has. */
export function problemFinder(known: readonly Listing[], { map = [] }: ImportOptions): Context['problemNamed'] {
  const problems = new Map<string, Listing | undefined>();
  for (const listing of known)
    problems.set(idKey(listing.title), problems.has(idKey(listing.title)) ? undefined : listing);
  for (const listing of known) for (const key of keysOf(listing)) problems.set(key, listing);
  for (const [name, id] of map) {
    for (const each of languageOf(name) ? [name, stemOf(name)] : [name])
      problems.set(idKey(each), requireProblem(known, id));
  }
  return (name) => problems.get(idKey(name));
}

/** The one problem that `--problem` names, which then stands for any that the files leave open. */
export function soleProblem({ known, options }: Context): Listing | undefined {
  const [typed, ...more] = options.problems;
  return typed !== undefined && more.length === 0 ? requireProblem(known, typed) : undefined;
}

/**
 * Sorts the files of one submission by problem. A file counts for the problem that it is named after. If none is named
 * so, the only one in the language counts for `given`.
 */
export function programsAmong(tree: Tree, files: readonly string[], given: string | null, context: Context) {
  const tests = files.filter((file) => languageOf(file) && isTestCode(tree, file));
  for (const file of tests) context.skip(tree.label(file), 'tests, and no attempt at the problem');
  const sources = files.filter((file) => languageOf(file) && !tests.includes(file));
  const named = sources.filter((file) => context.problemNamed(stemOf(file)));
  const fallback = given === null ? soleProblem(context) : context.problemNamed(given);
  const fitting = sources.filter((file) => !fallback || isWrittenIn(file, fallback.language));
  // With no problem to go by, they are all passed on, and the import asks for one.
  const chosen = named.length > 0 ? named : fitting.length === 1 || !fallback ? fitting : [];

  for (const file of files.filter((each) => !chosen.includes(each) && !tests.includes(each))) {
    const wrongLanguage = fallback && named.length === 0 && !fitting.includes(file);
    const reason = wrongLanguage
      ? `not ${toolchainOf(fallback.language).name}, the language of ${fallback.id}`
      : `one of a submission's several files. If it is the program, add --map ${posix.basename(file)}=ID`;
    context.skip(tree.label(file), sources.includes(file) ? reason : NOT_SOURCE);
  }
  return chosen.flatMap((file) => {
    const problem = named.length > 0 ? stemOf(file) : given;
    const listing = named.length > 0 ? context.problemNamed(stemOf(file)) : undefined;
    if (listing && !isWrittenIn(file, listing.language)) {
      context.skip(tree.label(file), `not ${toolchainOf(listing.language).name}, the language of ${listing.id}`);
      return [];
    }
    const code = readProgram(tree, file, context);
    return code === undefined ? [] : [{ place: tree.label(file), problem, code }];
  });
}

/** Gives each submission the id of its problem, and leaves out those that are not wanted or have none. */
export function attach(submissions: readonly Submission[], context: Context): PastRow[] {
  const { known, options } = context;
  const wanted = options.problems.map((typed) => requireProblem(known, typed));
  const excluded = (options.exclude ?? []).map((typed) => requireProblem(known, typed));
  const names = new Set(submissions.map(({ problem }) => problem));
  const listings = new Map(
    [...names].map((name) => [name, name === null ? soleProblem(context) : context.problemNamed(name)]),
  );
  if (names.size === 1 && names.has(null) && !soleProblem(context)) {
    throw new InputError('The files do not say which problem these submissions are for. Name it with --problem ID.');
  }

  return submissions.flatMap(({ place, problem: name, code, ...rest }) => {
    const listing = listings.get(name);
    if (listing && (excluded.includes(listing) || (wanted.length > 0 && !wanted.includes(listing)))) return [];
    const fits = Buffer.byteLength(code) <= MAX_CODE_BYTES;
    if (listing && fits && code.trim()) return [{ ...rest, problem: listing.id, code: embeddedText(code) }];
    if (listing) context.skip(place, UNREADABLE[fits ? 'empty' : 'oversized']);
    else if (name === null) context.skip(place, 'no problem is named. Name it with --problem ID');
    else context.skip(place, `the course has no problem "${name}". Import it first, or add --map "${name}=ID"`);
    return [];
  });
}
