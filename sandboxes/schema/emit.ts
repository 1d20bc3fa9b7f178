import { groupBy } from '../collections.js';
import type { Splice } from '../sandbox.js';
import { applySplices } from '../splice.js';
import { encloses, type Place } from './places.js';
import { createPlanner, type Variant } from './plan.js';
import type { Builder, Built, Choices } from './units.js';

/** What differs between languages. A pair is the text before and after a variant, with no line break in it. */
export interface Dialect {
  /** An integer expression: the number of the variant chosen at a site, 0 for the original. */
  selector(site: number): string;
  /** Makes every condition the same type. */
  condition: readonly [string, string];
  /** Converts an initialiser to the type of the named variable, where the language can say that. */
  value(name: string): readonly [string, string];
  /** Whether one function may hold the same statement label twice: true for Java, false for C. */
  repeatsLabels: boolean;
}

/** The base with a run-time switch at each of `sites` places, numbered from 0. */
export interface Schema {
  text: string;
  sites: number;
}

interface Emitted extends Schema {
  choices: Choices;
  /** For each line, from 0: the variant on it, or the innermost switched place whose original text is on it. */
  owners: (Variant | Place | null)[];
}

/**
 * `errorLines` count from 1 in `Schema.text`. Give none if the errors have no place. A program may come with errors
 * that spoil only their own lines.
 */
export type Compiled<Program> =
  { program: Program; errorLines?: readonly number[] } | { errorLines: readonly number[] };

function bracketsFor(place: Place, dialect: Dialect): readonly [string, string] {
  if (place.kind === 'condition') return dialect.condition;
  return place.kind === 'value' ? dialect.value(place.name) : ['{', '}'];
}

/** Trees of `if` and `?:` rather than `switch`, which would capture a variant's `break`. */
function emit(source: string, fixed: readonly Splice[], variants: Iterable<Variant>, dialect: Dialect): Emitted {
  const byPlace = groupBy(variants, ({ place }) => place);
  const places = [...byPlace.keys()].sort((a, b) => a.order - b.order);
  const result: Emitted = { text: '', sites: places.length, choices: new Map(), owners: [] };
  let nextSite = 0;

  function write(text: string, owner: Variant | Place | null): void {
    result.text += text;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) result.owners.push(owner);
  }

  function writeSite(place: Place, site: number): void {
    const options = byPlace.get(place) ?? [];
    const [open, close] = bracketsFor(place, dialect);
    const selector = dialect.selector(site);
    const isStatement = place.kind === 'statement' || place.kind === 'gap';
    const branch = (below: number, left: () => void, right: () => void) => {
      result.text += isStatement ? `if (${selector} < ${below}) ` : `(${selector} < ${below} ? `;
      left();
      result.text += isStatement ? 'else ' : ': ';
      right();
      if (!isStatement) result.text += ')';
    };
    const tree = (low: number, high: number): void => {
      const middle = (low + high + 1) >> 1;
      const variant = options[low - 1];
      if (low < high) {
        branch(
          middle,
          () => tree(low, middle - 1),
          () => tree(middle, high),
        );
      } else if (variant) {
        result.choices.set(variant, [site, low]);
        // The break before the closer ends any `//` comment.
        write(`${open}${variant.text}\n${close}\n`, variant);
      }
    };
    const original = () => {
      result.text += open;
      writeOriginal(place);
      write(`\n${close}\n`, place);
    };
    if (isStatement) result.text += '{ ';
    branch(1, original, () => tree(1, options.length));
    write(isStatement ? '}\n' : '\n', place);
  }

  function writeOriginal(outer: Place | null): void {
    let position = outer?.start ?? 0;
    const copyTo = (end: number) => {
      const splices = outer ? [] : fixed.filter((splice) => position <= splice.start && splice.end <= end);
      write(applySplices(source, splices, position, end), outer);
    };
    for (let place = places[nextSite]; place && (!outer || encloses(outer, place)); place = places[nextSite]) {
      copyTo(place.start);
      write('\n', outer);
      writeSite(place, nextSite++);
      position = place.end;
    }
    copyTo(outer?.end ?? source.length);
  }

  writeOriginal(null);
  write('\n', null);
  return result;
}

function blame<Program>({ owners, choices }: Emitted, result: Compiled<Program>): Built<Program> {
  const blamed = (result.errorLines ?? []).map((line) => owners[line - 1] ?? null);
  const rejected = blamed.filter((owner) => owner !== null && 'place' in owner);
  if ('program' in result && rejected.length === blamed.length)
    return { unit: { program: result.program, choices }, rejected };
  return { rejected, fault: blamed.find((owner) => owner !== null && 'order' in owner) ?? null };
}

/** For a compiler that takes text and names lines. It gives null for a schema that was not reached by the deadline. */
export function textBuilder<Program>(
  dialect: Dialect,
  compile: (schemata: readonly Schema[], deadline: number) => Promise<(Compiled<Program> | null)[]>,
): Builder<Program> {
  return {
    planner: (base) => createPlanner(base, dialect.repeatsLabels),
    async build(source, recipes, deadline) {
      const schemata = recipes.map(({ fixed, variants }) => emit(source, fixed, variants, dialect));
      const results = await compile(schemata, deadline);
      return results.map((result, index) => result && blame(schemata[index] as Emitted, result));
    },
  };
}
