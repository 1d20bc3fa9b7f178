/** Compiles candidates in batches, halves a batch that fails, and keeps the programs for later candidates. */

import { append } from '../collections.js';
import type { Base, Splice } from '../sandbox.js';
import type { Work } from '../work.js';
import { createPinner, type Planned } from './pinning.js';
import { encloses, type Place } from './places.js';
import type { Plan, Variant } from './plan.js';

/** The site of each variant, and the selector value that chooses it. */
export type Choices = Map<Variant, readonly [site: number, choice: number]>;

/** One program to compile: the base with the `fixed` splices made, and a switch for the variants. */
export interface Recipe {
  fixed: readonly Splice[];
  variants: ReadonlySet<Variant>;
}

export interface Built<Program> {
  /** Absent unless it is fit to run with every variant that is not rejected. */
  unit?: { program: Program; choices: Choices };
  /** The variants that are to blame for errors. */
  rejected: readonly Variant[];
  /** Where the base itself may be at fault: the switched place that holds the first error, or null if none does. */
  fault?: Place | null;
}

export interface Builder<Program> {
  planner(base: Base): (candidate: readonly Splice[]) => Plan;
  /** One result for each recipe, in order, or null for one that was not reached by the deadline. */
  build(source: string, recipes: readonly Recipe[], deadline: number): Promise<(Built<Program> | null)[]>;
}

export interface SchemataOptions<Program> extends Builder<Program> {
  /** What deadlines are readings of. The builder charges it. */
  work: Pick<Work, 'spent'>;
  /** Called for a program that will not be used again. */
  release?(program: Program): void;
  /** Characters of variants in one schema, beyond which another is started. */
  maxUnitChars: number;
  /** What a variant is counted for besides its text. */
  dispatchChars?: number;
  /** The characters that take as long to compile as starting the compiler does. Without it, no edit is pinned. */
  startChars?: number;
  /** Programs kept from one call to the next. The least recently used go first. */
  maxUnits: number;
}

/** A candidate, ready to run. */
export interface Placed<Program> {
  /** Its position among the candidates. */
  index: number;
  program: Program;
  variants: readonly Variant[];
  /** Pairs, flattened: a site, then its selector's value. Every other selector is 0. */
  selection: number[];
}

export interface Schemata<Program> {
  /** Compiles what is new. Null for a candidate that does not compile, or was not reached by the deadline. */
  place(base: Base, candidates: readonly (readonly Splice[])[], deadline: number): Promise<(Placed<Program> | null)[]>;
  /**
   * The same in instalments, leaving out the nulls, so that a caller can run what is ready before more is compiled:
   * first what is compiled already, then what needs only switches, then the rest.
   */
  stages(base: Base, candidates: readonly (readonly Splice[])[], deadline: number): AsyncIterable<Placed<Program>[]>;
  /** Releases every program. */
  clear(): void;
}

interface Unit<Program> {
  program: Program;
  choices: Choices;
  group: Group<Program>;
}

/** The candidates of a base that have the same fixed splices. */
interface Group<Program> {
  fixed: readonly Splice[];
  units: Unit<Program>[];
  rejected: Set<Variant>;
  /** Set once the text with no variants is known not to compile. */
  broken: boolean;
}

interface Family<Program> {
  plan(candidate: readonly Splice[]): Plan;
  pin(candidates: Planned[]): void;
  groups: Map<string, Group<Program>>;
}

interface Entry {
  index: number;
  splices: readonly Splice[];
  variants: readonly Variant[];
}

/** Candidates to be compiled as one schema. */
interface Batch<Program> {
  group: Group<Program>;
  entries: Entry[];
}

/** What the dispatch around a variant adds to its length. */
const DISPATCH_CHARS = 30;
/** Schemata with fixed splices that are compiled in one instalment. */
const SCHEMATA_PER_STAGE = 64;

function groupFor<Program>(family: Family<Program>, fixed: readonly Splice[]): Group<Program> {
  const key = fixed.length === 0 ? '' : JSON.stringify(fixed.map(({ start, end, text }) => [start, end, text]));
  let group = family.groups.get(key);
  if (!group) {
    group = { fixed, units: [], rejected: new Set(), broken: false };
    family.groups.set(key, group);
  }
  return group;
}

function selectionIn(choices: Choices, variants: readonly Variant[]): number[] | null {
  const selection: number[] = [];
  for (const variant of variants) {
    const choice = choices.get(variant);
    if (!choice) return null;
    selection.push(choice[0], choice[1]);
  }
  return selection;
}

function isRejected<Program>(group: Group<Program>, { variants }: Entry): boolean {
  return variants.length === 0 ? group.broken : variants.some((variant) => group.rejected.has(variant));
}

function splitBySize<Program>({ group, entries }: Batch<Program>, options: SchemataOptions<Program>): Batch<Program>[] {
  const batches: Batch<Program>[] = [];
  const held = new Set<Variant>();
  let chars = Number.POSITIVE_INFINITY;
  for (const entry of entries) {
    if (chars > options.maxUnitChars) {
      batches.push({ group, entries: [] });
      held.clear();
      chars = 0;
    }
    batches.at(-1)?.entries.push(entry);
    for (const variant of entry.variants) {
      if (!held.has(variant)) chars += variant.text.length + (options.dispatchChars ?? DISPATCH_CHARS);
      held.add(variant);
    }
  }
  return batches;
}

export function createSchemata<Program>(options: SchemataOptions<Program>): Schemata<Program> {
  const families = new WeakMap<Base, Family<Program>>();
  /** Least recently used first. */
  const kept = new Set<Unit<Program>>();

  function familyOf(base: Base): Family<Program> {
    const known = families.get(base);
    if (known) return known;
    const plan = options.planner(base);
    const pin = createPinner(base, plan, options.startChars ?? Number.POSITIVE_INFINITY);
    const family = { plan, pin, groups: new Map() };
    families.set(base, family);
    return family;
  }

  function evict(most: number): void {
    for (const unit of kept) {
      if (kept.size <= most) return;
      kept.delete(unit);
      unit.group.units = unit.group.units.filter((other) => other !== unit);
      options.release?.(unit.program);
    }
  }

  async function* stages(base: Base, candidates: readonly (readonly Splice[])[], deadline: number) {
    evict(options.maxUnits);
    const family = familyOf(base);
    const ready: Placed<Program>[] = [];
    const used = new Set<Unit<Program>>();

    /** Whether the entry needs no compiling, because it is compiled already or known to fail. */
    function settle(group: Group<Program>, entry: Entry): boolean {
      for (const unit of group.units) {
        const selection = selectionIn(unit.choices, entry.variants);
        if (!selection) continue;
        ready.push({ index: entry.index, program: unit.program, variants: entry.variants, selection });
        used.add(unit);
        return true;
      }
      return isRejected(group, entry);
    }

    /** Notes what one compilation has shown. */
    function keep(group: Group<Program>, { variants }: Recipe, built: Built<Program>): void {
      for (const variant of built.rejected) {
        group.rejected.add(variant);
        built.unit?.choices.delete(variant);
      }
      group.broken ||= !built.unit && variants.size === 0;
      if (!built.unit) return;
      const unit = { ...built.unit, group };
      group.units.push(unit);
      kept.add(unit);
    }

    const unswitched = (entry: Entry): Batch<Program> => ({
      group: groupFor(family, entry.splices),
      entries: [{ ...entry, variants: [] }],
    });

    /** Whether the group's text compiles with no variants at all. */
    async function isSound(group: Group<Program>): Promise<boolean> {
      if (group.units.length > 0 || group.broken) return !group.broken;
      const recipe = { fixed: group.fixed, variants: new Set<Variant>() };
      const [built] = await options.build(base.source, [recipe], deadline);
      if (built) keep(group, recipe, built);
      return !group.broken;
    }

    /** What to try next after errors that no variant owns. */
    async function narrow(
      { group, entries }: Batch<Program>,
      where: Built<Program>['fault'],
    ): Promise<Batch<Program>[]> {
      if (entries.length === 1) return entries.map(unswitched);
      if (where === undefined || (await isSound(group))) {
        const half = entries.length >> 1;
        return [entries.slice(0, half), entries.slice(half)].map((part) => ({ group, entries: part }));
      }
      const replacesFault = ({ place }: Variant) => where && (place === where || encloses(place, where));
      return entries.filter((entry) => entry.variants.some(replacesFault)).map(unswitched);
    }

    async function compileAll(first: Batch<Program>[]): Promise<void> {
      let batches = first;
      while (batches.length > 0 && options.work.spent < deadline) {
        const recipes = batches.map(({ group, entries }) => ({
          fixed: group.fixed,
          variants: new Set(entries.flatMap((entry) => entry.variants)),
        }));
        const results = await options.build(base.source, recipes, deadline);
        const next: Batch<Program>[] = [];
        for (const [index, batch] of batches.entries()) {
          const [recipe, built] = [recipes[index] as Recipe, results[index]];
          if (!built) continue;
          keep(batch.group, recipe, built);
          const isExplained = built.unit || built.rejected.length > 0 || recipe.variants.size === 0;
          next.push(...(isExplained ? [batch] : await narrow(batch, built.fault)));
        }
        batches = next
          .map(({ group, entries }) => ({ group, entries: entries.filter((entry) => !settle(group, entry)) }))
          .filter((batch) => batch.entries.length > 0);
      }
    }

    const entryOf = ({ index, splices, plan }: Planned & { index: number }) =>
      [groupFor(family, plan.fixed), { index, splices, variants: plan.variants }] as const;
    const fresh = candidates
      .map((splices, index) => ({ index, splices, plan: family.plan(splices) }))
      .filter((planned) => !settle(...entryOf(planned)));
    family.pin(fresh);
    const unknown = new Map<Group<Program>, Entry[]>();
    for (const [group, entry] of fresh.map(entryOf)) if (!settle(group, entry)) append(unknown, group, entry);

    yield ready.splice(0);

    const batches = [...unknown].flatMap(([group, entries]) => splitBySize({ group, entries }, options));
    const instalments = batches.filter(({ group }) => group.fixed.length === 0).map((batch) => [batch]);
    const fixed = batches.filter(({ group }) => group.fixed.length > 0);
    while (fixed.length > 0) instalments.push(fixed.splice(0, SCHEMATA_PER_STAGE));
    for (const instalment of instalments) {
      await compileAll(instalment);
      yield ready.splice(0);
    }
    for (const unit of used) if (kept.delete(unit)) kept.add(unit);
  }

  async function place(base: Base, candidates: readonly (readonly Splice[])[], deadline: number) {
    const placed: (Placed<Program> | null)[] = candidates.map(() => null);
    for await (const ready of stages(base, candidates, deadline)) for (const one of ready) placed[one.index] = one;
    return placed;
  }

  return { place, stages, clear: () => evict(0) };
}
