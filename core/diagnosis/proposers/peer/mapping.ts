import {
  interchangeable,
  isNumeric,
  loopsAround,
  type Program,
  type Routine,
  statementAt,
  typeOfVariable,
  type Variable,
} from '../../../program/index.js';

/** From a peer's variable names to the student's. */
export type Mapping = Map<string, string>;

/** How a name is used in a routine. Variables that share a name count as one. */
export interface Usage {
  variable: Variable;
  type: string;
  /** Its place among the parameters, or -1. */
  parameter: number;
  contexts: Map<string, number>;
  total: number;
}

/** Below this, a new variable does less harm than borrowing one of the student's. */
const MIN_LIKENESS = 0.08;

export function isConstant({ type, binding, routine }: Variable): boolean {
  return type.startsWith('const') && !routine && binding !== null;
}

const cache = new WeakMap<Routine, Usage[]>();

export function usagesIn(program: Program, routine: Routine): Usage[] {
  const known = cache.get(routine);
  if (known) return known;
  const usages = new Map<string, Usage>();
  const parameters = program.variables.filter((each) => each.routine === routine && each.binding?.parameter);
  const word = (at: number): string => {
    const token = program.tokens[at];
    if (token && program.variableAt.has(token)) return '$';
    return token && program.grammar.strings.includes(token.type) ? '""' : (token?.text ?? '').replace(/^[<>]=?$/, '<');
  };

  for (const token of program.tokens.slice(routine.node.first, routine.node.last)) {
    const variable = program.variableAt.get(token);
    if (!variable || isConstant(variable) || (routine.name === '' && variable.routine)) continue;
    let usage = usages.get(variable.name);
    if (!usage) {
      const type = typeOfVariable(program, variable);
      usage = { variable, type, parameter: parameters.indexOf(variable), contexts: new Map(), total: 0 };
      usages.set(variable.name, usage);
    }
    if (program.grammar.typed && variable.binding?.name === token && !variable.binding.value) continue;
    const statement = statementAt(program, token);
    const depth = statement ? loopsAround(statement.parent).length : 0;
    const at = token.first;
    const [before, after] = [word(at - 1).replace(/^([;{}:]|int|String|boolean)$/, ''), word(at + 1)];
    const place = `${statement?.kind.replace('declaration', 'simple')} ${token.parent?.field}`;
    for (const context of [
      `${before} _`,
      `_ ${after}`,
      `_ ${after} ${word(at + 2)}`,
      `${word(at - 2)} ${before} _`,
      `${depth} ${after}`,
      place,
    ]) {
      usage.contexts.set(context, (usage.contexts.get(context) ?? 0) + 1);
      usage.total++;
    }
  }
  cache.set(routine, [...usages.values()]);
  return [...usages.values()];
}

function likeness(student: Program, own: Usage, theirs: Usage): number {
  const convertible = student.grammar.looseNumbers && isNumeric(own.type) && isNumeric(theirs.type);
  if (!convertible && !interchangeable(student, own.type, theirs.type)) return Number.NEGATIVE_INFINITY;
  let shared = 0;
  for (const [context, count] of own.contexts) shared += Math.min(count, theirs.contexts.get(context) ?? 0);
  const sameName = own.variable.name === theirs.variable.name ? 0.1 : 0;
  return (2 * shared) / (own.total + theirs.total || 1) + sameName + (own.type === theirs.type ? 0 : -0.1);
}

/** Pairs the variables that are used most alike. `votes` counts pairs that an earlier alignment put in one place. */
export function mapVariables(student: Program, own: Usage[], theirs: Usage[], votes?: Map<string, number>): Mapping {
  const arity = (usages: Usage[]): number => usages.filter(({ parameter }) => parameter >= 0).length;
  const sameArity = arity(own) === arity(theirs);
  const pairs = theirs.flatMap((peer, i) =>
    own.map((mine, j) => {
      const [from, to] = [peer.variable.name, mine.variable.name];
      const position = sameArity && peer.parameter >= 0 && peer.parameter === mine.parameter ? 100 : 0;
      const inOrder = -0.01 * Math.abs(i - j);
      return {
        from,
        to,
        score: likeness(student, mine, peer) + position + inOrder + 0.3 * (votes?.get(`${from} ${to}`) ?? 0),
      };
    }),
  );
  const mapping: Mapping = new Map();
  const used = new Set<string>();
  for (const { from, to, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (score < MIN_LIKENESS || mapping.has(from) || used.has(to)) continue;
    mapping.set(from, to);
    used.add(to);
  }
  return mapping;
}
