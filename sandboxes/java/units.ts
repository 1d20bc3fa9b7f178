/** Compiles candidates in one JVM, and keeps the programs so that no variant is compiled twice. */

import type { Base, Input, Settings, Splice } from '../sandbox.js';
import { createPlanner, type Plan, type Variant } from '../schema/plan.js';
import { applySplices } from '../splice.js';
import { invocationOf } from './calls.js';
import { type Layout, layOut } from './layout.js';
import type { Job, Region } from './protocol.js';
import { createFlowCheck } from './reachability.js';
import { MAX_SITES, writeSchema } from './schema.js';
import type { Loaded, Session } from './session.js';
import { siteOf } from './sites.js';

/** A compiled program: a schema, or one text as it stands. */
export interface Unit {
  handle: number;
  /** Of the text without variants, against which calls are compiled. */
  layout: Layout;
  calls: Set<string>;
  choices: Map<Variant, readonly [site: number, choice: number]>;
}

export interface Placed {
  unit: Unit;
  choices: number[];
}

/** What is known of one base. */
interface Family {
  layout: Layout;
  outline: Region[];
  /** Null where the base is too broken to outline, so that each candidate is compiled alone. */
  plan: ((candidate: readonly Splice[]) => Plan) | null;
  schemata: Unit[];
  /** By source. Null for one that does not compile. */
  texts: Map<string, Unit | null>;
  rejected: Set<Variant>;
  abrupt: Set<Variant>;
  flowsValidly(variants: readonly Variant[]): boolean;
}

interface Pending {
  index: number;
  variants: readonly Variant[];
}

export interface Order {
  base: Base;
  candidates: readonly (readonly Splice[])[];
  inputs: readonly Input[];
  settings: Settings;
  deadline: number;
}

/** One compilation of this much takes about a second, which is how far a deadline can be overrun. */
const CHARS_PER_SCHEMA = 300_000;
/** A search goes back and forth between a few bases at most. */
const MAX_FAMILIES = 4;
/** Programs of one base, beyond which they are all dropped. Each holds memory in the JVM. */
const MAX_UNITS = 400;

function callsOf(layout: Layout, inputs: readonly Input[]): Map<string, string> {
  return new Map(inputs.map((input) => invocationOf(layout, input).call).map(({ name, source }) => [name, source]));
}

function choicesIn(unit: Unit, variants: readonly Variant[]): number[] | null {
  const choices: number[] = [];
  for (const variant of variants) {
    const choice = unit.choices.get(variant);
    if (!choice) return null;
    choices.push(choice[0], choice[1]);
  }
  return choices;
}

/** How many of the candidates, from the first, fit in one schema. */
function countFitting(pending: readonly Pending[]): number {
  const held = new Set<Variant>();
  let chars = 0;
  const over = pending.findIndex(({ variants }) => {
    if (chars > CHARS_PER_SCHEMA) return true;
    for (const variant of variants) {
      if (!held.has(variant)) chars += variant.text.length;
      held.add(variant);
    }
    return false;
  });
  return over < 0 ? pending.length : over;
}

/** Returns a function that gives each candidate its program, or null if it has none by the deadline. */
export function createPlacer(session: Session): (order: Order) => Promise<(Placed | null)[]> {
  /** Least recently used first. */
  const families = new Map<string, Family>();

  async function compile(layout: Layout, job: Omit<Job, 'flags'>, order: Order): Promise<[Unit, Loaded]> {
    const calls = callsOf(layout, order.inputs);
    const sources = [...job.sources, ...calls.values()];
    const loaded = await session.compile({ ...job, sources, flags: order.settings.flags });
    session.tainted ||= !loaded.confined;
    return [{ handle: loaded.handle, layout, calls: new Set(calls.keys()), choices: new Map() }, loaded];
  }

  async function compileText(source: string, order: Order) {
    const layout = layOut(source, order.settings.prelude);
    const [unit, { runnable, errors, outline }] = await compile(
      layout,
      { mode: 'METERED', sources: [layout.text] },
      order,
    );
    const isValid = runnable && errors.length === 0;
    if (!isValid) session.release(unit.handle);
    return { layout, runnable, outline, unit: isValid ? unit : null };
  }

  async function createFamily(order: Order): Promise<Family> {
    const { source, slots } = order.base;
    const { layout, runnable, unit, outline: regions } = await compileText(source, order);
    const shift = layout.inserted.length;
    const outline = regions.map((region) => ({ ...region, start: region.start - shift, end: region.end - shift }));
    const movable = slots.filter((slot) => siteOf(outline, slot)).slice(0, MAX_SITES);
    const abrupt = new Set<Variant>();
    return {
      layout,
      outline,
      plan: runnable ? createPlanner({ source, slots: movable }, true) : null,
      schemata: [],
      texts: new Map([[source, unit]]),
      rejected: new Set(),
      abrupt,
      flowsValidly: createFlowCheck(outline, abrupt),
    };
  }

  function forget(key: string): void {
    const family = families.get(key);
    for (const unit of family ? [...family.schemata, ...family.texts.values()] : []) {
      if (unit) session.release(unit.handle);
    }
    families.delete(key);
  }

  async function familyOf(order: Order): Promise<Family> {
    const key = JSON.stringify([order.base, order.settings.prelude, order.settings.flags]);
    const known = families.get(key);
    if (known && known.schemata.length + known.texts.size > MAX_UNITS) forget(key);
    const family = families.get(key) ?? (await createFamily(order));
    families.delete(key);
    families.set(key, family);
    for (const old of [...families.keys()].slice(0, -MAX_FAMILIES)) forget(old);
    return family;
  }

  /** Whether it compiled, or at least showed which of its variants do not. */
  async function compileSchema(family: Family, batch: readonly Pending[], order: Order): Promise<boolean> {
    const schema = writeSchema(family.layout, family.outline, new Set(batch.flatMap(({ variants }) => variants)));
    const job = { mode: 'SCHEMA', sources: [schema.text], variants: schema.spans } as const;
    const [unit, loaded] = await compile(family.layout, job, order);
    if (!loaded.runnable) return false;
    const [rejected, abrupt] = [new Set(loaded.rejected), new Set(loaded.abrupt)];
    schema.variants.forEach(({ variant, site, choice }, index) => {
      if (rejected.has(index)) family.rejected.add(variant);
      else unit.choices.set(variant, [site, choice]);
      if (abrupt.has(index)) family.abrupt.add(variant);
    });
    family.schemata.push(unit);
    return true;
  }

  /** Compiles the calls that a program has not met. False if they do not fit it. */
  async function addCalls(unit: Unit, wanted: Map<string, string>, { settings }: Order): Promise<boolean> {
    const missing = [...wanted].filter(([name]) => !unit.calls.has(name));
    if (missing.length === 0) return true;
    const sources = [unit.layout.text, ...missing.map(([, source]) => source)];
    const { runnable } = await session.compile({ mode: 'METERED', flags: settings.flags, sources }, unit.handle);
    if (runnable) for (const [name] of missing) unit.calls.add(name);
    return runnable;
  }

  async function withCalls(placed: (Placed | null)[], order: Order): Promise<(Placed | null)[]> {
    const wanted = new Map<Layout, Map<string, string>>();
    const ready = new Set<Unit>();
    for (const unit of new Set(placed.map((entry) => entry?.unit))) {
      if (!unit) continue;
      const calls = wanted.get(unit.layout) ?? callsOf(unit.layout, order.inputs);
      wanted.set(unit.layout, calls);
      if (performance.now() < order.deadline && (await addCalls(unit, calls, order))) ready.add(unit);
    }
    return placed.map((entry) => (entry && ready.has(entry.unit) ? entry : null));
  }

  return async (order) => {
    const { base, candidates, deadline } = order;
    const family = await familyOf(order);
    const placed: (Placed | null)[] = candidates.map(() => null);
    const alone: number[] = [];
    // Compiling stops early enough to leave time for running what it made.
    const compileBy = deadline - (deadline - performance.now()) / 4;
    const hasTime = () => deadline === Number.POSITIVE_INFINITY || performance.now() < compileBy;

    /** Whether the candidate is compiled already, or known to fail. */
    function settle({ index, variants }: Pending): boolean {
      if (variants.some((variant) => family.rejected.has(variant))) return true;
      for (const unit of family.schemata) {
        const choices = choicesIn(unit, variants);
        if (!choices) continue;
        if (family.flowsValidly(variants)) placed[index] = { unit, choices };
        return true;
      }
      return false;
    }

    async function placeTogether(all: readonly Pending[]): Promise<void> {
      let pending = all.filter((entry) => !settle(entry));
      while (pending.length > 0 && hasTime()) {
        const batch = pending.splice(0, countFitting(pending));
        if (await compileSchema(family, batch, order)) batch.forEach(settle);
        else if (batch.length === 1) alone.push(...batch.map(({ index }) => index));
        else for (const half of [batch.splice(0, batch.length >> 1), batch]) await placeTogether(half);
        pending = pending.filter((entry) => !settle(entry));
      }
    }

    async function placeAlone(index: number): Promise<void> {
      const source = applySplices(base.source, candidates[index] ?? []);
      if (!family.texts.has(source) && hasTime()) family.texts.set(source, (await compileText(source, order)).unit);
      const unit = family.texts.get(source);
      if (unit) placed[index] = { unit, choices: [] };
    }

    const switched: Pending[] = [];
    candidates.forEach((candidate, index) => {
      const plan = family.plan?.(candidate);
      if (plan && plan.variants.length > 0 && plan.fixed.length === 0)
        switched.push({ index, variants: plan.variants });
      else alone.push(index);
    });
    await placeTogether(switched);
    for (const index of alone) await placeAlone(index);
    return withCalls(placed, order);
  };
}
