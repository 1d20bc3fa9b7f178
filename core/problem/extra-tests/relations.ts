import { groupBy } from '../../../sandboxes/collections.js';
import { DISTINCT, type Trait } from './traits.js';
import { formOf, numbersAmong, sequencesAmong, type Value, valuesAt, valuesByPath, write } from './value.js';

/** Relations are tried between every two places, so only the first few of a very wide record take part. */
const MAX_PLACES = 16;

const numbersAt = (input: Value, path: string): number[] => numbersAmong(valuesAt(input, path));
const lengthsAt = (input: Value, path: string): number[] =>
  sequencesAmong(valuesAt(input, path)).map(({ items }) => items.length);

/** Two arguments of a function that is called several times go together call by call. */
function allPairs(as: number[], bs: number[], test: (a: number, b: number) => boolean): boolean {
  if (as.length === bs.length) return as.every((a, at) => test(a, bs[at] as number));
  return as.every((a) => bs.every((b) => test(a, b)));
}

function counts(number: string, sequence: string): Trait {
  return {
    name: `${number} counts ${sequence}`,
    doubtful: false,
    holds: (input) => allPairs(numbersAt(input, number), lengthsAt(input, sequence), (a, b) => a === b),
    restore(input) {
      const lengths = lengthsAt(input, sequence);
      for (const [at, value] of valuesAt(input, number).entries())
        if (value.kind === 'number') value.value = lengths[at] ?? lengths[0] ?? value.value;
    },
  };
}

function indexes(number: string, sequence: string, slack: number): Trait {
  return {
    name: `${number} ${slack ? 'below' : 'at most'} the length of ${sequence}`,
    doubtful: true,
    holds: (input) => allPairs(numbersAt(input, number), lengthsAt(input, sequence), (a, b) => a + slack <= b),
  };
}

function equallyLong(first: string, second: string): Trait {
  return {
    name: `${first} as long as ${second}`,
    doubtful: false,
    holds: (input) => new Set([...lengthsAt(input, first), ...lengthsAt(input, second)]).size <= 1,
    restore(input) {
      const sequences = sequencesAmong([...valuesAt(input, first), ...valuesAt(input, second)]);
      const shortest = Math.min(...sequences.map(({ items }) => items.length));
      for (const { items } of sequences) items.length = shortest;
    },
  };
}

function ordered(first: string, second: string): Trait {
  return {
    name: `${first} at most ${second}`,
    doubtful: true,
    holds: (input) => allPairs(numbersAt(input, first), numbersAt(input, second), (a, b) => a <= b),
  };
}

function below(first: string, second: string): Trait {
  return {
    name: `${first} below ${second}`,
    doubtful: true,
    holds: (input) => allPairs(numbersAt(input, first), numbersAt(input, second), (a, b) => a < b),
  };
}

function drawnFrom(member: string, collection: string): Trait {
  return {
    name: `${member} among ${collection}`,
    doubtful: true,
    holds(input) {
      const among = valuesAt(input, collection).map(write);
      return among.length === 0 || valuesAt(input, member).every((value) => among.includes(write(value)));
    },
  };
}

/** A function that is called several times is given something else each time. */
function neverRepeated(path: string): Trait {
  return {
    name: `${path} ${DISTINCT}`,
    doubtful: true,
    holds: (input) => new Set(valuesAt(input, path).map(write)).size === valuesAt(input, path).length,
  };
}

function relationsWithin(samples: Value[], strict: boolean): Trait[] {
  const places = [...valuesByPath(samples)].slice(0, MAX_PLACES);
  const pathsOf = (test: (value: Value) => boolean): string[] =>
    places.filter(([, values]) => values.some(test)).map(([path]) => path);
  const isSingle = (path: string): boolean => !path.includes('*');
  const numbers = pathsOf(({ kind }) => kind === 'number');
  const sequences = pathsOf(({ kind }) => kind === 'text' || kind === 'list');
  const leaves = pathsOf(({ kind }) => kind === 'number' || kind === 'text');
  const varies = (path: string): boolean => new Set(samples.flatMap((sample) => lengthsAt(sample, path))).size > 1;
  const varying = sequences.filter(varies);
  const pairs = (as: string[], bs: string[], make: (a: string, b: string) => Trait): Trait[] =>
    as.flatMap((a) => bs.map((b) => make(a, b)));
  const [singles, collections] = [leaves.filter(isSingle), leaves.filter((path) => !isSingle(path))];
  return [
    ...pairs(varying, varying, equallyLong),
    ...pairs(numbers.filter(isSingle), sequences, counts),
    ...pairs(numbers, sequences.filter(isSingle), (a, b) => indexes(a, b, 0)),
    ...pairs(numbers, sequences.filter(isSingle), (a, b) => indexes(a, b, 1)),
    ...pairs(numbers.filter(isSingle), numbers.filter(isSingle), ordered),
    ...(strict ? pairs(numbers.filter(isSingle), numbers.filter(isSingle), below) : []),
    ...pairs(singles, collections, drawnFrom),
    ...(formOf(samples[0]) ? [...pairs(singles, singles, drawnFrom), ...singles.map(neverRepeated)] : []),
  ];
}

/**
 * Every relation between two places that is worth checking: in a whole input, and in each record of a list. With
 * `strict`, also that one number is always below another.
 */
export function possibleRelations(samples: Value[], strict = false): Trait[] {
  const scopes = [...valuesByPath(samples)].filter(([path, [first]]) => path.endsWith('*') && first?.kind === 'record');
  const nested = scopes.flatMap(([scope, records]) =>
    relationsWithin(records, strict).map(
      (trait): Trait => ({
        name: `in ${scope}, ${trait.name}`,
        doubtful: trait.doubtful,
        holds: (input) => valuesAt(input, scope).every(trait.holds),
        restore(input) {
          for (const record of valuesAt(input, scope)) trait.restore?.(record);
        },
      }),
    ),
  );
  // Only the places that one input has can be related.
  const alike = [...groupBy(samples, (sample) => [...new Set(formOf(sample)?.roles)].join()).values()];
  const whole = new Map(alike.flatMap((group) => relationsWithin(group, strict)).map((trait) => [trait.name, trait]));
  return [...nested, ...whole.values()];
}
