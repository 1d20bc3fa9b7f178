/** Works out which problem a message is about. */
import { idDistance, idKey, keysOf, MAX_ID_CHARS } from '../course/ids.js';
import { definedFunctions, type Listing } from '../course/listing.js';
import type { Directory } from './directory.js';

export type Naming<T> =
  | { kind: 'named'; problem: T }
  | { kind: 'unknown'; typed: string }
  | { kind: 'ambiguous'; problems: T[] }
  | { kind: 'unnamed' };

/** Words that stand alone in chat, and are no attempt at an id. */
const CHAT =
  /^(hi+|he+y+|hello+|yo+|he+l+p+|hint|ple+a+se+|pl[sz]+|thanks|thx|ty|ok|okay|yes|no+|nope|lol|ugh+|idk|wait|so|and|also|any(one|body)|v\d|(attempt|try|take)\d*|now|again|still|fixed|done|updated?|new|edit(ed)?|retry|next|more|here|this|code|why|what|stuck|wrong|better|sorry|oops|hm+|c|cpp|java|py|python)$/;
/** A number or a letter names a problem only when alone or after one of these, unlike the 3 of "test 3 fails". */
const INTRODUCTION = /^(problem|exercise|question|task)$/i;
const LEADS_TO_TITLE = /^(problem|exercise|question|task|with|on|for|doing)$/i;
/** Prose beyond this is not searched for an id. Several paragraphs fit. */
const MAX_WORDS = 500;
/** The most that an id or a title is typed as. */
const MAX_NAME_WORDS = 8;
/** These scripts put no space between their own words and a name in Latin letters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]+/gu;

function wordsOf(line: string): string[] {
  return line.replace(UNSPACED, ' $& ').match(/[\p{L}\p{M}\p{N}]+(?:[\p{Pd}_.+]+[\p{L}\p{M}\p{N}]+)*/gu) ?? [];
}

/** What `find` makes of the runs of words in a line. Where they overlap, as `sum` and `sum 2` do, the longest is meant. */
function scan<T>(line: string, find: (phrase: string, wordBefore: string) => T[]): T[] {
  const words = wordsOf(line).slice(0, MAX_WORDS);
  const found: T[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + MAX_NAME_WORDS); end > start; end--) {
      const problems = find(words.slice(start, end).join(' '), words[start - 1] ?? '');
      if (problems.length === 0) continue;
      found.push(...problems);
      start = end - 1;
      break;
    }
  }
  return found;
}

function mentioned<T>(line: string, directory: Directory<T>): T[] {
  return scan(line, (phrase, wordBefore) => {
    if (/^(\d+|.)$/.test(phrase) && !INTRODUCTION.test(wordBefore)) return [];
    // Plain words that only run together into an id are prose: "the result is odd" does not name `isOdd`.
    const isProse = phrase.includes(' ') && (!/\d/.test(phrase) || /^(a|i|test|line) \d+$/i.test(phrase));
    return isProse ? directory.exactly(phrase) : directory.loosely(phrase);
  });
}

const lettersOf = (key: string): string => [...key].sort().join('');

function isNearMiss(typed: string, problems: readonly Listing[]): boolean {
  if (typed.length > MAX_ID_CHARS) return false;
  const [key, slips] = [idKey(typed), Math.floor(typed.length / 5)];
  // Two letters the wrong way round are one slip, but a distance of two.
  const allowed = (problem: Listing) => slips + Number(lettersOf(idKey(problem.id)) === lettersOf(key));
  const isPartOf = (problem: Listing) =>
    /\p{L}\d/u.test(key) && keysOf(problem).some((id) => id.split('-').includes(key));
  return problems.some((each) => isPartOf(each) || (slips > 0 && idDistance(each, typed) <= allowed(each)));
}

/** What was probably meant as an id: a first line of one word, a part of a real one, or something a slip away. */
function attemptedId(lines: string[], problems: readonly Listing[]): string | undefined {
  const [word, ...others] = wordsOf(lines[0]?.replaceAll('/', '-') ?? '');
  if (word && others.length === 0 && !CHAT.test(word.toLowerCase()) && word.search(UNSPACED) === -1) return word;
  return [...new Set([...lines, ...lines.flatMap(wordsOf).slice(0, MAX_WORDS)])].find((typed) =>
    isNearMiss(typed, problems),
  );
}

function proseLines(prose: string): string[] {
  let words = 0;
  return prose
    .replace(/<[@#][!&]?\w+>|(?<!\S)@\w+|^\s*[/!]hint\b/g, ' ')
    .split('\n')
    .map((line) => {
      const kept = line
        .split(/\s+/)
        .filter(Boolean)
        .slice(0, Math.max(0, MAX_WORDS - words))
        .map((word) => word.slice(0, MAX_ID_CHARS + 1));
      words += Math.max(kept.length, wordsOf(kept.join(' ')).length);
      return kept.join(' ');
    })
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}

function choose<T>(candidates: T[]): Naming<T> | undefined {
  const [problem, ...others] = new Set(candidates);
  if (problem === undefined) return undefined;
  return others.length === 0 ? { kind: 'named', problem } : { kind: 'ambiguous', problems: [problem, ...others] };
}

/** The one problem whose tests call a function that the code defines. */
export function namedByCode<T extends Listing>(code: string | null, problems: readonly T[]): Naming<T> {
  const defined = definedFunctions(code ?? '');
  const naming = choose(problems.filter(({ functions }) => functions.some((name) => defined.includes(name))));
  return naming?.kind === 'named' ? naming : { kind: 'unnamed' };
}

/** A name such as `lab1.py` or `ana_lab1_final (2).c`. */
function inFileName<T>(name: string, directory: Directory<T>): T[] {
  const stem = name.slice(0, MAX_ID_CHARS).replace(/\s*(\(\d+\))?(\.[a-z+]+)*$/i, '');
  const whole = directory.loosely(stem);
  return whole.length > 0 ? whole : mentioned(stem.replace(/[\p{Pd}_.]/gu, ' '), directory);
}

/** For words that are meant as the name of a problem and nothing else, as in a form's field. */
export function nameTyped<T>(typed: string, directory: Directory<T>): Naming<T> {
  return choose(directory.loosely(typed)) ?? choose(directory.byTitle(typed)) ?? { kind: 'unknown', typed };
}

export function nameProblem<T extends Listing>(
  prose: string,
  code: string | null,
  directory: Directory<T>,
  fileName = '',
): Naming<T> {
  const { problems, exactly, loosely, byTitle } = directory;
  const lines = proseLines(prose);
  const inLines = (find: (line: string) => T[]) => choose(lines.flatMap(find));
  const alone = inLines((line) => (exactly(line).length > 0 ? exactly(line) : loosely(wordsOf(line).join(' '))));
  if (alone) return alone;

  // Within a sentence an id may be an ordinary word, so a function's name settles any doubt.
  const byCode = namedByCode(code, problems);
  const inSentence = inLines((line) => mentioned(line, directory));
  if (inSentence) {
    const doubtful = inSentence.kind !== 'named' || /^[a-z]+$/.test(inSentence.problem.id);
    return doubtful && byCode.kind === 'named' ? byCode : inSentence;
  }
  // A title is ordinary words, so it counts only as a whole line or after a word that leads up to it.
  const titled =
    inLines(byTitle) ??
    inLines((line) => scan(line, (phrase, wordBefore) => (LEADS_TO_TITLE.test(wordBefore) ? byTitle(phrase) : [])));
  if (titled) return byCode.kind === 'named' ? byCode : titled;

  const typed = attemptedId(lines, problems);
  if (typed !== undefined) return { kind: 'unknown', typed };
  // Students start on a problem in a copy of the last one's file, so the code counts for more than its name.
  return byCode.kind === 'named' ? byCode : (choose(inFileName(fileName, directory)) ?? byCode);
}
