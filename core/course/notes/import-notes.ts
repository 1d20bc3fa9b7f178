/** Brings a course folder's notes in, without undoing what staff have done on the web since the two last agreed. */
import { findProblem, type Problem } from '../../problem/index.js';
import {
  insertSetting,
  type Store,
  selectFolderVersions,
  selectListings,
  transaction,
  upsertFolderVersions,
} from '../../store/index.js';
import {
  ABSENT,
  type Author,
  type Entry,
  fileEntries,
  problemIn,
  problemReader,
  storedEntries,
  titleOf,
} from './entries.js';
import { NOTES_FILE } from './notes-file.js';
import { quotingFaults } from './quoting.js';
import type { FolderNotes } from './read-notes.js';

/**
 * - `same`: the two agree
 * - `take`: only the folder's has changed
 * - `keep`: only the stored one has
 * - `conflict`: both have
 */
export type Verdict = 'same' | 'take' | 'keep' | 'conflict';

/** Each is a hash. `known` is the version that was last imported, and then each that was exported since. */
export function verdictOn(folder: string, stored: string, known: readonly string[] = [ABSENT]): Verdict {
  if (folder === stored) return 'same';
  if (known.includes(folder)) return 'keep';
  return known.at(-1) === stored ? 'take' : 'conflict';
}

interface Pair {
  key: string;
  theirs: Entry | undefined;
  ours: Entry | undefined;
  verdict: Verdict;
}

export interface NoteChoices {
  /** The folder's version is taken wherever the two differ. */
  force?: boolean | undefined;
  by?: string | undefined;
}

function compare(store: Store, file: FolderNotes, problemOf = problemReader(store)) {
  const listings = selectListings(store);
  const idOf = (problem: string) => findProblem(listings, problem)?.problemId;
  const covered = new Set<number | null | undefined>(file.problems.flatMap((problem) => idOf(problem) ?? []));
  if (file.wordings) covered.add(null);
  const read = fileEntries(
    store,
    file,
    (problem) => covered.has(idOf(problem)) || file.problems.includes(problem),
    problemOf,
  );
  const [stored, versions] = [storedEntries(store), selectFolderVersions(store)];
  const keys = new Set([...read.entries.keys(), ...stored.keys(), ...versions.keys()]);
  const pairs = [...keys].flatMap((key): Pair[] => {
    const [theirs, ours, problemId] = [read.entries.get(key), stored.get(key), problemIn(key)];
    // A note that could not be placed may be the very one that seems to have been removed.
    const isInDoubt = !theirs && problemId !== null && read.doubtful.has(problemId);
    if (!covered.has(problemId) || isInDoubt) return [];
    return [{ key, theirs, ours, verdict: verdictOn(theirs?.hash ?? ABSENT, ours?.hash ?? ABSENT, versions.get(key)) }];
  });
  return { pairs, messages: [...read.warnings.filter((each) => !file.warned?.includes(each)), ...read.skipped] };
}

/** Returns what it did. */
function take(store: Store, { theirs, ours }: Pair, author: Author): string {
  const entry = (theirs ?? ours) as Entry;
  const verb = !ours ? 'Added' : theirs ? 'Changed' : 'Removed';
  if (theirs) theirs.save(author);
  else ours?.remove?.();
  const done = { name: 'action', value: null, entry: `${verb} ${entry.title}`, problemId: entry.problemId } as const;
  insertSetting(store, { ...done, ...author });
  return `${verb} ${titleOf(entry)}.`;
}

function describeKept({ theirs, ours, verdict }: Pair): string {
  const title = titleOf((ours ?? theirs) as Entry);
  const both = verdict === 'conflict' ? `, although ${NOTES_FILE} has changed it too` : '';
  if (!ours) return `Left out ${title}, which was removed on the web${both}.`;
  return `Kept ${title} as it was ${theirs || both ? 'changed' : 'written'} on the web${both}.`;
}

const REMEDY =
  'To bring the folder up to date, run `rung notes export FOLDER`. To take its versions, run `rung notes import FOLDER --force`.';

/** What `importNotes` would do on stored problems, once `incoming` have taken the places of those with their ids. */
export function previewNotes(store: Store, file: FolderNotes, incoming: ReadonlyMap<string, Problem>): string[] {
  const read = problemReader(store);
  const { pairs, messages } = compare(store, file, (problemId) => {
    const stored = read(problemId);
    return { ...stored, problem: incoming.get(stored.problem.id) ?? stored.problem };
  });
  const lines = pairs.flatMap(({ theirs, ours, verdict }) => {
    if (verdict === 'same') return [];
    const title = titleOf((theirs ?? ours) as Entry);
    if (verdict !== 'take') return `Leaves ${title} as it is on the web.`;
    return `${!ours ? 'Adds' : theirs ? 'Changes' : 'Removes'} ${title}.`;
  });
  return [...lines, ...messages];
}

/** Returns a line for each thing that it changed, kept or left out. With no file, nothing changes. */
export function importNotes(
  store: Store,
  file: FolderNotes | undefined,
  { force, by = 'rung import' }: NoteChoices = {},
): string[] {
  if (!file) return [];
  const isTaken = ({ verdict }: Pair) => verdict === 'take' || (force === true && verdict !== 'same');
  // This reads every program, so it is done before the database is locked.
  const incoming = compare(store, file).pairs.flatMap((pair) =>
    pair.theirs && isTaken(pair) ? { key: pair.key, text: pair.theirs.text, before: pair.ours?.text } : [],
  );
  const quoting = new Map(quotingFaults(store, incoming).map((fault, at) => [incoming[at]?.key, fault]));

  return transaction(store, () => {
    const { pairs, messages } = compare(store, file);
    const kept = pairs.filter((pair) => pair.verdict !== 'same' && !isTaken(pair));
    for (const pair of pairs.filter((each) => !kept.includes(each))) {
      const fault = quoting.get(pair.key);
      if (fault) messages.push(`Left out ${titleOf(pair.theirs as Entry)}. ${fault}`);
      else {
        if (isTaken(pair)) messages.push(take(store, pair, { changedBy: by, changedAt: Date.now() }));
        upsertFolderVersions(store, pair.key, [pair.theirs?.hash ?? ABSENT]);
      }
    }
    return [...messages, ...kept.map(describeKept), ...(kept.length > 0 ? [REMEDY] : [])];
  });
}
