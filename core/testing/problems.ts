import type { Input, Language } from '../../sandboxes/sandbox.js';
import type { Problem } from '../problem/problem.js';

/** A problem whose tests are pairs of an input and what is expected. */
export function problemOf(
  language: Language,
  kind: Input['kind'],
  tests: [string, string][],
  extra: { reference?: string; flags?: string[] } = {},
): Problem {
  return {
    id: 'sample',
    title: 'Sample',
    aliases: [],
    language,
    statement: '',
    reference: extra.reference ?? '',
    settings: { flags: extra.flags ?? [], prelude: '', cpuMs: 1000 },
    compare: 'lines',
    forbid: [],
    tests: tests.map(([text, expected], index) => ({
      name: String(index + 1),
      public: true,
      input: { kind, text },
      expected,
    })),
  };
}
