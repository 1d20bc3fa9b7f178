/** Turns a hurried sentence into the lexicon's terms. */
import { distance } from 'fastest-levenshtein';
import { TERMS } from './lexicon.js';

/** A question comes first or last, so the middle of a long text is not read. */
const MAX_WORDS = 120;
const MAX_WORD_CHARS = 24;

/** What is written as several words and means one thing, or the other way round. */
const PHRASES: [RegExp, string][] = [
  [
    /\bt\.a\b\.?|\bteaching assist\w+|\b(real|actual|live) (person|human|people)\b|\b(to|with|need|want) a person\b/g,
    ' $3 ta ',
  ],
  [/\bseg(mentation)?[ -]?fault|\bcore dump(ed)?/g, 'crash'],
  [/\brun[ -]time\b/g, 'runtime'],
  [/\btime[sd]?[ -]?out\b|\btiming out\b|\btime ?(limit|exceed\w*)\b/g, 'timeout'],
  [/\btest[ -]cases?\b/g, 'test'],
  [/\bo\/p\b/g, 'output'],
  [/\b(idk|dunno)\b/g, 'i not know'],
  [/\bidg?i\b/g, 'i not understand'],
  [/\bwdym\b/g, 'what you mean'],
  [/\b(nvm|never ?mind|nah|nope)\b/g, 'no thanks'],
  [/\bnot clear\b|^\s*\?+\s*$/g, 'confused'],
  [/\bgood (morning|afternoon|evening)\b/g, 'hello'],
  [/\bgoing on\b/g, 'happening'],
  [/\bthru\b/g, 'through'],
  [/\bwa\b/g, 'wrong answer'],
];

const SPELLINGS = [...TERMS.keys()];
const squeezed = (word: string): string => word.replace(/(.)\1+/g, '$1');
const BY_SQUEEZED = new Map(SPELLINGS.filter((word) => word.length > 3).map((word) => [squeezed(word), word]));

function isSwap(typed: string, word: string): boolean {
  const at = [...typed].findIndex((letter, i) => letter !== word[i]);
  return word === `${typed.slice(0, at)}${typed[at + 1]}${typed[at]}${typed.slice(at + 2)}`;
}

/** A short word is one letter away from many others, so the shorter it is, the fewer slips are allowed for. */
function isSlip(typed: string, word: string): boolean {
  if (typed.length > 2 && isSwap(typed, word)) return true;
  if (typed[0] !== word[0] || word.length < 5) return false;
  if (word.length === 5 && typed.length === 5) return false;
  const isJumbled = word.length > 8 && typed.at(-1) === word.at(-1) && [...typed].every((each) => word.includes(each));
  return distance(typed, word) <= (isJumbled ? 2 : 1);
}

function termOf(typed: string): string {
  if (TERMS.has(typed) || typed.length > MAX_WORD_CHARS) return TERMS.get(typed) ?? typed;
  const meant = BY_SQUEEZED.get(squeezed(typed)) ?? SPELLINGS.find((word) => isSlip(typed, word));
  return TERMS.get(meant ?? squeezed(typed)) ?? typed;
}

/** Lower case, a space between terms, and `.` between clauses. Articles and courtesies are left out. */
export function termsOf(sentence: string): string {
  const plain = sentence
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’‘´]/g, '');
  const joined = PHRASES.reduce((text, [phrase, meaning]) => text.replace(phrase, meaning), plain);
  const words = joined.match(/[\p{L}\p{N}]+|[.,;!?\n]+/gu) ?? [];
  const read = words.length > MAX_WORDS ? [...words.slice(0, MAX_WORDS / 2), ...words.slice(-MAX_WORDS / 2)] : words;
  return read
    .map((word) => (/^[.,;!?\n]|^but$/.test(word) ? '.' : termOf(word)))
    .filter((term) => term !== 'a' && term !== 'please')
    .join(' ')
    .replace(/^[. ]+|[. ]+$/g, '');
}
