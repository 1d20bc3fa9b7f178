/** What a string or character literal looks like, as pieces of patterns. */

/** What keyboards of various languages put for `"` and for `'`. */
export const DOUBLE_QUOTES = '“”„‟«»″＂「」';
export const SINGLE_QUOTES = '‘’‚‛′´＇';

/** Text between any two of `quotes`, without the characters of `barred`. A `?` after it makes the closer optional. */
export function quoted(quotes: string, barred = '\\n', escaped = '.'): string {
  return String.raw`[${quotes}](?:\\${escaped}|[^${quotes}\\${barred}])*[${quotes}]`;
}

/** A closed literal on one line. */
export const LITERAL = `${quoted('"')}|${quoted("'")}`;
/** In the data of a test, a literal may hold line ends. */
export const DATA_LITERAL = `${quoted('"', '')}|${quoted("'", '')}`;
