/** Adds the past attempts that an import brings to those that a problem has. */

export interface Entry {
  code: string;
  student: string | null;
  order: number | null;
  source: string;
}

/** `own` is what came with earlier imports of the problem's files. `all` is also what came from any other source. */
export type Drop = 'own' | 'all';

/** Of an import that brings the problem itself, and not history alone. */
interface Own {
  format: string;
  drop: Drop | undefined;
}

export interface Merged {
  entries: Entry[];
  /** Attempts that were not there before, and those that will be gone. */
  gained: number;
  lost: number;
  /** Attempts that stay although the problem's files no longer hold them. */
  absent: number;
}

/** Those of `rows` that have no counterpart in `others`. Each counterpart stands for one row. */
function without(rows: Entry[], others: Entry[], keyOf: (row: Entry) => string): Entry[] {
  const left = new Map<string, number>();
  for (const key of others.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return rows.filter((row) => {
    const count = left.get(keyOf(row)) ?? 0;
    left.set(keyOf(row), count - 1);
    return count <= 0;
  });
}

/** Exports differ in whether a program ends with a line end. */
const programKey = ({ code }: Entry): string => code.trim();
const attemptKey = (entry: Entry): string => `${entry.student}\0${programKey(entry)}`;

/** An attempt that was nobody's and now has an author is the same attempt. A second copy would outlast their erasure. */
function absentFrom(earlier: Entry[], incoming: Entry[], fresh: Entry[]): Entry[] {
  const attributed = fresh.map((entry) => ({ ...entry, student: null }));
  return without(earlier, [...incoming, ...attributed], attemptKey);
}

function combine(stored: Entry[], incoming: Entry[], own: Own | undefined): Pick<Merged, 'entries' | 'absent'> {
  const fresh = without(incoming, stored, attemptKey);
  if (!own) return { entries: [...stored, ...fresh], absent: 0 };
  if (own.drop === 'all') return { entries: incoming, absent: 0 };
  const earlier = stored.filter(({ source }) => source === own.format);
  const absent = own.drop ? [] : absentFrom(earlier, incoming, fresh);
  // Even a new order would make the models out of date.
  if (absent.length > 0 && fresh.length === 0) return { entries: stored, absent: absent.length };
  const others = stored.filter(({ source }) => source !== own.format);
  const elsewhere = without(others, without(incoming, earlier, attemptKey), attemptKey);
  return { entries: [...absent, ...incoming, ...elsewhere], absent: absent.length };
}

export function mergeHistory(stored: Entry[], incoming: Entry[], own: Own | undefined): Merged {
  const { entries, absent } = combine(stored, incoming, own);
  const gained = without(entries, stored, programKey).length;
  return {
    // So that the order in which sources are imported again changes nothing.
    entries: entries.toSorted((a, b) => a.source.localeCompare(b.source, 'en')),
    gained,
    lost: stored.length + gained - entries.length,
    absent,
  };
}
