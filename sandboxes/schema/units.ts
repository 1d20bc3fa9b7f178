import type { Base, Splice } from '../sandbox.js';
import { type Dialect, type Emitted, emit, type Schema } from './emit.js';
import { encloses, type Place } from './places.js';
import { createPlanner, type Plan, type Variant } from './plan.js';

/**
 * `errorLines` count from 1 in `Schema.text`. Give none if the errors have no place. A program may come with errors
 * that spoil only their own lines.
 */
export type Compiled<Program> =
  { program: Program; errorLines?: readonly number[] } | { errorLines: readonly number[] };

export interface SchemataOptions<Program> {
  dialect: Dialect;
  /** One result for each schema, in order, or null for one that was not reached by the deadline. */
  compile(schemata: readonly Schema[], deadline: number): Promise<(Compiled<Program> | null)[]>;
  /** Called for a program that will not be used again. */
  release?(program: Program): void;
  /** Characters of variants in one schema, beyond which another is started. */
  maxUnitChars: number;
  /** Programs kept from one call to the next. The least recently used go first. */
  maxUnits: number;
}

/** A candidate, ready to run. */
export interface Placed<Program> {
  /** Its position among the candidates. */
  index: number;
  program: Program;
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
  /** Forgets every program without releasing it: for when the runner that held them has died. */
  clear(): void;
}

interface Unit<Program> {
  program: Program;
  choices: Emitted['choices'];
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
  source: string;
  plan(candidate: readonly Splice[]): Plan;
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

function selectionIn(choices: Emitted['choices'], variants: readonly Variant[]): number[] | null {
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

function splitBySize<Program>({ group, entries }: Batch<Program>, maxChars: number): Batch<Program>[] {
  const batches: Batch<Program>[] = [];
  const held = new Set<Variant>();
  let chars = Number.POSITIVE_INFINITY;
  for (const entry of entries) {
    if (chars > maxChars) {
      batches.push({ group, entries: [] });
      held.clear();
      chars = 0;
    }
    batches.at(-1)?.entries.push(entry);
    for (const variant of entry.variants) {
      if (!held.has(variant)) chars += variant.text.length + DISPATCH_CHARS;
      held.add(variant);
    }
  }
  return batches;
}

/** Compiles candidates as schemata, and keeps the programs so that known variants are never compiled again. */
export function createSchemata<Program>(options: SchemataOptions<Program>): Schemata<Program> {
  let families = new WeakMap<Base, Family<Program>>();
  /** Least recently used first. */
  const kept = new Set<Unit<Program>>();

  function familyOf(base: Base): Family<Program> {
    const family = families.get(base) ?? {
      source: base.source,
      plan: createPlanner(base, options.dialect.repeatsLabels),
      groups: new Map(),
    };
    families.set(base, family);
    return family;
  }

  function evict(): void {
    for (const unit of kept) {
      if (kept.size <= options.maxUnits) return;
      kept.delete(unit);
      unit.group.units = unit.group.units.filter((other) => other !== unit);
      options.release?.(unit.program);
    }
  }

  async function* stages(base: Base, candidates: readonly (readonly Splice[])[], deadline: number) {
    evict();
    const family = familyOf(base);
    const ready: Placed<Program>[] = [];
    const used = new Set<Unit<Program>>();

    /** Whether the entry needs no compiling, because it is compiled already or known to fail. */
    function settle(group: Group<Program>, entry: Entry): boolean {
      for (const unit of group.units) {
        const selection = selectionIn(unit.choices, entry.variants);
        if (!selection) continue;
        ready.push({ index: entry.index, program: unit.program, selection });
        used.add(unit);
        return true;
      }
      return isRejected(group, entry);
    }

    function keep(group: Group<Program>, program: Program, choices: Emitted['choices']): void {
      const unit = { program, choices, group };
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
      const schema = emit(family.source, group.fixed, [], options.dialect);
      const [result] = await options.compile([schema], deadline);
      if (result && 'program' in result && !result.errorLines?.length) keep(group, result.program, schema.choices);
      else if (result) group.broken = true;
      return !group.broken;
    }

    /** What to try next after errors that no variant owns. `where` is the switched place that holds the first. */
    async function narrow({ group, entries }: Batch<Program>, where: Place | null): Promise<Batch<Program>[]> {
      if (entries.length === 1) return entries.map(unswitched);
      if (await isSound(group)) {
        const half = entries.length >> 1;
        return [entries.slice(0, half), entries.slice(half)].map((part) => ({ group, entries: part }));
      }
      const replacesFault = ({ place }: Variant) => where && (place === where || encloses(place, where));
      return entries.filter((entry) => entry.variants.some(replacesFault)).map(unswitched);
    }

    async function absorb(batch: Batch<Program>, schema: Emitted, result: Compiled<Program>) {
      const owners = (result.errorLines ?? []).map((line) => schema.owners[line - 1] ?? null);
      const culprits = owners.filter((owner) => owner !== null && 'place' in owner);
      for (const variant of culprits) {
        batch.group.rejected.add(variant);
        schema.choices.delete(variant);
      }
      if ('program' in result && culprits.length === owners.length) {
        keep(batch.group, result.program, schema.choices);
        return [batch];
      }
      if ('program' in result) options.release?.(result.program);
      if (schema.sites === 0) {
        batch.group.broken = true;
        return [];
      }
      if (culprits.length > 0) return [batch];
      return narrow(batch, owners.find((owner) => owner !== null && 'order' in owner) ?? null);
    }

    async function compileAll(first: Batch<Program>[]): Promise<void> {
      let batches = first;
      while (batches.length > 0 && performance.now() < deadline) {
        const jobs = batches.map((batch) => {
          const variants = new Set(batch.entries.flatMap((entry) => entry.variants));
          return { batch, schema: emit(family.source, batch.group.fixed, variants, options.dialect) };
        });
        const results = await options.compile(
          jobs.map((job) => job.schema),
          deadline,
        );
        const next: Batch<Program>[] = [];
        for (const [index, { batch, schema }] of jobs.entries()) {
          const result = results[index];
          if (result) next.push(...(await absorb(batch, schema, result)));
        }
        batches = next
          .map(({ group, entries }) => ({ group, entries: entries.filter((entry) => !settle(group, entry)) }))
          .filter((batch) => batch.entries.length > 0);
      }
    }

    const unknown = new Map<Group<Program>, Entry[]>();
    candidates.forEach((splices, index) => {
      const { fixed, variants } = family.plan(splices);
      const group = groupFor(family, fixed);
      const entry = { index, splices, variants };
      if (settle(group, entry)) return;
      if (!unknown.has(group)) unknown.set(group, []);
      unknown.get(group)?.push(entry);
    });

    yield ready.splice(0);

    const batches = [...unknown].flatMap(([group, entries]) => splitBySize({ group, entries }, options.maxUnitChars));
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

  function clear(): void {
    families = new WeakMap();
    kept.clear();
  }

  return { place, stages, clear };
}
