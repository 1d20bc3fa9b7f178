/** Runs a course's JUnit tests. */

import { openAllowance } from '../allowance.js';
import { installedLibraries } from '../libraries.js';
import { RunnerDied, runOfDeath } from '../runner.js';
import type { Run, Settings, SourceFile } from '../sandbox.js';
import type { Suite, SuiteExecution, UnitResult } from '../suite.js';
import { type Built, createBuilder, ENDED_JVM, expose, unlessStuck } from './build.js';
import { diagnosticsOf, errorOf, misfitOf, misfitOfSolution, suiteDiagnosticsOf } from './diagnostics.js';
import { enginesFor } from './frameworks.js';
import { isSource, type Layout, layOut, withoutMark } from './layout.js';
import type { Message } from './protocol.js';
import type { Sessions } from './sessions.js';
import { addSuite, launch, type Step, step } from './suite-protocol.js';
import { covers, parseTestId } from './test-ids.js';

type Outcome = Pick<UnitResult, 'ending' | 'error'>;

function outcomeOf(layout: Layout, { verdict, ending, fault }: Step, isSolution: boolean): Outcome | null {
  if (verdict === 'passed' || verdict === 'ignored') return { ending: verdict };
  if (verdict === 'failed') return { ending: verdict, error: { message: fault.message } };
  if (verdict === 'misfit')
    return { ending: 'failed', error: { message: (isSolution ? misfitOfSolution : misfitOf)(layout, fault.message) } };
  if (ending === 'finished') return null;
  return ending === 'crashed' ? { ending, error: errorOf(layout, fault) } : { ending };
}

/** JUnit runs a class's tests in an order of its own. */
function inOrderOfFiles(results: readonly UnitResult[], files: readonly SourceFile[]): UnitResult[] {
  const word = (name: string) => name.replace(/[^\p{L}\p{N}_]/gu, '.');
  const placed = results.map((result) => {
    const { classes, method } = parseTestId(result.id);
    const declares = (name = '') => new RegExp(`\\bclass\\s+${word(name)}\\b`);
    const file = files.findIndex(({ text }) => declares(classes[0]).test(text));
    const text = files[file]?.text ?? '';
    const start = Math.max(0, text.search(declares(classes.at(-1))));
    return { result, file, offset: start + text.slice(start).search(new RegExp(`\\s${word(method)}\\s*\\(`)) };
  });
  return placed.sort((a, b) => a.file - b.file || a.offset - b.offset).map(({ result }) => result);
}

/** The tests that have a verdict, and those that are still to run. */
function createProgress(ids: readonly string[] | null) {
  const results: UnitResult[] = [];
  const record = (id: string, name: string, outcome: Outcome) =>
    results.push({ id, name: name || parseTestId(id).method, ...outcome });
  const progress = {
    results,
    /** Null until JUnit has found them. Then they are in its order. */
    left: ids,
    /** An outcome with no id is that of the test that was next, or before any was found, of them all. */
    add(id: string, name: string, outcome: Outcome, hasStarted: boolean) {
      const left = progress.left ?? [];
      // Without ids, a parameterized method stays first in `left` until something outside it has a verdict.
      const isBegun = (method: string) => results.some((result) => covers(method, result.id));
      const next = left.find((each) => !isBegun(each));
      const ended = left.filter((each) => (id ? covers(id, each) : !hasStarted || each === next));
      for (const each of ended) if (!isBegun(each)) record(each, each === id ? name : '', outcome);
      if (ended.length === 0 && (id || !progress.left) && !isBegun(id)) record(id, name || 'JUnit', outcome);
      progress.left = left.filter((each) => !isBegun(each));
    },
  };
  return progress;
}

export async function runSuite(
  sessions: Sessions,
  source: string,
  suite: Suite,
  ids: readonly string[] | null,
  settings: Settings,
): Promise<SuiteExecution> {
  const layout = layOut(source, settings);
  const all = [...suite.tests, ...suite.support];
  const sources = all.filter(isSource).map(({ name, text }) => ({ name, text: withoutMark(text) }));
  const texts = sources.map(({ text }) => text);
  const engines = enginesFor(texts, installedLibraries('java', settings));
  const builder = createBuilder(sessions, layout, settings);
  const allowance = openAllowance(sessions.tally, settings.cpuMs);
  const progress = createProgress(ids);
  let misfits = 0;

  /** Until JUnit is done, or a test has to be stopped. Each time round at least one test leaves `progress.left`. */
  async function runLaunch({ session, handle, confined }: Built): Promise<void> {
    let [hasStarted, isOver] = [false, false];
    async function advance(message: Message<Step>): Promise<Run> {
      let outcome: Outcome | null;
      let reply: Step | undefined;
      try {
        reply = await session.send(message);
        outcome = outcomeOf(layout, reply, ids === null);
        if (!reply.clean) await session.close();
      } catch (error) {
        if (!(error instanceof RunnerDied)) throw error;
        const { output: _, ...death } = runOfDeath(error, ENDED_JVM);
        outcome = death as Outcome;
      }
      isOver = reply?.isOver ?? true;
      if (reply?.verdict === 'misfit') misfits++;
      if (reply && !hasStarted && !isOver) progress.left = reply.planned;
      else if (outcome) progress.add(reply?.id ?? '', reply?.name ?? '', outcome, hasStarted);
      else progress.left = [];
      hasStarted = true;
      const isVerdict = !outcome || ['passed', 'failed', 'ignored'].includes(outcome.ending);
      return { ...outcome, ending: isVerdict ? 'finished' : (outcome?.ending as Run['ending']), output: '' };
    }
    const data = all.filter((file) => !isSource(file));
    await allowance.run(() => advance(launch(handle, engines, progress.left, data, settings.cpuMs)));
    while (!isOver && !allowance.isSpent) await allowance.run(() => advance(step(settings.cpuMs)));
    if (!isOver || !confined) await session.close();
  }

  try {
    let errors: SuiteExecution & { compiled: false };
    do {
      const built = await builder.build();
      if (Array.isArray(built)) return { compiled: false, diagnostics: diagnosticsOf(layout, built) };
      expose(built);
      const request = addSuite(built.handle, layout, settings, texts, suite.tests.filter(isSource).length);
      const linked = await built.session
        .send(request)
        .catch((error) => ({ runnable: false, errors: unlessStuck(error) }));
      errors = { compiled: false, diagnostics: suiteDiagnosticsOf(layout, sources, linked.errors, ids === null) };
      if (!linked.runnable) return errors;
      if (progress.left?.length !== 0) await runLaunch(built);
    } while (progress.left?.length && !allowance.isSpent);

    if (ids && misfits > 0 && misfits >= progress.results.length) return errors;
    for (const id of progress.left ?? []) progress.add(id, '', { ending: 'skipped' }, true);
    for (const id of ids ?? []) progress.add(id, parseTestId(id).method, { ending: 'failed' }, true);
    const results = progress.results.filter(({ id }) => ids?.includes(id) ?? true);
    return { compiled: true, results: inOrderOfFiles(results, suite.tests) };
  } finally {
    builder.release();
  }
}
