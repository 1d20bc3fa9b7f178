import {
  contains,
  descendants,
  type Edit,
  editOf,
  type Node,
  type Program,
  piece,
  type Statement,
  structural,
  together,
} from '../../../program/index.js';
import type { Scope } from './scope.js';

/** The `if`s that stand side by side from this one on, or none if it is not the first. */
function runFrom(first: Statement): Statement[] {
  const { statements, form } = first.parent;
  const index = statements.indexOf(first);
  if (form === 'chain' || statements[index - 1]?.kind === 'if') return [];
  const end = statements.findIndex(({ kind }, i) => i >= index && kind !== 'if');
  return statements.slice(index, end < 0 ? undefined : end);
}

function strictSigns(program: Program, run: Statement[]): Node[] {
  const conditions = program.statements.flatMap(
    (each) => (each.kind === 'if' && run.some((outer) => contains(outer, each)) && each.condition) || [],
  );
  const isOfVariables = ({ children: [left, , right] }: Node) =>
    [left, right].every((side) => side && !program.grammar.numbers.includes(side.type));
  return conditions
    .flatMap((condition) => descendants(condition))
    .filter(({ text, parent }) => /^[<>]$/.test(text) && parent && isOfVariables(parent));
}

function chained(program: Program, run: Statement[]): Edit | null {
  if (run.length < 2 || run.slice(0, -1).some(({ bodies }) => bodies.length > 1)) return null;
  const link = program.grammar.braces ? 'else ' : 'el';
  return editOf(
    program,
    run.slice(1).map(({ start }) => structural(piece(start, start, link, 2))),
  );
}

/** Cases that all leave out equal values. Once they allow for them, several may hold at once, and must be chained. */
export function allowTies({ program, routine, suggest }: Scope): void {
  for (const first of suggest.eachOf(program.statements.filter((each) => contains(routine.body, each)))) {
    const run = runFrom(first);
    const signs = strictSigns(program, run);
    if (signs.length < 2) continue;
    const loosened = editOf(
      program,
      signs.map(({ start, end, text }) => piece(start, end, `${text}=`)),
    );
    suggest.edit(0.5, () => loosened);
    suggest.edit(0.5, () => together([loosened, chained(program, run)]));
  }
}
