import { type Domain, type Domains, type Interval, isWithin } from './domain.js';
import {
  type Group,
  numbersAmong,
  sequencesAmong,
  type Text,
  textsAmong,
  type Value,
  valuesAt,
  write,
} from './value.js';

/** Something that all of a problem's own inputs have in common, and which is therefore probably a precondition. */
export interface Trait {
  name: string;
  /** It could be chance, so correct programs that all cope without it may overrule it. */
  doubtful: boolean;
  holds(input: Value): boolean;
  /** Changes the input so that the trait holds, where a random change would seldom keep it. */
  restore?(input: Value): void;
}

/** Ends the name of a trait that rules out ties. */
export const DISTINCT = 'distinct';

/** Ends the name of a trait that keeps numbers and lengths within those of the tests. */
export const USUAL_SIZE = 'usual size';

function boundsTraits(path: string, { range, length, vocabulary }: Domain): Trait[] {
  const fits = (input: Value, numbers: Interval, lengths: Interval): boolean => {
    const values = valuesAt(input, path);
    const sequences = vocabulary ? [] : sequencesAmong(values);
    return (
      numbersAmong(values).every((number) => isWithin(number, numbers)) &&
      sequences.every(({ items }) => isWithin(items.length, lengths))
    );
  };
  return [
    { name: `${path} bounded`, doubtful: false, holds: (input) => fits(input, range.wide, length.wide) },
    { name: `${path} ${USUAL_SIZE}`, doubtful: true, holds: (input) => fits(input, range.safe, length.safe) },
  ];
}

/** Which kinds of character stand side by side: no space at the end, say, or no leading zero. */
function pairsOf({ items }: Text): string[] {
  const kinds = items.map((character) => (/^[\p{L}\d]$/u.test(character) ? 'a' : character));
  const leadingZero = /^0\d+$/.test(items.join('')) ? ['leading zero'] : [];
  return [...leadingZero, ...[...kinds, 'end'].map((kind, index) => `${kinds[index - 1] ?? 'start'} ${kind}`)];
}

/** Blanks can hide that two marks stand side by side, or that a number begins with a zero. */
function strictPairsOf(text: Text): string[] {
  const leadingZero = /(?<![\d.])0\d/.test(text.items.join('')) ? ['leading zero'] : [];
  return [...leadingZero, ...pairsOf({ ...text, items: text.items.filter((item) => item.trim() !== '') })];
}

function textTraits(path: string, { seen, vocabulary, shapes }: Domain, strict: boolean): Trait[] {
  if (vocabulary || textsAmong(seen).length === 0) return [];
  return (strict ? [pairsOf, strictPairsOf] : [pairsOf]).map((pairsIn) => {
    const pairs = new Set(textsAmong(seen).flatMap(pairsIn));
    const isUsual = (text: Text): boolean =>
      pairsIn(text).every((pair) => pairs.has(pair)) && (shapes?.fits(text) ?? true);
    return {
      name: `${path} spelling`,
      doubtful: false,
      holds: (input) => textsAmong(valuesAt(input, path)).every(isUsual),
    };
  });
}

/** Traits of the lists at `path`, looking at one `column` of their items, or at whole items if it is empty. */
function listTraits(path: string, column: string, { seen }: Domain): Trait[] {
  const listsIn = (input: Value): Group[] =>
    valuesAt(input, path).filter((value): value is Group => value.kind === 'list');
  const cellsOf = (list: Group): Value[] => valuesAt(list, `/*${column}`);
  const keyOf = (item: Value): number => numbersAmong(valuesAt(item, column))[0] ?? 0;
  const name = `${path}/*${column}`;

  const sorted = (direction: number): Trait => ({
    name: `${name} ${direction > 0 ? 'ascending' : 'descending'}`,
    doubtful: true,
    holds: (input) =>
      listsIn(input).every(({ items }) =>
        items.every((item, index) => direction * (keyOf(item) - keyOf(items[index - 1] ?? item)) >= 0),
      ),
    restore(input) {
      for (const { items } of listsIn(input)) items.sort((a, b) => direction * (keyOf(a) - keyOf(b)));
    },
  });
  const distinct: Trait = {
    name: `${name} ${DISTINCT}`,
    doubtful: true,
    holds: (input) => listsIn(input).every((list) => new Set(cellsOf(list).map(write)).size === cellsOf(list).length),
  };
  return [distinct, ...(numbersAmong(seen).length > 0 ? [sorted(1), sorted(-1)] : [])];
}

/** A last item that ends every list and occurs nowhere else, as in "read numbers until 0". */
function sentinelTraits(path: string, { seen }: Domain): Trait[] {
  const lists = seen.filter((value): value is Group => value.kind === 'list');
  const last = lists[0]?.items.at(-1);
  if (!last || lists.length < 2) return [];
  // A number in the midst of the others is last by chance.
  const gaps = numbersAmong(lists.flatMap(({ items }) => items)).map(
    (number) => number - (numbersAmong([last])[0] ?? 0),
  );
  if (write(last) !== '0' && gaps.some((gap) => gap < 0) && gaps.some((gap) => gap > 0)) return [];
  const endsThere = (list: Value): boolean =>
    list.kind !== 'list' ||
    (list.items.length > 0 && list.items.map(write).indexOf(write(last)) === list.items.length - 1);
  return [{ name: `${path} sentinel`, doubtful: true, holds: (input) => valuesAt(input, path).every(endsThere) }];
}

/** Every trait of a single place that is worth checking against the tests. */
export function possibleTraits(domains: Domains, strict = false): Trait[] {
  return [...domains].flatMap(([path, domain]) => {
    const inList = /^(.*)\/\*((?:\/\d+)*)$/.exec(path);
    return [
      ...boundsTraits(path, domain),
      ...textTraits(path, domain, strict),
      ...sentinelTraits(path, domain),
      ...(inList ? listTraits(inList[1] ?? '', inList[2] ?? '', domain) : []),
    ];
  });
}
