import type { Problem } from '../../../problem/index.js';
import {
  ancestor,
  calledName,
  guarded,
  loopsAround,
  type Node,
  type Program,
  replaceRange,
  replaceStatement,
  type Statement,
  statementAt,
  textOf,
  together,
} from '../../../program/index.js';
import { conditionsAt } from './conditions.js';
import type { Scope } from './scope.js';
import { prints, turnTests } from './separators.js';

const CONVERSIONS = ['%d', '%02d', '%2d', '%ld', '%c', '%s', '%f', '%.0f', '%.1f', '%.2f', '%.3f', '%g'];
const READ_CONVERSIONS = ['%d', '%f', '%lf', '%ld', ' %c', '%s', '%[^\\n]'];
const TRAILING_SEPARATOR = /(?: |\\t|, ?)(?=["']$)/;

/** The name of the call that a token is an argument of. */
export function callAround(program: Program, token: Node): string {
  const call = ancestor(token, ({ type }) => program.grammar.calls.includes(type));
  return (call && calledName(call)?.text) ?? '';
}

/** The wrong conversion in a format, and separators that should come only between items. */
export function mutatePrinting(scope: Scope): void {
  const { program, routine } = scope;
  const { strings, characters, readers } = program.grammar;
  const literals = program.tokens
    .slice(routine.body.first, routine.body.last)
    .filter(({ type }) => strings.includes(type) || characters.includes(type));
  for (const literal of literals) {
    const statement = statementAt(program, literal);
    if (readers.includes(callAround(program, literal))) mutateReadFormat(scope, literal);
    else if (statement && prints(program, statement)) {
      mutateFormat(scope, literal, literals);
      separateBetween(scope, statement, literal);
    }
  }
}

function mutateFormat({ program, suggest }: Scope, literal: Node, all: Node[]): void {
  const holes = [...literal.text.matchAll(program.grammar.formatHoles(literal) ?? /$^/g)].filter(([hole]) =>
    hole.startsWith('%'),
  );
  for (const { 0: hole, index } of holes) {
    const sharing = all.filter(({ text }) => text.includes(hole) && callAround(program, literal) !== '');
    for (const other of CONVERSIONS) {
      const weight = other.at(-1) === hole.at(-1) ? 0.3 : 0.05;
      const once = literal.text.slice(0, index) + other + literal.text.slice(index + hole.length);
      suggest.edit(weight, () => replaceRange(program, literal, once));
      suggest.edit(weight, () => replaceRange(program, literal, literal.text.replaceAll(hole, other)));
      const printed = sharing.filter((each) => !program.grammar.readers.includes(callAround(program, each)));
      if (printed.length < 2 || printed[0] !== literal) continue;
      suggest.edit(weight, () =>
        together(printed.map((each) => replaceRange(program, each, each.text.replaceAll(hole, other)))),
      );
    }
  }
}

function mutateReadFormat({ program, suggest }: Scope, literal: Node): void {
  const holes = [...literal.text.matchAll(/%[^a-z]*l?[a-z]/g)].map(([hole]) => hole);
  if (holes.length === 0) return;
  suggest.edit(0.6, () => replaceRange(program, literal, `"${holes.join(' ')}"`));
  for (const hole of new Set(holes)) {
    for (const other of READ_CONVERSIONS)
      suggest.edit(0.08, () => replaceRange(program, literal, literal.text.replaceAll(hole, other)));
  }
}

/** Prints a separator only when another item follows, or only when one came before. */
function separateBetween(scope: Scope, statement: Statement, literal: Node): void {
  const { program, suggest } = scope;
  const loops = loopsAround(statement.parent);
  if (loops.length === 0) return;
  const trailing = TRAILING_SEPARATOR.exec(literal.text)?.[0];
  const separator = JSON.stringify(expectedSeparator(scope.context.problem));
  const bare = literal.text.replace(TRAILING_SEPARATOR, '');
  const item = bare.length <= 2 ? '' : textOf(program, statement).replace(literal.text, () => bare);
  const tests = [
    ...loops.slice(0, 2).flatMap((loop, depth) =>
      Object.values(turnTests(program, loop))
        .flat()
        .map((text) => ({ text, weight: depth === 0 ? 0.4 : 0.1 })),
    ),
    ...conditionsAt(scope, statement.start).map(({ text, weight }) => ({ text, weight: weight * 0.15 })),
  ];
  for (const { text, weight } of tests) {
    const between = guarded(program, text, program.grammar.print(separator));
    for (const parts of [
      [item, between],
      [between, item],
    ]) {
      suggest.edit(weight * (trailing ? 1.5 : 0.6), () =>
        replaceStatement(program, statement, parts.filter(Boolean).join('\n')),
      );
    }
  }
}

/** What most often stands between two items on a line of the expected outputs. */
function expectedSeparator({ tests }: Problem): string {
  const found = tests.flatMap(({ expected }) => expected.slice(0, 200).match(/(?<=\S)(, ?|[ \t])(?=\S)/g) ?? []);
  const count = (separator: string): number => found.filter((each) => each === separator).length;
  return [...new Set(found)].sort((a, b) => count(b) - count(a))[0] ?? ' ';
}
