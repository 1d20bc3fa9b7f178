/** Works out which problem a message is about. */
import { findProblem, idDistance, idKey, keysOf, MAX_ID_CHARS } from '../course/ids.js';
import { definedFunctions, type Listing } from '../course/listing.js';

export type Naming<T> =
  | { kind: 'named'; problem: T }
  | { kind: 'unknown'; typed: string }
  | { kind: 'ambiguous'; problems: T[] }
  | { kind: 'unnamed' };

/** Words that stand alone in chat, and are no attempt at an id. */
const CHAT =
  /^(hi|hey|hello|help|hint|please|pls|plz|thanks|thx|ok|okay|yes|no|now|again|still|fixed|done|updated?|new|edit(ed)?|retry|next|more|here|this|code|why|what|stuck|wrong|better|sorry|oops|hm+|c|cpp|java|py|python)$/;
/** A number or a letter names a problem only when alone or after one of these, unlike the 3 of "test 3 fails". */
const INTRODUCTION = /^(problem|exercise|question|task)$/;
/** Prose beyond this is not searched for an id. Several paragraphs fit. */
const MAX_WORDS = 500;

function wordsOf(line: string): string[] {
  return line.match(/[\p{L}\p{N}]+(?:[\p{Pd}_/.+]+[\p{L}\p{N}]+)*/gu) ?? [];
}

/** The problems that a line mentions. Where ids overlap, as `sum` and `sum-2` do, the longest is meant. */
function mentioned<T extends Listing>(line: string, problems: readonly T[]): T[] {
  const owners = new Map(problems.flatMap((problem) => keysOf(problem).map((key) => [key, problem] as const)));
  const longest = Math.max(0, ...[...owners.keys()].map((key) => key.split('-').length));
  const words = wordsOf(line).map(idKey);
  const found: T[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + longest); end > start; end--) {
      const key = words.slice(start, end).join('-');
      const problem = owners.get(key);
      if (!problem || (/^(\d+|.)$/.test(key) && !INTRODUCTION.test(words[start - 1] ?? ''))) continue;
      found.push(problem);
      start = end - 1;
      break;
    }
  }
  return found;
}

function isNearMiss(typed: string, problems: readonly Listing[]): boolean {
  const slips = Math.floor(typed.length / 5);
  return slips > 0 && typed.length <= MAX_ID_CHARS && problems.some((problem) => idDistance(problem, typed) <= slips);
}

/** What was probably meant as an id: a first line of one word, or something a slip away from a real one. */
function attemptedId(lines: string[], problems: readonly Listing[]): string | undefined {
  const [word, ...others] = wordsOf(lines[0] ?? '');
  if (word && others.length === 0 && !CHAT.test(word.toLowerCase())) return word;
  return [...lines, ...lines.flatMap(wordsOf)].find((typed) => isNearMiss(typed, problems));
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
        .slice(0, MAX_WORDS - words);
      words += kept.length;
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
function inFileName<T extends Listing>(name: string, problems: readonly T[]): T[] {
  const stem = name.slice(0, MAX_ID_CHARS).replace(/\s*(\(\d+\))?(\.[a-z+]+)*$/i, '');
  const whole = findProblem(problems, stem);
  return whole ? [whole] : mentioned(stem.replace(/[\p{Pd}_.]/gu, ' '), problems);
}

export function nameProblem<T extends Listing>(
  prose: string,
  code: string | null,
  problems: readonly T[],
  fileName = '',
): Naming<T> {
  const lines = proseLines(prose);
  const alone = choose(
    lines.flatMap((line) => findProblem(problems, line) ?? findProblem(problems, wordsOf(line).join(' ')) ?? []),
  );
  if (alone) return alone;

  // Within a sentence an id may be an ordinary word, so a function's name settles any doubt.
  const byCode = namedByCode(code, problems);
  const inSentence = choose(lines.flatMap((line) => mentioned(line, problems)));
  if (inSentence) {
    const doubtful = inSentence.kind !== 'named' || /^[a-z]+$/.test(inSentence.problem.id);
    return doubtful && byCode.kind === 'named' ? byCode : inSentence;
  }
  const typed = attemptedId(lines, problems);
  if (typed !== undefined) return { kind: 'unknown', typed };
  // Students start on a problem in a copy of the last one's file, so the code counts for more than its name.
  return byCode.kind === 'named' ? byCode : (choose(inFileName(fileName, problems)) ?? byCode);
}
