/** Works out which problem a message is about. */
import { idDistance, idKey, keysOf, type Listing, MAX_ID_CHARS } from '../../problem/index.js';
import { baseOf } from '../files/names.js';
import { readTopic } from '../words/topic.js';
import type { Directory } from './directory.js';
import { isChatWord } from './lines.js';
import { choose, type Naming } from './named.js';
import { namedByFiles } from './named-by-code.js';

/** A number or a letter names a problem only when alone or after one of these, unlike the 3 of "test 3 fails". */
const INTRODUCTION = /^(problem|exercise|question|task)$/i;
const LEADS_TO_TITLE = /^(problem|exercise|question|task|with|on|for|doing)$/i;
/** What stands before, or after, words that are used as a name. */
const BEFORE_NAME =
  /\b(problem|exercise|question|task|assignment|id|(help|hint|stuck|trouble|work(ing)?|start(ed|ing)?|now|next|i'?m|am)( me)? (with|on|for|in)|(mov|switch|go)(e|ed|ing)? (on |back )?to|(code|program|solution|attempt|this|one|it)( is|'s)? for|(this|here|next)( is|'s)( my)?|(doing|solving|trying|check|try)( my)?)[ :#]*$/i;
const AFTER_NAME = /^( (problem|exercise|question|task|assignment|code|program|solution)\b|\.(c|cpp|java|py)\b)/i;
/** After a name a sentence ends or turns. Anything else, as in "help with sum overflow", goes on with an ordinary word. */
const CLAUSE_END = /^\s*($|[^\p{L}\p{N}\s]|(please|pl[sz]|now|again|and|but|i|why|what|can|it|here|for|this)\b)/iu;
/** Words for how things are going, which follow "this is" as readily as a name does. */
const STATE = /(ing|ed|ent|ect|right|hard|easy|odd|broken|weird|strange)$/i;
/** Prose beyond this is not searched for an id. Several paragraphs fit. */
const MAX_WORDS = 500;
/** The most that an id or a title is typed as. */
const MAX_NAME_WORDS = 8;
/** These scripts put no space between their own words and a name in Latin letters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]+/gu;

function wordsOf(line: string): string[] {
  return line.replace(UNSPACED, ' $& ').match(/[\p{L}\p{M}\p{N}]+(?:[\p{Pd}_.+]+[\p{L}\p{M}\p{N}]+)*/gu) ?? [];
}

interface Mention<T> {
  problem: T;
  /** Whether the words could be nothing but a name. */
  isSure: boolean;
}

/**
 * Plain words are a name only where the sentence uses them as one: "stuck on working", but not "still not working".
 * `letters` is the line with a space for every other sign, and one at each end.
 */
function isUsedAsName(phrase: string, line: string, letters: string): boolean {
  if (!/^(\p{Lu}?[\p{Ll}\p{M} ]+|[\p{Lu} ]+)$/u.test(phrase)) return true;
  const at = letters.indexOf(` ${phrase} `);
  if (at === -1) return false;
  const [before, after] = [line.slice(0, at).replaceAll('’', "'"), line.slice(at + phrase.length)];
  if (AFTER_NAME.test(after) || /[`/]$|\*\*$/.test(before)) return true;
  if (/^((now|next)[:,]? )?$/i.test(before) && /^(:| -| \()/.test(after)) return true;
  const [lead] = BEFORE_NAME.exec(before.slice(-MAX_ID_CHARS)) ?? [];
  const isState = STATE.test(phrase) || isChatWord(phrase);
  if (/^(now|next):? $/i.test(before) || /( is|'s) $/.test(lead ?? '')) return !isState && CLAUSE_END.test(after);
  return lead !== undefined && CLAUSE_END.test(after);
}

/** What `find` makes of the runs of words in a line. Where they overlap, as `sum` and `sum 2` do, the longest is meant. */
function scan<T>(line: string, find: (phrase: string, wordBefore: string) => T[]): Mention<T>[] {
  const words = wordsOf(line).slice(0, MAX_WORDS);
  const letters = ` ${line.replace(/[^\p{L}\p{M}]+/gu, (signs) => ' '.repeat(signs.length))} `;
  const found: Mention<T>[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + MAX_NAME_WORDS); end > start; end--) {
      const phrase = words.slice(start, end).join(' ');
      const problems = find(phrase, words[start - 1] ?? '');
      if (problems.length === 0) continue;
      const isSure = isUsedAsName(phrase, line, letters);
      found.push(...problems.map((problem) => ({ problem, isSure })));
      start = end - 1;
      break;
    }
  }
  return found;
}

function mentioned<T>(line: string, directory: Directory<T>): Mention<T>[] {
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

/** Such as `segfault` or `elaborate`. A number is more likely an id. */
const isQuestionWord = (word: string): boolean => /^\p{L}+$/u.test(word) && readTopic(word) !== undefined;

/** What was probably meant as an id: a first line of one word, a part of a real one, or something a slip away. */
function attemptedId(lines: string[], problems: readonly Listing[]): string | undefined {
  const [word, ...others] = wordsOf(lines[0]?.replaceAll('/', '-') ?? '');
  if (word && others.length === 0 && !isChatWord(word) && !isQuestionWord(word) && word.search(UNSPACED) === -1)
    return word;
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

function chooseMentioned<T>(mentions: Mention<T>[]): Naming<T> | undefined {
  const problemsOf = (some: Mention<T>[]) => choose(some.map(({ problem }) => problem));
  const doubtful = problemsOf(mentions);
  return problemsOf(mentions.filter(({ isSure }) => isSure)) ?? (doubtful && { ...doubtful, doubt: 'word' });
}

/** A line that is an id and nothing else. "Hello!" may still be a greeting, and "working?" a question. */
function aloneOn<T>(line: string, isOnlyLine: boolean, find: (line: string) => T[]): Mention<T>[] {
  const isSure = !/^\p{L}+ ?[!?]+$/u.test(line) && (!isChatWord(line) || (isOnlyLine && !line.endsWith(',')));
  return find(line).map((problem) => ({ problem, isSure }));
}

/** A name such as `lab1.py` or `ana_lab1_final (2).c`. */
function inFileName<T>(name: string, directory: Directory<T>): Mention<T>[] {
  const stem = name.slice(0, MAX_ID_CHARS).replace(/\s*(\(\d+\))?(\.[a-z+]+)*$/i, '');
  const whole = directory.loosely(stem).map((problem) => ({ problem, isSure: true }));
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
  { uploads = [], blocks = [] }: { uploads?: readonly string[]; blocks?: readonly string[] } = {},
): Naming<T> {
  const { problems, exactly, loosely, byTitle } = directory;
  const lines = proseLines(prose);
  const asWholeLine = (find: (line: string) => T[]) => lines.flatMap((line) => aloneOn(line, lines.length === 1, find));
  const alone = asWholeLine((line) => (exactly(line).length > 0 ? exactly(line) : loosely(wordsOf(line).join(' '))));
  if (alone.some(({ isSure }) => isSure)) return chooseMentioned(alone) as Naming<T>;

  // Within a sentence an id may be an ordinary word, so a function's name settles any doubt.
  const byCode = namedByFiles(code, [...uploads, ...blocks], problems);
  const inSentence = chooseMentioned([...alone, ...lines.flatMap((line) => mentioned(line, directory))]);
  if (inSentence) {
    const doubtful = inSentence.kind !== 'named' || inSentence.doubt;
    return doubtful && byCode.kind === 'named' ? byCode : inSentence;
  }
  // A title is ordinary words, so it counts only as a whole line or after a word that leads up to it.
  const afterLead = (phrase: string, wordBefore: string) => (LEADS_TO_TITLE.test(wordBefore) ? byTitle(phrase) : []);
  const titled =
    chooseMentioned(asWholeLine(byTitle)) ?? chooseMentioned(lines.flatMap((line) => scan(line, afterLead)));
  if (titled) return byCode.kind === 'named' ? byCode : titled;

  const typed = attemptedId(lines, problems);
  if (typed !== undefined) return { kind: 'unknown', typed };
  if (byCode.kind === 'named') return byCode;
  return chooseMentioned(uploads.flatMap((name) => inFileName(baseOf(name), directory))) ?? byCode;
}
