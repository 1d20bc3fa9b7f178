import { FlagsError } from '../../sandboxes/c/diagnostics.js';
import type { Call, Language, Run, Sandbox, Settings } from '../../sandboxes/sandbox.js';
import { hashOf, InputError } from '../common/index.js';
import {
  forReference,
  isMatch,
  JudgeError,
  judge,
  matches,
  type Problem,
  passes,
  RULES_PREFIX,
  requireVerdicts,
  type Test,
} from '../problem/index.js';
import { MAX_CPU_MS, SLOWDOWN_ALLOWED } from './manifest.js';
import type { ProblemSource } from './read-problem.js';
import { prepareSuite } from './suites/prepare.js';

/** A first course's programs take a few milliseconds. The JVM needs more, to load classes. */
const DEFAULT_CPU_MS: Record<Language, number> = { c: 300, cpp: 300, python: 300, java: 500 };
/** Of an output quoted in a message. */
const QUOTED_CHARS = 120;

/** What running a problem's reference settles. */
export type Prepared = Pick<Problem, 'settings' | 'tests' | 'suites'> & { reference?: string };

/** Of all that `prepare` depends on. */
export function sourceHash(source: ProblemSource): string {
  const { language, reference, compare, strictTypes, tests, flags, prelude, cpuMs, validator, spares = [] } = source;
  const hash = hashOf(
    language,
    reference,
    compare,
    strictTypes,
    tests,
    flags,
    prelude,
    cpuMs,
    ...(validator ? [validator] : []),
    ...spares,
    ...[source.setting, source.suite, source.referenceFiles, source.starter, source.unseen].filter(Boolean),
  );
  return RULES_PREFIX + hash;
}

export function assemble(source: ProblemSource, prepared: Prepared): Problem {
  const { reference = source.reference, settings, tests, suites } = prepared;
  const { id, title, aliases, language, statement, compare, strictTypes, forbid, validator, referenceFiles, starter } =
    source;
  const problem = { id, title, aliases, language, statement, reference, settings, compare, forbid, tests };
  return {
    ...problem,
    ...(validator && { validator }),
    ...(strictTypes && { strictTypes }),
    ...(referenceFiles && { referenceFiles }),
    ...(starter && { starter }),
    ...(suites && { suites }),
  };
}

const placeOf = ({ id, place }: ProblemSource): string => place ?? `problems/${id}`;

export function nameOf(test: Test): string {
  return test.input.kind === 'call' ? `test ${test.name}, ${test.input.text}` : `test ${test.name}`;
}

/** For staff: it quotes hidden tests too. */
export function describeFailure(test: Test, run: Run): string {
  if (run.ending === 'crashed') return `it crashed (${run.error?.message ?? 'no message'})`;
  if (run.ending === 'skipped') return 'the earlier tests used up the time for all tests, so use fewer or smaller ones';
  if (run.ending !== 'finished') return `it went over the limit on ${run.ending}`;
  if (run.verdict) return `the validator rejected ${JSON.stringify(run.output.slice(0, QUOTED_CHARS))}`;
  if (isMatch(test.compare) && !matches(run.output, test.compare)) {
    return `it gave ${JSON.stringify(run.output.slice(0, QUOTED_CHARS))}, which lacks ${JSON.stringify(test.compare)}`;
  }
  let same = 0;
  while (same < run.output.length && run.output[same] === test.expected[same]) same++;
  const start = Math.max(0, same - QUOTED_CHARS / 2);
  const quote = (text: string) => {
    const part = `${start > 0 ? '…' : ''}${text.slice(start, start + QUOTED_CHARS)}`;
    return test.input.kind === 'call' ? part : JSON.stringify(part);
  };
  return `it gave ${quote(run.output)}, expected ${quote(test.expected)}`;
}

async function runReference(sandbox: Sandbox, source: ProblemSource, tests: Test[], settings: Settings) {
  const inputs = tests.map((test) => test.input);
  const execution = await sandbox.execute(
    source.reference,
    inputs,
    forReference(assemble(source, { settings, tests })).settings,
  );
  if (execution.compiled) return tests.map((test, index) => ({ test, run: execution.runs[index] as Run }));
  const [first] = execution.diagnostics;
  const place = first?.line ? `line ${first.line}: ` : '';
  throw new InputError(
    `${placeOf(source)}: the reference solution does not compile (${place}${first?.message}). Correct it, the flags or the calls.`,
  );
}

/** The default, doubled until the reference needs only a small part of it. */
async function chooseCpuMs(sandbox: Sandbox, source: ProblemSource, settings: Settings): Promise<number> {
  let { cpuMs } = settings;
  const tooSlow = async (tests: Test[]) => {
    const share = { ...settings, cpuMs: Math.round(cpuMs / SLOWDOWN_ALLOWED) };
    return (await runReference(sandbox, source, tests, share)).filter(({ run }) =>
      ['time', 'skipped'].includes(run.ending),
    );
  };
  for (const { test } of await tooSlow(source.tests)) {
    while ((await tooSlow([test])).length > 0) {
      if (cpuMs === MAX_CPU_MS) {
        throw new InputError(
          `${placeOf(source)}: the reference solution is too slow on ${nameOf(test)}. ` +
            'Look for an endless loop, make the test smaller, or set time_limit_ms.',
        );
      }
      cpuMs = Math.min(cpuMs * 2, MAX_CPU_MS);
    }
  }
  return cpuMs;
}

/** No program at all, so that an `expect` cannot depend on it, unless the prelude or the other files do not build without one. */
async function programForExpected(sandbox: Sandbox, source: ProblemSource, settings: Settings): Promise<string> {
  const standsAlone = !source.prelude && !settings.files;
  if (standsAlone || (await sandbox.execute('', [{ kind: 'call', text: '0' }], settings)).compiled) return '';
  // So that its errors are not blamed on an `expect`.
  await runReference(sandbox, source, source.tests.slice(0, 1), settings);
  return source.reference;
}

/** A test's `expect` as a call, with those of its set-up's imports that it uses, as `np.array([1])` does. */
function expectedCall({ input, expected }: Test): Call {
  const used: string[] = expected.match(/\w+(?=[.(])/g) ?? [];
  const lines: string[] = (input.kind === 'call' && input.setup?.match(/^(import|from) [^;\n]+/gm)) || [];
  const imports = lines.filter((line) => line.split(/\W+/).some((word) => used.includes(word)));
  return { kind: 'call', text: expected, ...(imports.length > 0 && { setup: imports.join('\n') }) };
}

/** Turns each call's `expect` into the sandbox's canonical form. */
async function evaluateExpected(sandbox: Sandbox, source: ProblemSource, settings: Settings): Promise<Test[]> {
  const valued = source.tests.filter(({ input }) => input.kind === 'call' && !input.raises && !input.prints);
  if (valued.length === 0) return source.tests;
  const program = await programForExpected(sandbox, source, settings);
  const own = program ? forReference(assemble(source, { settings, tests: [] })).settings : settings;
  const evaluate = (tests: Test[]) => sandbox.execute(program, tests.map(expectedCall), own);
  const together = await evaluate(valued);

  const tests: Test[] = [];
  for (const [index, test] of source.tests.entries()) {
    if (!valued.includes(test)) {
      tests.push(test);
      continue;
    }
    // One bad expression stops them all compiling, so then each is tried alone to find it.
    const execution = together.compiled
      ? { ...together, runs: together.runs.slice(valued.indexOf(test)) }
      : await evaluate([test]);
    const run = execution.compiled ? execution.runs[0] : undefined;
    if (run?.ending !== 'finished') {
      const cause = execution.compiled ? (run?.error?.message ?? run?.ending) : execution.diagnostics[0]?.message;
      const place = source.place
        ? `${source.place}: test ${test.name}`
        : `${placeOf(source)}/problem.yaml: calls, item ${index + 1}, expect`;
      throw new InputError(
        `${place}: ${test.expected} is not a value (${cause}). ` +
          `Write it as the language does; a string keeps its own quotes, as in '"yes"'.`,
      );
    }
    tests.push({ ...test, expected: run.output });
  }
  return tests;
}

async function judgeReference(sandbox: Sandbox, source: ProblemSource, runs: Run[]): Promise<void> {
  try {
    await judge(sandbox, source, source.tests, [runs]);
    requireVerdicts(source, source.tests, runs);
  } catch (error) {
    throw error instanceof JudgeError ? new InputError(`${placeOf(source)}: ${error.message}`) : error;
  }
}

/**
 * A validator's answer file may hold anything, and a pattern is no output. So students are shown, and the search aims
 * at, an output that was accepted.
 */
function withAcceptedOutput({ validator }: ProblemSource, { test, run }: { test: Test; run: Run }): Test {
  if (isMatch(test.compare)) return { ...test, expected: run.output };
  return !validator || run.output === test.expected ? test : { ...test, expected: run.output, answer: test.expected };
}

async function prepareWithOne(sandbox: Sandbox, source: ProblemSource): Promise<Prepared> {
  const given = {
    flags: source.flags,
    prelude: source.prelude,
    cpuMs: source.cpuMs ?? DEFAULT_CPU_MS[source.language],
    ...source.setting,
  };
  if (source.suite) {
    const bare = assemble(source, { settings: given, tests: [] });
    return prepareSuite(sandbox, bare, source.suite, source.cpuMs !== null).catch((error) => {
      throw error instanceof InputError ? new InputError(`${placeOf(source)}: ${error.message}`) : error;
    });
  }
  const settings = { ...given, cpuMs: source.cpuMs ?? (await chooseCpuMs(sandbox, source, given)) };
  const tests = await evaluateExpected(sandbox, source, settings);

  const results = await runReference(sandbox, source, tests, settings);
  await judgeReference(
    sandbox,
    source,
    results.map(({ run }) => run),
  );
  const [first, ...others] = results.filter(({ test, run }) => !passes(test, run, source));
  if (!first)
    return {
      reference: source.reference,
      settings,
      tests: results.map((result) => withAcceptedOutput(source, result)),
    };
  const names = others.filter(({ run }) => run.ending !== 'skipped').map(({ test }) => test.name);
  const also = names.length > 0 ? ` It also fails ${names.join(', ')}.` : '';
  throw new InputError(
    `${placeOf(source)}: the reference solution fails ${nameOf(first.test)}: ` +
      `${describeFailure(first.test, first.run)}.${also} Correct the solution or the test.`,
  );
}

/** Works out the limits and expected values, and proves that a reference passes. Throws the first one's `InputError` if none does. */
export async function prepare(sandbox: Sandbox, source: ProblemSource): Promise<Prepared> {
  let fault: InputError | undefined;
  for (const reference of [source.reference, ...(source.spares ?? [])]) {
    try {
      return await prepareWithOne(sandbox, { ...source, reference });
    } catch (error) {
      if (error instanceof FlagsError) throw new InputError(`${placeOf(source)}: ${error.message}`);
      if (!(error instanceof InputError)) throw error;
      fault ??= error;
    }
  }
  throw fault;
}
