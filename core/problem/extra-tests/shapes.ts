/**
 * A text in a unit test often has a grammar that only the statement gives. So it varies only within a shape that some
 * test has: the same marks in the same places, the same keywords, and letters and digits where those were.
 */
import type { Random } from '../../common/index.js';
import type { Text } from './value.js';

/** Texts of at most this many different characters, such as the rows of a grid, may have them in any order. */
const FEW_CHARACTERS = 3;

export interface Shapes {
  fits(text: Text): boolean;
  /** A variation, which mostly fits. */
  vary(random: Random, items: string[]): string[];
}

function classOf(character: string): string | null {
  if (/^\d$/.test(character)) return '0';
  if (/^[a-z]$/.test(character)) return 'a';
  return /^[A-Z]$/.test(character) ? 'A' : null;
}

/** For each character its class, or null where it must stay. */
function classesOf(items: string[], keywords: ReadonlySet<string>): (string | null)[] {
  const classes = items.map(classOf);
  const letters = items.map((item, at) => (classes[at] === 'a' || classes[at] === 'A' ? item : ' ')).join('');
  for (const { 0: word, index } of letters.toLowerCase().matchAll(/\S+/g))
    if (keywords.has(word)) classes.fill(null, index, index + word.length);
  return classes;
}

/** `keywords` are words that mean something to the reference, in small letters. */
export function shapesOf(texts: Text[], keywords: ReadonlySet<string>): Shapes | null {
  const characters = texts.flatMap(({ items }) => items);
  if (new Set(characters).size <= FEW_CHARACTERS) return null;
  const isOneWord = (classes: (string | null)[]): boolean => classes.length > 0 && !classes.includes(null);

  function shapeOf({ items }: Text): string {
    const classes = classesOf(items, keywords);
    // One word alone may have any length.
    if (isOneWord(classes)) return classes.filter((kind, at) => kind !== classes[at - 1]).join('+');
    return classes.map((kind, at) => kind ?? `\\${items[at]}`).join('');
  }

  function vary(random: Random, items: string[]): string[] {
    const classes = classesOf(items, keywords);
    const free = [...classes.keys()].filter((at) => classes[at]);
    if (free.length === 0) return items;
    const at = random.pick(free);
    const alike = (from: string[]): string => random.pick(from.filter((other) => classOf(other) === classes[at]));
    const other = alike(random.chance(0.5) ? items : [...characters, ...items]);
    const varied = random.pick([
      items.with(at, other),
      items.map((item, place) => (classes[place] && item === items[at] ? other : item)),
      ...(isOneWord(classes) ? [items.toSpliced(at, 0, other), items.toSpliced(at, 1), items.slice(0, at + 1)] : []),
    ]);
    return random.chance(0.5) ? vary(random, varied) : varied;
  }

  const seen = new Set(texts.map(shapeOf));
  return { fits: (text) => seen.has(shapeOf(text)), vary };
}
