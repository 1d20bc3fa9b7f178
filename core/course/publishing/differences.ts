/** What publishing would change in a stored problem, as texts to compare. */
import { describeInput, type Problem, type Test } from '../../problem/index.js';
import { fileKey, filesOf } from './edit.js';
import type { Difference } from './job.js';

/** The service keeps a review in memory, and compares its texts for each page. */
const MAX_TEXT_CHARS = 32_000;
const MAX_DIFFERENCES = 10;

function describeTest({ name, public: isPublic, input, expected, unit }: Test): string {
  const heading = `Test ${name}, ${isPublic ? 'public' : 'hidden'}`;
  return unit ? heading : `${heading}\n${describeInput(input).trimEnd()}\n→ ${expected.trimEnd()}`;
}

function textsOf(problem: Problem): Map<string, string> {
  const { title, statement, reference, tests, settings } = problem;
  const { name, libraries, flags, cpuMs, quietPrompts, leaks, prelude } = settings;
  const { id, aliases, language, compare, strictTypes, forbid } = problem;
  const others = {
    id,
    aliases,
    language,
    compare,
    strictTypes,
    forbid,
    name,
    libraries,
    flags,
    cpuMs,
    quietPrompts,
    leaks,
  };
  const lines = Object.entries(others).flatMap(([key, value]) => (value ? `${key}: ${JSON.stringify(value)}` : []));
  return new Map([
    ['Title', title],
    ['Statement', statement],
    ['Reference solution', reference],
    ['Tests', tests.map(describeTest).join('\n')],
    ['Settings', lines.join('\n')],
    ['Prelude', prelude],
    ['Validator', Object.values(problem.validator?.files ?? {}).join('\n')],
    ...filesOf(problem).map((file) => [fileKey(file), file.text || '(empty)'] as const),
  ]);
}

export function differencesBetween(stored: Problem, incoming: Problem): Difference[] {
  const [was, now] = [textsOf(stored), textsOf(incoming)];
  return [...new Set([...was.keys(), ...now.keys()])]
    .map((what) => ({ what, before: was.get(what) ?? '', after: now.get(what) ?? '' }))
    .filter(({ before, after }) => before !== after)
    .map(({ what, before, after }, at) =>
      at < MAX_DIFFERENCES && before.length + after.length <= MAX_TEXT_CHARS ? { what, before, after } : { what },
    );
}
