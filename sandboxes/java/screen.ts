import { groupBy } from '../collections.js';
import { RunnerDied, runOfDeath } from '../runner.js';
import type { Base, Input, Run, Sandbox, Screening, Settings } from '../sandbox.js';
import { sliceBefore, type Work } from '../work.js';
import { ENDED_JVM } from './build.js';
import { type Invocation, invocationsOf } from './calls.js';
import { mayBePartial } from './execute.js';
import { type Layout, layOut, positionOf } from './layout.js';
import { addCalls, endingAt, type Screened, screen } from './protocol.js';
import type { Session } from './session.js';
import type { Sessions } from './sessions.js';
import { createPlacer, type Placed, type Unit } from './units.js';
import { garbled } from './wire.js';

/** Bounds the memory of one reply, at both ends. */
const RUNS_PER_MESSAGE = 500_000;
const NUMBERS_PER_RUN = 3;

type Outcome = Run[] | null;

/** The outcomes of the candidates that were run on every input. */
export function outcomesOf({ results, outputs }: Screened, inputs: number): Outcome[] {
  const outcomes: Outcome[] = [];
  const stride = inputs * NUMBERS_PER_RUN;
  for (let first = 0; first + stride <= results.length; first += stride) {
    let runs: Outcome = [];
    for (let at = first; runs && at < first + stride; at += NUMBERS_PER_RUN) {
      const ending = endingAt(results[at]);
      const output = outputs[results[at + 1] ?? -1];
      if (output === undefined) throw garbled();
      if (ending === 'invalid') runs = null;
      else runs.push({ ending, output, steps: results[at + 2] ?? 0 });
    }
    outcomes.push(runs);
  }
  return outcomes;
}

/** Compiles the calls that a program has not met. False if they do not fit it. One that is left out crashes when run. */
async function link(session: Session, work: Work, unit: Unit, invocations: readonly Invocation[], settings: Settings) {
  const sources = [...new Set(invocations.map(({ call }) => call.source))];
  const missing = sources.filter((source) => !unit.calls.has(source));
  if (missing.length > 0) {
    work.spendOnBuild(missing.join('').length);
    session.used = true;
    const errors = await session.send(addCalls(unit.handle, unit.layout, settings, missing));
    for (const [at, text] of missing.entries()) unit.calls.set(text, !errors.some(({ source }) => source === at + 1));
  }
  const fits = (source: string) => unit.calls.get(source);
  return mayBePartial(settings) ? sources.some(fits) : sources.every(fits);
}

/** Candidates whose texts differ outside every slot may be entered through different classes. */
function byCallee(placed: readonly (Placed | null)[]): number[][] {
  const keys = new Map<Layout, string>();
  const ready = [...placed.keys()].filter((index) => placed[index]);
  const groups = groupBy(ready, (index) => {
    const { layout } = (placed[index] as Placed).unit;
    if (!keys.has(layout)) keys.set(layout, JSON.stringify(layout.callee));
    return keys.get(layout);
  });
  return [...groups.values()];
}

export function createScreener(sessions: Sessions, work: Work): Pick<Sandbox, 'screen' | 'cover'> {
  const placers = new WeakMap<Session, ReturnType<typeof createPlacer>>();

  /** Fills in `outcomes` until the deadline, or until a candidate wedges the JVM and it is closed. */
  async function screenIn(
    session: Session,
    screening: Screening,
    settings: Settings,
    outcomes: (Outcome | undefined)[],
  ) {
    const { inputs, deadline } = screening;
    const place = placers.get(session) ?? createPlacer(session, work);
    placers.set(session, place);
    const placed = await place({ ...screening, settings });
    placed.forEach((entry, index) => {
      if (!entry || inputs.length === 0) outcomes[index] = entry && [];
    });
    if (inputs.length === 0) return;

    for (const group of byCallee(placed)) {
      const unitAt = (index = 0) => (placed[index] as Placed).unit;
      const invocations = invocationsOf(unitAt(group[0]).layout.callee, inputs);
      const ready = new Set<Unit>();
      for (const unit of new Set(group.map(unitAt))) {
        if (work.spent < deadline && (await link(session, work, unit, invocations, settings))) ready.add(unit);
      }
      for (const index of group) if (!ready.has(unitAt(index))) outcomes[index] = null;
      const waiting = group.filter((index) => ready.has(unitAt(index)));
      const trial = { ...screening, invocations, cpuMs: settings.cpuMs, traced: false };
      work.spend(work.prices.batch);
      while (waiting.length > 0 && work.spent < deadline) {
        const batch = waiting.slice(0, Math.ceil(RUNS_PER_MESSAGE / inputs.length));
        const selections = batch.flatMap((index) => placed[index] ?? []);
        session.used = true;
        const reply = await session.send(
          screen(
            selections.map(({ unit, choices }) => ({ handle: unit.handle, choices })),
            { ...trial, budgetMs: sliceBefore(work, deadline) },
          ),
        );
        const done = outcomesOf(reply, inputs.length).slice(0, batch.length);
        if (!reply.clean && done.length < batch.length) done.push(inputs.map(() => ({ ending: 'time', output: '' })));
        waiting.splice(0, work.afford(done, screening.stepLimits, deadline).length).forEach((index, at) => {
          outcomes[index] = done[at];
        });
        if (!reply.clean) return session.close();
      }
    }
  }

  async function screenAll(screening: Screening, settings: Settings): Promise<Outcome[]> {
    const { candidates, inputs, deadline } = screening;
    const outcomes: (Outcome | undefined)[] = candidates.map(() => undefined);
    if (candidates.length === 0 || work.spent >= deadline) return candidates.map(() => null);
    const session = await sessions.get(settings);
    let death: RunnerDied | undefined;
    try {
      await screenIn(session, screening, settings, outcomes);
      if (session.alive) return outcomes.map((outcome) => outcome ?? null);
    } catch (error) {
      if (!(error instanceof RunnerDied) || !session.used) throw error;
      await session.close();
      death = error;
      if (candidates.length === 1) return [inputs.map(() => runOfDeath(error, ENDED_JVM))];
    }
    // A dead JVM cannot say which candidate killed it, so the rest are tried in halves.
    const rest = candidates.filter((_, index) => outcomes[index] === undefined);
    const parts = death ? [rest.splice(0, rest.length >> 1), rest] : [rest];
    const later: Outcome[][] = [];
    for (const part of parts) later.push(await screenAll({ ...screening, candidates: part }, settings));
    const retried = later.flat().values();
    return outcomes.map((outcome) => (outcome === undefined ? (retried.next().value ?? null) : outcome));
  }

  async function cover(base: Base, inputs: readonly Input[], stepLimits: readonly number[], settings: Settings) {
    const session = await sessions.get(settings);
    const layout = layOut(base.source, settings);
    const invocations = invocationsOf(layout.callee, inputs);
    let hits: Int32Array[] = [];
    work.spendOnBuild(layout.text.length);
    try {
      const { handle, runnable, confined } = await session.compile({
        mode: 'TRACED',
        flags: settings.flags,
        source: layout.text,
      });
      session.release(handle);
      session.tainted ||= !confined;
      session.used = true;
      const trial = { invocations, stepLimits, outputLimit: Infinity, budgetMs: Infinity, traced: true };
      if (runnable && (await link(session, work, { handle, layout, calls: new Map() }, invocations, settings))) {
        const reply = await session.send(screen([{ handle, choices: [] }], { ...trial, cpuMs: settings.cpuMs }));
        if (!reply.clean) await session.close();
        hits = reply.hits;
      }
    } catch (error) {
      if (!(error instanceof RunnerDied) || !session.used) throw error;
    }
    const lines = new Map([...new Set(hits.flatMap((run) => [...run]))].map((at) => [at, positionOf(layout, at).line]));
    return inputs.map((_, index) => [...new Set([...(hits[index] ?? [])].flatMap((at) => lines.get(at) ?? []))]);
  }

  return { screen: screenAll, cover };
}
