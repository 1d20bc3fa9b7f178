/** The ways to make an input simpler. Whether the result is valid, or even smaller, is for the caller to say. */
import type { Domain, Domains } from '../extra-tests/domain.js';
import { copyOf, type PlacedValue, sitesOf, type Text, type Value, write } from '../extra-tests/value.js';

/** A sequence is cut into at most this many pieces, each of which is dropped in turn. */
const MAX_PIECES = 8;
/** The shortest words of a vocabulary that are tried in place of another. */
const WORDS_TRIED = 2;
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '1234567890'].map((each) => [...each]);

/** Changes a copy of the input in place. It is given the copy's sites, in the original's order. */
type Move = (sites: PlacedValue[]) => void;

const atSite =
  (index: number, change: (value: Value) => void): Move =>
  (sites) =>
    change((sites[index] as PlacedValue).value);

/** The whole, then halves, quarters and so on. */
function cuts(length: number): { start: number; count: number }[] {
  const counts = new Set<number>();
  for (let pieces = 1; pieces <= MAX_PIECES && length > 0; pieces *= 2) counts.add(Math.ceil(length / pieces));
  return [...counts].flatMap((count) =>
    Array.from({ length: Math.ceil(length / count) }, (_, piece) => ({ start: piece * count, count })),
  );
}

function removals(sites: PlacedValue[], domains: Domains): Move[] {
  const pieces = sites.flatMap(({ path, value }, index) => {
    const isSequence = value.kind === 'list' || (value.kind === 'text' && !domains.get(path)?.vocabulary);
    return isSequence ? cuts(value.items.length).map((cut) => ({ ...cut, index })) : [];
  });
  return pieces.map(({ index, start, count }) =>
    atSite(index, (value) => 'items' in value && value.items.splice(start, count)),
  );
}

function mapNumbers(change: (number: number) => number): Move {
  return (sites) => {
    for (const { value } of sites) if (value.kind === 'number') value.value = change(value.value) || 0;
  };
}

function simplerNumbers(number: number, least: number): number[] {
  const round = Number(number.toPrecision(1));
  const nearer = [number / 10, number / 2, number, number - Math.sign(number)].map(Math.trunc);
  const power = Math.sign(number) * 10 ** Math.floor(Math.log10(Math.abs(number) || 1));
  const all = [1, 2, 3, 0, Math.sign(number), least, power, round, -number, ...nearer];
  return [...new Set(all)].filter((other) => other !== number);
}

/** All at once, keeping order and ties, on which most bugs depend. */
function rescalings(numbers: number[]): Move[] {
  const ordered = [...new Set(numbers)].sort((a, b) => a - b);
  const [least = 0] = ordered;
  const negatives = ordered.filter((number) => number < 0).length;
  return [
    ...[1, least, -negatives].map((first) => mapNumbers((number) => first + ordered.indexOf(number))),
    ...[least - 1, least, 1].map((amount) => mapNumbers((number) => number - amount)),
    ...[10, 2].map((divisor) => mapNumbers((number) => Math.trunc(number / divisor))),
  ];
}

function numberMoves(sites: PlacedValue[], domains: Domains): Move[] {
  const places = sites.flatMap(({ path, value }, index) =>
    value.kind === 'number' ? { index, number: value.value, least: domains.get(path)?.range.safe.low ?? 0 } : [],
  );
  const numbers = places.map(({ number }) => number);
  const each = places.flatMap(({ index, number, least }) =>
    simplerNumbers(number, least).flatMap((other) => {
      const alone = atSite(index, (value) => Object.assign(value, { value: other || 0 }));
      const isTied = numbers.filter((one) => one === number).length > 1;
      return isTied ? [mapNumbers((one) => (one === number ? other : one)), alone] : [alone];
    }),
  );
  return numbers.length > 0 ? [...rescalings(numbers), ...each] : [];
}

function mapTexts(change: (text: Text, domain: Domain) => string[], domains: Domains): Move {
  return (sites) => {
    for (const { path, value } of sites) {
      const domain = domains.get(path);
      if (value.kind === 'text' && domain) value.items = change(value, domain);
    }
  };
}

/** Letters become a, b, c in the order in which they come, so that a word that means nothing reads as such. */
function respellings(sites: PlacedValue[], domains: Domains): Move[] {
  const free = sites.filter(({ path, value }) => value.kind === 'text' && !domains.get(path)?.vocabulary);
  const used = [...new Set(free.flatMap(({ value }) => (value as Text).items))];
  const allowed = new Set(free.flatMap(({ path }) => domains.get(path)?.alphabet ?? []));
  const respell = (to: Map<string, string | undefined>): Move =>
    mapTexts(({ items }, { vocabulary }) => items.map((item) => (vocabulary ? item : (to.get(item) ?? item))), domains);
  return ALPHABETS.flatMap((alphabet) => {
    const own = used.filter((character) => alphabet.includes(character));
    const plain = alphabet.filter((character) => allowed.has(character));
    const unused = plain.find((character) => !own.includes(character));
    const inOrder = new Map(own.map((character, index) => [character, plain[index]]));
    const singly = own.flatMap((character) => [plain[0], unused].map((other) => new Map([[character, other]])));
    return [inOrder, ...singly].map(respell);
  });
}

function rewordings(sites: PlacedValue[], domains: Domains): Move[] {
  return sites.flatMap(({ path, value }) => {
    const shortest = domains.get(path)?.vocabulary?.toSorted((a, b) => a.items.length - b.items.length) ?? [];
    const words = [...new Map(shortest.map((word) => [write(word), word])).values()].slice(0, WORDS_TRIED);
    return words.map((word) => mapTexts((text) => [...(write(text) === write(value) ? word : text).items], domains));
  });
}

/** Simpler versions of an input, in a group for each kind of change. Each is made only when it is asked for. */
export function simplifications(input: Value, domains: Domains): (() => Value)[][] {
  const sites = sitesOf(input);
  const applied = (move: Move) => (): Value => {
    const copy = copyOf(input);
    move(sitesOf(copy));
    return copy;
  };
  return [removals, numberMoves, respellings, rewordings].map((moves) => moves(sites, domains).map(applied));
}
