import { type PastEdit, type Problem, passesMore } from '../../../problem/index.js';
import {
  NewVariables,
  type Node,
  type Program,
  parseIfSound,
  printTokens,
  type Range,
  typeOfVariable,
} from '../../../program/index.js';
import { Aligner, type Difference } from '../peer/align.js';
import { isConstant } from '../peer/mapping.js';
import { sketchBody } from '../peer/sketch.js';
import { Translation } from '../peer/translation.js';

/** A change by which past students passed more tests, with holes for variables (see `template.ts`). */
export type Change =
  | { kind: 'expression' | 'statement'; from: string; to: string }
  /** `to` goes next to a statement like `anchor`, under `guard` if there is one. */
  | { kind: 'insert'; side: 'before' | 'after'; anchor: string; guard: string | null; to: string };

export type Pattern = Change & { students: number };

/** Differences in one improvement. With more, it is a rewrite, and no one of them explains the gain. */
const MAX_DIFFERENCES = 6;
const MAX_PATTERN_TOKENS = 30;
/** The commonest are kept, so that a request takes no longer however much history there is. */
const MAX_PATTERNS = 500;

export function minePatterns(problem: Problem, edits: readonly PastEdit[]): Pattern[] {
  const found = new Map<string, { change: Change; students: Set<string> }>();
  for (const { student, before, after } of edits.filter(passesMore)) {
    const [old, improved] = [parseIfSound(problem.language, before.code), parseIfSound(problem.language, after.code)];
    if (!old || !improved) continue;
    for (const change of changesBetween(problem, old, improved)) {
      const key = JSON.stringify(change);
      found.set(key, { change, students: (found.get(key)?.students ?? new Set<string>()).add(student) });
    }
  }
  return [...found.values()]
    .map(({ change, students }) => ({ ...change, students: students.size }))
    .sort((a, b) => b.students - a.students)
    .slice(0, MAX_PATTERNS);
}

/** None for a rewrite. */
export function changesBetween(problem: Problem, old: Program, improved: Program): Change[] {
  const differences = alignVersions(problem, old, improved).filter(
    (each) => each.kind !== 'nodes' || each.diff.cost > 0,
  );
  return differences.length > MAX_DIFFERENCES ? [] : differences.flatMap((each) => changesOf(old, improved, each));
}

/** How two versions of one student's program differ, routine by routine. */
function alignVersions(problem: Problem, old: Program, improved: Program): Difference[] {
  const context = { program: old, problem, newVariables: new NewVariables(old, '') };
  const sameNames = new Map(improved.variables.map(({ name }) => [name, name]));
  return improved.routines.flatMap((routine) => {
    const earlier = old.routines.find(({ name }) => name === routine.name);
    const translation = new Translation(context, { program: improved, routine }, sameNames);
    const sketches = sketchBody(improved, routine.body, { branches: 'kept', whileLoops: false });
    return earlier ? new Aligner(old, translation).bodies(earlier.body, sketches).differences : [];
  });
}

type Tokens = Pick<Range, 'first' | 'last'>;

/** Writes code with a hole for each variable, the same hole in the old program and the new. */
class Abstraction {
  /** False once something has been met that belongs to its author alone, or is too long. */
  general = true;
  private readonly holes = new Map<string, string>();

  pattern(program: Program, range: Tokens): string {
    return this.tokens(program, range)
      .map((token) => this.word(program, token))
      .join(' ');
  }

  template(program: Program, range: Tokens): string {
    return printTokens(program.grammar, this.tokens(program, range), (token) => this.word(program, token));
  }

  private tokens(program: Program, { first, last }: Tokens): Node[] {
    if (last - first > MAX_PATTERN_TOKENS) this.general = false;
    return program.tokens.slice(first, last);
  }

  private word(program: Program, token: Node): string {
    const variable = program.variableAt.get(token);
    const ownFunction = program.routines.some(({ name }) => name === token.text);
    if (ownFunction || token.text.includes('$') || /^[fF]["']/.test(token.text)) this.general = false;
    if (!variable) return token.text;
    if (isConstant(variable)) {
      const value = variable.binding?.value?.text ?? '';
      if (!/^-?\d+$/.test(value)) this.general = false;
      return value;
    }
    const type = typeOfVariable(program, variable);
    if (!this.holes.has(token.text))
      this.holes.set(token.text, `$v${this.holes.size}:${/^\w+(\[\])?$/.test(type) ? type : 'name'}`);
    return this.holes.get(token.text) as string;
  }
}

function changesOf(old: Program, improved: Program, difference: Difference): Change[] {
  const attempt = (make: (abstraction: Abstraction) => Change): Change[] => {
    const abstraction = new Abstraction();
    const change = make(abstraction);
    return abstraction.general ? [change] : [];
  };
  const rewrite = (kind: 'expression' | 'statement', from: Tokens, to: Tokens | null): Change[] =>
    attempt((each) => ({ kind, from: each.pattern(old, from), to: to ? each.template(improved, to) : '' }));

  if (difference.kind === 'nodes') {
    const { statement, sketch, diff } = difference;
    const local = diff.replacements.flatMap(([own, theirs]) => {
      const inContext =
        own.children.length === 0 &&
        own.parent?.type === theirs.parent?.type &&
        !/statement|declarat/.test(own.parent?.type ?? '');
      return inContext ? rewrite('expression', own.parent as Node, theirs.parent) : rewrite('expression', own, theirs);
    });
    const whole =
      statement.condition && sketch.condition && diff.replacements.length > 1
        ? rewrite('expression', statement.condition, sketch.condition)
        : [];
    return [...local, ...whole];
  }
  if (difference.kind === 'insert') return insertionsOf(old, improved, difference, attempt);
  if (difference.statement.bodies.length > 0 || difference.statement.kind === 'declaration') return [];
  if (difference.kind === 'delete') return rewrite('statement', difference.statement, null);
  const simple =
    difference.kind === 'replace' && difference.sketch.bodies.length === 0 && !difference.sketch.definition?.declares;
  return simple ? rewrite('statement', difference.statement, difference.sketch.node) : [];
}

function insertionsOf(
  old: Program,
  improved: Program,
  { body, index, sketch }: Extract<Difference, { kind: 'insert' }>,
  attempt: (make: (abstraction: Abstraction) => Change) => Change[],
): Change[] {
  const [branch, otherwise] = sketch.bodies;
  const inner = sketch.kind === 'if' && branch?.length === 1 && !otherwise ? branch[0] : sketch;
  if (!inner || inner.bodies.length > 0 || inner.definition?.declares) return [];
  const guard = inner === sketch ? null : sketch.condition;
  const insertion = (side: 'before' | 'after', anchor: string): Change[] =>
    attempt((each) => ({
      kind: 'insert',
      side,
      anchor,
      guard: guard && each.template(improved, guard),
      to: each.template(improved, inner.node),
    }));
  const [previous, next] = [body.statements[index - 1], body.statements[index]];
  return [
    ...(previous ? insertion('after', anchorOf(old, previous)) : []),
    ...(next ? insertion('before', anchorOf(old, next)) : []),
  ];
}

/** What sort of statement this is, loosely enough to be met again in another program. */
export function anchorOf(program: Program, statement: Range & { kind: string }): string {
  const first = program.tokens[statement.first] as Node;
  const isOwn = program.variableAt.has(first) || program.routines.some(({ name }) => name === first.text);
  return statement.kind === 'simple' && !isOwn ? first.text : statement.kind;
}
