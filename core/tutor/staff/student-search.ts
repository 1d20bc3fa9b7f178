/** Finds students by part of a name, for looking things up. A change never goes by this, but by `findStudentId`. */
import { InputError, showControls } from '../../common/index.js';
import { type Store, selectAccounts } from '../../store/index.js';
import { bareAccount, findStudentId, isMention } from './accounts.js';
import { isPlatformId } from './platform-ids.js';

/** As many as a list of choices shows. */
export const LISTED_STUDENTS = 10;

/** Letters that Unicode does not split into a plain one and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  Ø: 'O',
  Ł: 'L',
  Đ: 'D',
  Ð: 'D',
  Ħ: 'H',
  Æ: 'AE',
  Œ: 'OE',
  Þ: 'TH',
  '’': "'",
};

export interface FoundStudent {
  studentId: number;
  /** The account's id. */
  student: string;
  displayName: string | null;
}

/** Without case or accents. It ends in capitals, since there `ß` is `SS`, and Greek has only one sigma. */
function fold(text: string): string {
  const bare = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return [...bare.toLowerCase().toUpperCase()].map((letter) => PLAIN_LETTERS[letter] ?? letter).join('');
}

/** 0 if the name begins with the first word, 1 if a later part of it does, 2 if neither. Nothing unless it holds every word. */
function rankOf(name: string, words: readonly string[]): number | undefined {
  const [folded, [first]] = [fold(name), words];
  if (first === undefined || !words.every((word) => folded.includes(word))) return undefined;
  return folded.startsWith(first) ? 0 : folded.includes(` ${first}`) ? 1 : 2;
}

/** Those whose name holds every word that was typed, the likeliest first. An id of Discord or Slack matches only in full. */
export function searchStudents(store: Store, typed: string): FoundStudent[] {
  const bare = bareAccount(typed);
  // Students choose their names, and one could choose another's id.
  const words = isMention(typed) || isPlatformId('account', bare) ? [] : (fold(bare).match(/\S+/g) ?? []);
  const accounts = selectAccounts(store);
  const ranked = accounts.flatMap(({ studentId, name, displayName }) => {
    const names = [displayName ?? '', isPlatformId('account', name) ? '' : name];
    const rank = name === bare ? -1 : Math.min(...names.flatMap((each) => rankOf(each, words) ?? []));
    return Number.isFinite(rank) ? [{ studentId, rank, shown: displayName ?? name }] : [];
  });
  ranked.sort((a, b) => a.rank - b.rank || a.shown.localeCompare(b.shown, 'en'));
  // A student's further accounts come after their own, which is the one to show.
  const own = new Map(accounts.toReversed().map((account) => [account.studentId, account]));
  return [...new Set(ranked.map(({ studentId }) => studentId))].flatMap((studentId) => {
    const account = own.get(studentId);
    return account ? [{ studentId, student: account.name, displayName: account.displayName }] : [];
  });
}

function listed(students: readonly FoundStudent[]): string {
  const names = students
    .slice(0, LISTED_STUDENTS)
    .map(({ student, displayName }) => (displayName === null ? student : `${displayName} (${student})`));
  const rest = students.length - names.length;
  return showControls(names.join(', ')) + (rest > 0 ? `, and ${rest} more` : '');
}

/** By an account's id or a whole name, or else by a part that only one student's name has. */
export function lookUpStudentId(store: Store, typed: string): number {
  const exact = findStudentId(store, typed);
  if (exact !== undefined) return exact;
  const [first, ...others] = searchStudents(store, typed);
  if (!first) throw new InputError("Rung has not heard from that student. Give part of a name, or an account's id.");
  if (others.length === 0) return first.studentId;
  throw new InputError(`Several students match: ${listed([first, ...others])}. Give more of the name, or the id.`);
}
