import type { Random } from '../../common/index.js';
import type { Constants } from './constants.js';
import { type Domain, type Domains, type Interval, isWithin } from './domain.js';
import {
  copyOf,
  type Group,
  isGroup,
  numbersAmong,
  type PlacedValue,
  pathOf,
  sitesOf,
  type Text,
  textsAmong,
  type Value,
  write,
} from './value.js';

/** Fresh sequences are mostly no longer than this: short inputs run fast and hit edge cases more often. */
const SHORT_LENGTH = 7;
const OPPOSITES = new Map([
  ['true', 'false'],
  ['false', 'true'],
  ['True', 'False'],
  ['False', 'True'],
]);

export interface Mutator {
  random: Random;
  domains: Domains;
  constants: Constants;
  /** Which of each domain's bounds to draw within. */
  reach: 'safe' | 'wide';
}

/** A mutator at work on one input, whose other parts it borrows from to make ties and matches. */
interface Work extends Mutator {
  input: Value;
}

function leavesOf(input: Value): Value[] {
  return sitesOf(input).flatMap(({ value }) => (isGroup(value) ? [] : [value]));
}

function drawNumber({ random, constants, reach, input }: Work, { range, grain, seen }: Domain, old: number): number {
  const { low, high } = range[reach];
  const present = [old, ...numbersAmong(leavesOf(input))];
  const nudge = (): number => random.integer(-1, 1) * grain;
  const uniform = (from: number, to: number): number =>
    random.integer(Math.ceil(from / grain), Math.floor(to / grain)) * grain;
  const number = random.pick([
    () => uniform(low, high),
    () => uniform(low, high),
    () => uniform(Math.max(low, -3), Math.max(low, 0) + 6),
    () => random.pick(numbersAmong(seen)) + nudge(),
    () => random.pick(present),
    () => random.pick(present) + nudge(),
    () => random.pick([0, ...constants.numbers]) + nudge(),
    () => random.pick([low, high, ...constants.numbers]),
    () => random.pick([0, ...constants.numbers]) + nudge() - random.pick(present),
    () => random.pick(present) + random.pick(present) - random.pick([0, ...present]),
  ])();
  const rounded = Math.round(number / grain) * grain;
  return isWithin(rounded, range[reach]) ? rounded : random.pick(numbersAmong(seen));
}

function drawLength(random: Random, { low, high }: Interval): number {
  return random.integer(low, Math.min(high, Math.max(low, SHORT_LENGTH * (random.chance(0.75) ? 1 : 3))));
}

/** A character, a string of the reference, or a piece of this input or of a test's. Always within the alphabet. */
function drawFragment({ random, constants, input }: Work, { alphabet, seen }: Domain): string[] {
  const known = (items: string[]): boolean => items.every((character) => alphabet.includes(character));
  const pieceOf = (value: Value): string[] => {
    const items = value.kind === 'text' ? value.items : [];
    const start = random.chance(0.3) ? 0 : random.integer(0, items.length);
    return items.slice(start, random.chance(0.3) ? items.length : start + random.integer(1, 4));
  };
  const literals = constants.strings.filter(known);
  const fragment = random.pick([
    () => [],
    () => (literals.length > 0 ? random.pick(literals) : []),
    () => (literals.length > 0 ? random.pick(literals) : []),
    () => pieceOf(random.pick(seen)),
    () => pieceOf(random.pick([input, ...leavesOf(input)])),
  ])();
  if (fragment.length > 0 && known(fragment)) return fragment;
  return alphabet.length > 0 ? [random.pick(alphabet)] : [];
}

/** The changes that suit any sequence. `fresh` makes items to insert. */
function rearrange<T extends string | Value>(random: Random, items: T[], fresh: () => T[]): T[] {
  const at = random.integer(0, items.length);
  const [before, after] = [items.slice(0, at), items.slice(at)];
  const copy = (part: T[]): T[] => part.map((item) => (typeof item === 'string' ? item : copyOf(item)) as T);
  const other = random.integer(0, Math.max(0, items.length - 1));
  return random.pick([
    () => [...before, ...fresh(), ...after],
    () => [...before, ...fresh(), ...after.slice(1)],
    () => [...fresh(), ...items],
    () => [...items, ...fresh()],
    () => [...before, ...after.slice(1)],
    () => [...before, ...copy(items.slice(other, other + 1)), ...after],
    () => [...before, ...copy(before).reverse().slice(random.integer(0, 1))],
    () => [...after, ...before],
    () => items.toReversed(),
    () => before,
    () => after,
  ])();
}

function drawWord({ random, input }: Work, vocabulary: Text[]): string[] {
  const present = leavesOf(input).map(write);
  const repeats = vocabulary.filter((word) => present.includes(write(word)));
  return [...random.pick(repeats.length > 0 && random.chance(0.6) ? repeats : vocabulary).items];
}

function drawText(work: Work, domain: Domain): string[] {
  if (domain.shapes) return domain.shapes.vary(work.random, [...work.random.pick(textsAmong(domain.seen)).items]);
  const length = drawLength(work.random, domain.length[work.reach]);
  if (domain.alphabet.length > 0 && work.random.chance(0.2))
    return Array.from({ length }, () => work.random.pick(domain.alphabet));
  const fragments = Array.from({ length }, () => drawFragment(work, domain));
  const whole = fragments.slice(0, Math.ceil(length / 2)).flat();
  return whole.length >= length && isWithin(whole.length, domain.length[work.reach])
    ? whole
    : fragments.flat().slice(0, length);
}

function flipCase({ random }: Work, { alphabet }: Domain, items: string[]): string[] {
  const bothCases = [/^\p{Ll}$/u, /^\p{Lu}$/u].every((kind) => alphabet.some((character) => kind.test(character)));
  const flip = (letter: string): string => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase());
  return items.map((item) => (bothCases && /^[a-z]$/i.test(item) && random.chance(0.4) ? flip(item) : item));
}

function drawItem(work: Work, path: string): Value[] {
  const domain = work.domains.get(`${path}/*`);
  if (!domain) return [];
  const value = copyOf(work.random.pick(domain.seen));
  redraw(work, { path: `${path}/*`, value });
  return [value];
}

function redrawList(work: Work, path: string, list: Group, domain: Domain): void {
  list.items = [];
  const length = drawLength(work.random, domain.length[work.reach]);
  // Many faults show only when several values each come more than once.
  const few = work.random.chance(0.3)
    ? Array.from({ length: work.random.integer(1, 4) }, () => drawItem(work, path))
    : null;
  for (let count = 0; count < length; count++)
    list.items.push(...(few ? work.random.pick(few).map(copyOf) : drawItem(work, path)));
}

/** Gives a value new contents throughout, keeping its kind and its brackets. */
function redraw(work: Work, { path, value }: PlacedValue): void {
  const domain = work.domains.get(path);
  if (!domain) return;
  if (value.kind === 'number') {
    value.value = drawNumber(work, domain, value.value);
  } else if (value.kind === 'text') {
    value.items = domain.vocabulary ? drawWord(work, domain.vocabulary) : drawText(work, domain);
  } else if (value.kind === 'name') {
    if (work.random.chance(0.5)) value.text = OPPOSITES.get(value.text) ?? value.text;
  } else if (value.kind === 'list') {
    redrawList(work, path, value, domain);
  } else {
    for (const [index, item] of value.items.entries()) redraw(work, { path: pathOf(path, value, index), value: item });
  }
}

/** Takes one field of a record from another test. */
function recombine({ random, domains }: Work, path: string, record: Group): void {
  const index = random.integer(0, record.items.length - 1);
  const domain = domains.get(pathOf(path, record, index));
  if (domain) record.items[index] = copyOf(random.pick(domain.seen));
}

function change(work: Work, site: PlacedValue): void {
  const { random } = work;
  const { path, value } = site;
  const domain = work.domains.get(path);
  if (!domain) return;
  if (value.kind === 'record') {
    recombine(work, path, value);
  } else if (value.kind === 'list') {
    value.items = rearrange(random, value.items, () => drawItem(work, path));
  } else if (value.kind === 'text' && !domain.vocabulary && domain.shapes) {
    value.items = domain.shapes.vary(random, value.items);
  } else if (value.kind === 'text' && !domain.vocabulary) {
    value.items = random.chance(0.15)
      ? flipCase(work, domain, value.items)
      : rearrange(random, value.items, () => drawFragment(work, domain));
  } else {
    redraw(work, site);
  }
}

/** Moves every number by one amount. Ties, order and gaps survive, and with them often a rare outcome. */
function shiftNumbers({ random, input }: Work): void {
  const amount = random.pick([-1, 1]) * random.integer(1, random.pick([2, 10]));
  for (const leaf of leavesOf(input)) if (leaf.kind === 'number' && !leaf.point) leaf.value += amount;
}

/** A variation on an input, or a wholly new one of the same form. It may well break a trait. */
export function mutate(mutator: Mutator, seed: Value): Value {
  const { random } = mutator;
  const work = { ...mutator, input: copyOf(seed) };
  if (random.chance(0.4)) {
    redraw(work, { path: '', value: work.input });
    return work.input;
  }
  if (random.chance(0.2)) {
    shiftNumbers(work);
    return work.input;
  }
  for (let changes = random.integer(1, 3); changes > 0; changes--) {
    // By path first, so that the items of a long list do not crowd out the list itself and its neighbours.
    const sites = sitesOf(work.input);
    const chosen = random.pick([...new Set(sites.map(({ path }) => path))]);
    change(work, random.pick(sites.filter(({ path }) => path === chosen)));
  }
  return work.input;
}
