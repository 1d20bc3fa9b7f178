/** Decides whether a model's sentence may be shown. A capable model can solve the problem, so any doubt drops it. */
import type { Level } from '../common/index.js';
import { type Grammar, lexemes } from '../program/index.js';

/** Two lines of a chat message. */
const MAX_SENTENCE_CHARS = 240;
const MIN_WORDS = 4;
/** Three sentences. The fewest characters are for scripts that have no spaces. */
const ANSWER_CHARS = { fewest: 8, most: 400 };

const LINK_OR_MENTION = /@|:\/\/|<[#!]|#\w|\]\(|\bwww\.|\w\.[a-z]{2,}\b(?![(`])/i;
/** A refusal, or talk about the task. */
const ASIDE = /\bI\b|\b([Ss]orry|AI|[Ll]anguage model|[Ii]nstructions)\b/;
const QUOTED = /`([^`]+)`/g;
const PLAIN_WORDS = /^[\w\p{L}\p{M} ,.;:'"’()?!¿¡«»„“”、。「」।،؟-]*$/u;
const CALL = /\w\(/;
/** Numbers, and names that no English word is spelt like. */
const CODE_WORD = /\d|_|[a-z][A-Z]/;

/** Words by which a sentence says what to write. */
const ADVICE =
  /\b(instead|rather|should\w*|must|ought|need\w*|try|fix\w*|solution|correct (way|code|version)|use|using|(re)?writ(e|ing)|(replac|chang|remov|delet|mov)(e|ed|ing)|(insert|swap|switch)\w*|add|put|forg[eo]t\w*|missing|lacks?)\b/i;
/** Code that is spelt out in words. */
const SPELT_OUT =
  /\b(plus|minus|times|divided|modulo|remainder|greater|less|equals?|strict(ly)?|zero|by one|true|false)\b/gi;

/** One sentence of visible ASCII, with no link, mention or refusal. Null if the answer is anything else. */
export function plainSentence(answer: string): string | null {
  const sentence = answer.replace(/^"([^"]*)"$/, '$1').replaceAll('’', "'");
  if (sentence.length > MAX_SENTENCE_CHARS || sentence.split(' ').length < MIN_WORDS) return null;
  const prose = sentence.replace(QUOTED, 'it');
  const isOne = /^[ -~]+\.$/.test(sentence) && !/[.!?] /.test(prose);
  return isOne && !LINK_OR_MENTION.test(sentence) && !ASIDE.test(prose) ? sentence : null;
}

/** A few sentences in any script, with no link or mention. Null if the answer is anything else. */
export function plainAnswer(given: string): string | null {
  // Full-width signs and digits become the plain ones that the other checks know.
  const answer = given.normalize('NFKC').replaceAll('’', "'").replace(/\s+/g, ' ').trim();
  const fits = answer.length >= ANSWER_CHARS.fewest && answer.length <= ANSWER_CHARS.most;
  return fits && !/\bNONE\b|```|\p{C}/u.test(answer) && !LINK_OR_MENTION.test(answer) ? answer : null;
}

/** The test results have no sentence: any reason for them would tell of a place. */
export type ExplainedLevel = Exclude<Level, 'tests'>;

/** What the student has already. */
export interface Seen {
  level: Level;
  grammar: Grammar;
  statement: string;
  code: string;
  hint: string;
}

const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];

/** Whether the sentence keeps to what the rung reveals, as far as its words can tell. */
export function keepsToRung(sentence: string, { level, grammar, statement, code, hint }: Seen): boolean {
  const told = `${statement}\n${hint}`;
  // To name one of the student's constants would be to give new code.
  const ownNames = wordsIn(code).filter((word) => !/^\d/.test(word));
  const known = new Set([...wordsIn(told), ...ownNames]);
  const spelling = (text: string): string =>
    ` ${lexemes(grammar, text)
      .map((token) => token.text)
      .join(' ')} `;
  const isKnownCode = (quoted: string): boolean =>
    known.has(quoted) || hint.split('\n').some((line) => spelling(line).includes(spelling(quoted)));

  const prose = sentence.replace(QUOTED, ' ');
  const isTold = (phrase: string, where: string): boolean => new RegExp(`\\b${phrase}\\b`, 'i').test(where);
  const noNewCode =
    PLAIN_WORDS.test(prose) &&
    !CALL.test(prose) &&
    [...sentence.matchAll(QUOTED)].every(([, quoted = '']) => isKnownCode(quoted)) &&
    wordsIn(prose).every((word) => known.has(word) || !(CODE_WORD.test(word) || grammar.builtins.includes(word))) &&
    (prose.match(/\blines? \w+/gi) ?? []).every((place) => !/\d/.test(place) || isTold(place, hint));
  if (!noNewCode || level === 'code') return noNewCode;
  return !ADVICE.test(prose) && (prose.match(SPELT_OUT) ?? []).every((phrase) => isTold(phrase, told));
}
