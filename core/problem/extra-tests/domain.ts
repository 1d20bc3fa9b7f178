import { type Shapes, shapesOf } from './shapes.js';
import {
  formOf,
  numbersAmong,
  sequencesAmong,
  type Text,
  textsAmong,
  type Value,
  valuesByPath,
  write,
} from './value.js';

/** Sequences may grow to this length even if the tests' are shorter: room for a repeat, a tie and a gap. */
const ROOMY_LENGTH = 6;
/** A precondition such as "at least two items" is common; one that asks for more than this is not. */
const LARGEST_LIKELY_MINIMUM = 3;
/** Values that repeat so much that at most this share is distinct come from a fixed set. */
const CLOSED_SHARE = 0.6;

export interface Interval {
  low: number;
  high: number;
}

/** What the tests show to be `safe`, within what is worth trying where correct programs can vouch for it. */
export interface Bounds {
  safe: Interval;
  wide: Interval;
}

/** What may stand at one path. */
export interface Domain {
  seen: Value[];
  range: Bounds;
  length: Bounds;
  /** Numbers are multiples of this. Fractions are binary, so that `float` and `double` programs agree. */
  grain: number;
  alphabet: string[];
  /** Set if texts are whole words from a fixed set, such as months. */
  vocabulary: Text[] | null;
  /** Set if texts must keep a shape. */
  shapes?: Shapes | null;
}

export type Domains = Map<string, Domain>;

export function isWithin(number: number, { low, high }: Interval): boolean {
  return low <= number && number <= high;
}

function spanOf(numbers: number[]): Interval {
  return {
    low: numbers.reduce((a, b) => Math.min(a, b), Infinity),
    high: numbers.reduce((a, b) => Math.max(a, b), -Infinity),
  };
}

function repeatsMuch(keys: unknown[]): boolean {
  return new Set(keys).size <= keys.length * CLOSED_SHARE;
}

/** Neighbours in a record whose ranges meet, like the three numbers of which the largest is wanted, share a range. */
function rangeOf(own: number[], neighbours: number[][]): Bounds {
  const seen = spanOf(own);
  const alike = neighbours.filter((other) => spanOf(other).low <= seen.high && seen.low <= spanOf(other).high);
  const numbers = [...own, ...alike.flat()];
  const { low, high } = spanOf(numbers);
  const safe = { low: seen.low < 0 ? low : Math.max(low, Math.min(seen.low, 1)), high };
  const isCode = high - low < 4 && numbers.length >= 4 * (high - low + 1);
  if (isCode) return { safe, wide: safe };
  const margin = Math.ceil((high - low) / 2) + 2;
  return { safe, wide: { low: low < 0 ? low - margin : Math.min(low, 2), high: high + margin } };
}

function lengthOf(seen: Value[]): Bounds {
  const { low, high } = spanOf(sequencesAmong(seen).map(({ items }) => items.length));
  const roomy = { low: Math.min(low, LARGEST_LIKELY_MINIMUM), high: Math.max(high, ROOMY_LENGTH) };
  // A name may stand for a sequence of any length.
  const fixed = low === high && !seen.some(({ kind }) => kind === 'name');
  const safe = fixed ? { low, high } : roomy;
  return { safe, wide: fixed && low === 1 ? safe : { low: Math.min(low, 1), high: Math.max(high, 2 * ROOMY_LENGTH) } };
}

function grainOf(numbers: number[]): number {
  if (numbers.every(Number.isInteger)) return 1;
  return numbers.every((number) => Number.isInteger(number * 10)) ? 0.5 : 0.25;
}

/** Lower-case letters are borrowed from the input's other texts, so that one can be made to occur in another. */
function alphabetOf(texts: Text[], others: Text[]): string[] {
  const isLetter = (character: string): boolean => /^[a-z]$/.test(character);
  const own = texts.flatMap(({ items }) => items);
  const seen = own.some(isLetter) ? [...own, ...others.flatMap(({ items }) => items.filter(isLetter))] : own;
  const digits = seen.filter((character) => /^\d$/.test(character));
  // Zeros and ones alone may be binary.
  return digits.some((digit) => digit > '1') ? [...seen, ...'0123456789'] : seen;
}

function isVocabulary(path: string, texts: Text[]): boolean {
  const words = texts.map(write);
  if (words.length === 0 || words.every((word) => /^["']?\d+["']?$/.test(word))) return false;
  // Dates, times and commands with arguments have a grammar that changing characters would break.
  const isFormatted = (word: string): boolean => /^["']?\d+([-:/.,]\d+)+["']?$|^\p{L}+( -?\d+)+$/u.test(word);
  if (words.filter(isFormatted).length * 2 >= words.length) return true;
  return repeatsMuch(words) && (path.includes('*') || new Set(words).size <= LARGEST_LIKELY_MINIMUM);
}

function domainsOf(samples: Value[]): Domains {
  const byPath = valuesByPath(samples);
  const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/'));
  const free = [...byPath].flatMap(([path, seen]) => (isVocabulary(path, textsAmong(seen)) ? [] : textsAmong(seen)));
  const domains: Domains = new Map();
  for (const [path, seen] of byPath) {
    const neighbours = [...byPath].filter(([other]) => other !== path && parentOf(other) === parentOf(path));
    const [numbers, texts] = [numbersAmong(seen), textsAmong(seen)];
    const neighbouring = neighbours.map(([, values]) => numbersAmong(values));
    domains.set(path, {
      seen,
      range: rangeOf(numbers, neighbouring),
      length: lengthOf(seen),
      grain: grainOf(numbers),
      alphabet: alphabetOf(
        texts,
        free.filter((text) => !texts.includes(text)),
      ),
      vocabulary: isVocabulary(path, texts) ? texts : null,
    });
  }
  return domains;
}

/** Where the data comes from statements, places side by side have nothing in common, and the tests mark the limits. */
function narrowed(domain: Domain, keywords: ReadonlySet<string>): Domain {
  const only = (numbers: number[]): Bounds => ({ safe: spanOf(numbers), wide: spanOf(numbers) });
  const texts = textsAmong(domain.seen);
  return {
    ...domain,
    range: only(numbersAmong(domain.seen)),
    length: only(sequencesAmong(domain.seen).map(({ items }) => items.length)),
    alphabet: texts.flatMap(({ items }) => items),
    shapes: shapesOf(texts, keywords),
  };
}

/** Places that have a word in common with a vocabulary, in any function's arguments, all draw on one vocabulary. */
function shareVocabularies(domains: Domain[]): void {
  for (const { vocabulary } of domains.filter((domain) => domain.vocabulary)) {
    const words = new Set(vocabulary?.map(write));
    const sharing = domains.filter(({ seen }) => textsAmong(seen).some((text) => words.has(write(text))));
    const texts = sharing.flatMap((domain) => domain.vocabulary ?? textsAmong(domain.seen));
    const shared = [...new Map(texts.map((text) => [write(text), text])).values()];
    for (const domain of sharing) domain.vocabulary = shared;
  }
}

/** The domains of each family of inputs. `keywords` are the words that the reference holds. */
export function inferDomains(families: Value[][], keywords: ReadonlySet<string>): Domains[] {
  const inferred = families.map(domainsOf);
  if (formOf(families.flat()[0]))
    return inferred.map((domains) => new Map([...domains].map(([path, domain]) => [path, narrowed(domain, keywords)])));
  shareVocabularies(inferred.flatMap((domains) => [...domains.values()]));
  return inferred;
}
