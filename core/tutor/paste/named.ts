/** Which problem a message names, if it names one. */

/** Why a name may be none: it is an ordinary word in a sentence, or a function in a program that reads its own input. */
type Doubt = 'word' | 'helper';

export type Naming<T> =
  | { kind: 'named'; problem: T; doubt?: Doubt }
  | { kind: 'unknown'; typed: string }
  | { kind: 'ambiguous'; problems: T[]; doubt?: Doubt }
  | { kind: 'unnamed' };

export function choose<T>(candidates: T[]): Extract<Naming<T>, { kind: 'named' | 'ambiguous' }> | undefined {
  const [problem, ...others] = new Set(candidates);
  if (problem === undefined) return undefined;
  return others.length === 0 ? { kind: 'named', problem } : { kind: 'ambiguous', problems: [problem, ...others] };
}
