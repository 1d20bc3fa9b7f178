/** Synthetic problems with a starter, for tests that run nothing. */
import type { Language, SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Problem } from '../../../problem/problem.js';

type Texts = Record<string, string>;

export const filesOf = (texts: Texts): SourceFile[] => Object.entries(texts).map(([name, text]) => ({ name, text }));

/** The first of `starter` is the main file. With no calls, it reads standard input. */
export function problemWith(language: Language, starter: Texts, calls: string[], support: Texts = {}): Problem {
  const inputs = calls.length > 0 ? calls.map((text) => ({ kind: 'call', text })) : [{ kind: 'stdin', text: '' }];
  const settings = { name: Object.keys(starter)[0], files: filesOf(support) };
  const tests = inputs.map((input) => ({ input }));
  return { language, reference: '', starter: filesOf(starter), settings, tests } as unknown as Problem;
}

/** With no starter, and no name for its file. */
export function oneFileProblem(language: Language, calls: string[], reference = ''): Problem {
  const { starter: _, ...problem } = problemWith(language, {}, calls);
  return { ...problem, reference, settings: { flags: [], prelude: '' } };
}
