/** Compiles candidates in one JVM, and keeps the programs so that no variant is compiled twice. */

import { LRUCache } from 'lru-cache';
import type { Base, Settings, Splice } from '../sandbox.js';
import { createPlanner, type Variant } from '../schema/plan.js';
import { type Built, createSchemata, type Recipe, type Schemata } from '../schema/units.js';
import { applySplices } from '../splice.js';
import type { Work } from '../work.js';
import { type Layout, layOut } from './layout.js';
import type { Job } from './protocol.js';
import { createFlowCheck } from './reachability.js';
import { MAX_SITES, writeSchema } from './schema.js';
import type { Loaded, Session } from './session.js';
import { siteOf } from './sites.js';

/** A compiled program: a schema, or one text as it stands. */
export interface Unit {
  handle: number;
  /** Of the text without variants, against which calls are compiled. */
  layout: Layout;
  /** For each call that has been added to it, whether that compiles. */
  calls: Map<string, boolean>;
}

export interface Placed {
  unit: Unit;
  choices: number[];
}

/** What is known of one base. */
interface Family {
  base: Base;
  /** The base's own program, or null if it does not compile. */
  own: Unit | null;
  schemata: Schemata<Unit>;
  flowsValidly(variants: readonly Variant[]): boolean;
}

export interface Order {
  base: Base;
  candidates: readonly (readonly Splice[])[];
  settings: Settings;
  deadline: number;
}

/** One compilation of this much takes about a second, which is how far a deadline can be overrun. */
const CHARS_PER_SCHEMA = 300_000;
/** A search goes back and forth between a few bases at most. */
const MAX_FAMILIES = 4;
/** Programs of one base, beyond which the least recently used are dropped. Each holds memory in the JVM. */
const MAX_UNITS = 400;

/** Returns a function that gives each candidate its program, or null if it has none by the deadline. */
export function createPlacer(session: Session, work: Work): (order: Order) => Promise<(Placed | null)[]> {
  const families = new LRUCache<string, Family>({
    max: MAX_FAMILIES,
    dispose({ schemata, own }) {
      schemata.clear();
      if (own) session.release(own.handle);
    },
  });

  async function compile(layout: Layout, job: Omit<Job, 'flags'>, order: Order): Promise<[Unit, Loaded]> {
    work.spendOnBuild(job.source.length);
    const loaded = await session.compile({ ...job, flags: order.settings.flags });
    session.tainted ||= !loaded.confined;
    return [{ handle: loaded.handle, layout, calls: new Map() }, loaded];
  }

  async function compileText(source: string, order: Order) {
    const layout = layOut(source, order.settings);
    const [unit, { runnable, errors, outline }] = await compile(
      layout,
      { mode: 'METERED', source: layout.text },
      order,
    );
    const isValid = runnable && errors.length === 0;
    if (!isValid) session.release(unit.handle);
    return { layout, runnable, outline, unit: isValid ? unit : null };
  }

  async function createFamily(order: Order): Promise<Family> {
    const { source, slots } = order.base;
    const { layout, runnable, unit: own, outline: regions } = await compileText(source, order);
    const shift = layout.inserted.length;
    const outline = regions.map((region) => ({ ...region, start: region.start - shift, end: region.end - shift }));
    const movable = slots.filter((slot) => siteOf(outline, slot)).slice(0, MAX_SITES);
    // A base that is too broken to outline has no plan.
    const plan = runnable ? createPlanner({ source, slots: movable }, true) : null;
    const abrupt = new Set<Variant>();

    async function buildSchema(variants: Recipe['variants']): Promise<Built<Unit>> {
      const schema = writeSchema(layout, outline, variants);
      const job = { mode: 'SCHEMA', source: schema.text, variants: schema.spans } as const;
      const [program, loaded] = await compile(layout, job, order);
      if (!loaded.runnable) return { rejected: [] };
      const at = (indexes: Iterable<number>) => [...indexes].flatMap((index) => schema.variants[index]?.variant ?? []);
      for (const variant of at(loaded.abrupt)) abrupt.add(variant);
      const choices = new Map(schema.variants.map(({ variant, site, choice }) => [variant, [site, choice] as const]));
      // One that the schema could not hold would otherwise be asked for again and again.
      const unheld = [...variants].filter((variant) => !choices.has(variant));
      return { unit: { program, choices }, rejected: [...at(loaded.rejected), ...unheld] };
    }

    async function build({ fixed, variants }: Recipe): Promise<Built<Unit>> {
      if (variants.size > 0) return buildSchema(variants);
      const text = applySplices(source, fixed);
      const program = text === source ? own : (await compileText(text, order)).unit;
      return program ? { unit: { program, choices: new Map() }, rejected: [] } : { rejected: [] };
    }

    const schemata = createSchemata<Unit>({
      work,
      planner: () => (candidate) => {
        const planned = plan?.(candidate);
        if (planned && planned.variants.length > 0 && planned.fixed.length === 0) return planned;
        // A schema has no fixed splices, so any other candidate is compiled alone, and known by its whole text.
        return { fixed: [{ start: 0, end: source.length, text: applySplices(source, candidate) }], variants: [] };
      },
      async build(_source, recipes, deadline) {
        const results: (Built<Unit> | null)[] = [];
        for (const recipe of recipes) results.push(work.spent < deadline ? await build(recipe) : null);
        return results;
      },
      release: (unit) => unit !== own && session.release(unit.handle),
      maxUnitChars: CHARS_PER_SCHEMA,
      dispatchChars: 0,
      maxUnits: MAX_UNITS,
    });
    return { base: order.base, own, schemata, flowsValidly: createFlowCheck(outline, abrupt) };
  }

  return async (order) => {
    const key = JSON.stringify([order.base, order.settings.prelude, order.settings.flags, session.files]);
    const family = families.get(key) ?? (await createFamily(order));
    families.set(key, family);
    // Compiling stops early enough to leave time for running what it made.
    const compileBy = (work.spent + 3 * order.deadline) / 4;
    return (await family.schemata.place(family.base, order.candidates, compileBy)).map((entry) => {
      const isValid = entry && (entry.variants.length === 0 || family.flowsValidly(entry.variants));
      return isValid ? { unit: entry.program, choices: entry.selection } : null;
    });
  };
}
