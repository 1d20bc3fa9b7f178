/** A course's own words for entries of the catalogue. */
import { closest } from 'fastest-levenshtein';
import { InputError, listed, showControls } from '../../common/index.js';
import { allCauses, blanksIn } from '../../diagnosis/index.js';

export const WORDING_FIELDS = ['name', 'seen', 'question', 'idea'] as const;
export type WordingField = (typeof WORDING_FIELDS)[number];

/** A field that is absent keeps the catalogue's words. */
export type Wording = Partial<Record<WordingField, string>>;
/** By cause. */
export type Wordings = Partial<Record<string, Wording>>;

/** Two of these can share a rung with the student's code and values. */
const MAX_CHARS: Record<WordingField, number> = { name: 80, seen: 300, question: 300, idea: 500 };

export const causeIds = (): string[] => Object.keys(allCauses());

/** The catalogue's words. Throws `InputError` if it has no such cause. */
export function standardWording(cause: string): Wording {
  const entry = Object.hasOwn(allCauses(), cause) ? allCauses()[cause] : undefined;
  if (!entry)
    throw new InputError(`There is no such cause. Did you mean \`${closest(cause.slice(0, 60), causeIds())}\`?`);
  return Object.fromEntries(WORDING_FIELDS.flatMap((field) => (entry[field] ? [[field, entry[field]]] : [])));
}

/** Those that the catalogue's entry uses, each in its braces. A name is told when the program that filled them has gone. */
export function blanksFor(standard: Wording, field: WordingField): string[] {
  const names = field === 'name' ? [] : blanksIn(Object.values(standard).join(' '));
  return [...new Set(names)].map((name) => `{${name}}`);
}

function checkField(standard: Wording, field: WordingField, words: string): void {
  if (words.length > MAX_CHARS[field])
    throw new InputError(`\`${field}\` has ${words.length} characters, and may have ${MAX_CHARS[field]}. Shorten it.`);
  if (words.split('`').length % 2 === 0) throw new InputError(`\`${field}\` has a backtick that is not closed.`);
  const known = blanksFor(standard, field);
  const unknown = blanksIn(words).find((name) => !known.includes(`{${name}}`));
  const choice = known.length > 0 ? `It may use ${listed(known)}.` : 'It takes no blanks.';
  if (unknown) throw new InputError(`\`${field}\` has the blank {${unknown}}, which nothing fills. ${choice}`);
}

/** The fields that differ from the catalogue's. Throws `InputError`. */
export function readWording(cause: string, typed: Partial<Record<string, string | undefined>>): Wording {
  const standard = standardWording(cause);
  const wording: Wording = {};
  for (const field of WORDING_FIELDS) {
    const words = showControls((typed[field] ?? '').replace(/\s+/g, ' ').trim());
    if (words === '' || words === standard[field]) continue;
    checkField(standard, field, words);
    wording[field] = words;
  }
  return wording;
}
