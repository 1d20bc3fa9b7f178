/** Keeps compiled candidates from one screening to the next. Calls are compiled in, so it also decides which are. */
import type { Base, Input, Settings, Splice } from '../sandbox.js';
import { createSchemata, type Placed, type Schemata, textBuilder } from '../schema.js';
import type { Work } from '../work.js';
import { keyOf, type Script, scriptsOf } from './calls.js';
import type { Workshop } from './compiler.js';
import { instrument, type Program, type Recipe } from './instrument.js';
import { hasSeed } from './program.js';

/** About 10,000 variants, and fewer than the harness has selectors for. */
const MAX_UNIT_CHARS = 600_000;
/** Most are small and share an executable. */
const MAX_UNITS = 1024;
/** For a few files of one submission, or a few sets of inputs. */
const KEPT_RECIPES = 4;
/** Up to this many calls cost little, and stay in when new ones come. */
const FEW_SCRIPTS = 32;

/** What has been compiled by one recipe. */
interface Entry {
  key: string;
  recipe: Recipe;
  work: Work;
  schemata: Schemata<Program>;
  /** The calls of the screening in hand. */
  wanted: readonly Script[];
}

const distinct = (scripts: readonly Script[]) => [...new Map(scripts.map((each) => [keyOf(each), each])).values()];

function includesAll(scripts: readonly Script[], wanted: readonly Script[]): boolean {
  const keys = new Set(scripts.map(keyOf));
  return wanted.every((script) => keys.has(keyOf(script)));
}

/** Each text of a bundle has its own copy of the calls, so several texts get only those that are `wanted`. */
function compileAll(
  workshop: Workshop,
  texts: string[],
  { recipe, wanted, work }: Omit<Entry, 'key' | 'schemata'>,
  deadline: number,
) {
  // A byte order mark is an error anywhere but at the start of a file.
  const unmarked = texts.map((text) => text.replaceAll('\uFEFF', ' '));
  const isFew = recipe.scripts.length <= 2 * wanted.length || wanted.length === 0;
  return instrument(workshop, unmarked, texts.length === 1 || isFew ? recipe : { ...recipe, scripts: wanted }, {
    work,
    deadline,
  });
}

function entryFor(workshop: Workshop, work: Work, key: string, recipe: Recipe): Entry {
  const builder = textBuilder(workshop.compiler.dialect, (all, deadline) =>
    compileAll(
      workshop,
      all.map(({ text }) => text),
      entry,
      deadline,
    ),
  );
  const startChars = work.prices.build / work.prices.character;
  const schemata = createSchemata<Program>({
    ...builder,
    work,
    startChars,
    maxUnitChars: MAX_UNIT_CHARS,
    maxUnits: MAX_UNITS,
  });
  const entry: Entry = { key, recipe, work, schemata, wanted: [] };
  return entry;
}

/** Compiles again the programs that lack a wanted call, and leaves out any that then fails. */
async function withWantedCalls(workshop: Workshop, ready: Placed<Program>[], entry: Entry, deadline: number) {
  const programs = new Set(ready.map(({ program }) => program));
  const lists = new Set([...programs].map(({ scripts }) => scripts));
  const short = [...lists].filter((scripts) => !includesAll(scripts, entry.wanted));
  const stale = [...programs].filter(({ scripts }) => short.includes(scripts));
  if (stale.length === 0) return ready;
  const wanted = distinct([...short.flat(), ...entry.wanted]);
  const results = await compileAll(
    workshop,
    stale.map(({ text }) => text),
    { ...entry, wanted },
    deadline,
  );
  for (const [at, program] of stale.entries()) {
    const result = results[at];
    if (result && 'program' in result) Object.assign(program, result.program);
    else programs.delete(program);
  }
  return ready.filter(({ program }) => programs.has(program));
}

export function createSchemaCache(work: Work) {
  /** The most recently used first. */
  let entries: Entry[] = [];

  function find(workshop: Workshop, inputs: readonly Input[], { flags, prelude, files, name, entry }: Settings): Entry {
    const wanted = distinct(scriptsOf(inputs));
    const isSeeded = hasSeed(inputs);
    const key = JSON.stringify([flags, prelude, files, name, entry, wanted.length > 0]);
    const alike = entries.filter((each) => each.key === key);
    const known = alike.find(({ recipe }) => (recipe.isSeeded || !isSeeded) && includesAll(recipe.scripts, wanted));
    const few = alike.find(({ recipe }) => recipe.scripts.length <= FEW_SCRIPTS)?.recipe.scripts ?? [];
    const found =
      known ?? entryFor(workshop, work, key, { flags, prelude, isSeeded, scripts: distinct([...few, ...wanted]) });
    entries = [found, ...entries.filter((each) => each !== found)].slice(0, KEPT_RECIPES);
    found.wanted = wanted;
    return found;
  }

  /** Every program that it gives can make the calls among the inputs. */
  return (workshop: Workshop, inputs: readonly Input[], settings: Settings) => {
    const entry = find(workshop, inputs, settings);
    return {
      async *stages(base: Base, candidates: readonly (readonly Splice[])[], deadline: number) {
        for await (const ready of entry.schemata.stages(base, candidates, deadline)) {
          yield await withWantedCalls(workshop, ready, entry, deadline);
        }
      },
      async compile(text: string): Promise<Program | null> {
        const [result] = await compileAll(workshop, [text], entry, Number.POSITIVE_INFINITY);
        return result && 'program' in result ? result.program : null;
      },
    };
  };
}
