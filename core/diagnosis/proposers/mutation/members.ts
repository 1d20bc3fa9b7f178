import { child, descendants, membersBeside, replaceRange, textOf, together } from '../../../program/index.js';
import type { Scope } from './scope.js';

/** The wrong member of a record, such as `y` for `x` in a line that was copied. */
export function mutateMembers({ program, routine, suggest }: Scope): void {
  const uses = program.tokens
    .slice(routine.body.first, routine.body.last)
    .filter(({ type, parent }) => type === 'field_identifier' && parent?.type === 'field_expression');
  for (const use of suggest.eachOf(uses)) {
    const others = membersBeside(program, use.text);
    for (const name of others) suggest.edit(1 / (others.length + 1), () => replaceRange(program, use, name));
  }
}

/** `a = b` where `b = a` was meant. */
export function reverseAssignments({ program, routine, suggest }: Scope): void {
  const { grammar, variableAt } = program;
  const assignments = descendants(routine.node).filter(({ type }) => grammar.assignments.includes(type));
  for (const node of suggest.eachOf(assignments)) {
    const [left, right] = [child(node, 'left'), child(node, 'right')];
    if (!left || !right || node.children[1]?.text !== '=') continue;
    if (!variableAt.has(right) && !grammar.subscripts.includes(right.type) && !/^field_/.test(right.type)) continue;
    suggest.edit(0.3, () =>
      together([
        replaceRange(program, left, textOf(program, right)),
        replaceRange(program, right, textOf(program, left)),
      ]),
    );
  }
}
