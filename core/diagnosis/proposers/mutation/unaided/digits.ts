/** C and C++ let a number be stored in a text, where it is taken for a character's code. */
import {
  argumentsOf,
  calledName,
  child,
  descendants,
  joined,
  type Node,
  type Program,
  replaceNode,
  textOf,
  typeOf,
} from '../../../../program/index.js';
import { fieldsFor } from '../../../files/context.js';
import type { Scope } from '../scope.js';

/** The place and the value of an assignment, or of a call that appends. */
function storeOf({ grammar }: Program, node: Node): (Node | null | undefined)[] {
  if (grammar.assignments.includes(node.type)) return [child(node, 'left'), child(node, 'right')];
  const isAppending = grammar.calls.includes(node.type) && calledName(node)?.text === 'push_back';
  return isAppending ? [child(node, 'function')?.children[0], argumentsOf(node)[0]] : [];
}

export function spellNumbers({ program, routine, suggest, context }: Scope): void {
  if (program.language !== 'c' && program.language !== 'cpp') return;
  const fields = fieldsFor(context.problem, program, routine);
  for (const node of suggest.eachOf(descendants(routine.node))) {
    const [place, value] = storeOf(program, node);
    if (!place || !value || value.children.length + Number(program.variableAt.has(value)) === 0) continue;
    const type = typeOf(program, place) || fields.find(({ name }) => name === place.text)?.type;
    if ((type !== 'char' && type !== 'string') || !/^(int|long|size_t)/.test(typeOf(program, value))) continue;
    const text = textOf(program, value);
    const isWhole = type === 'string' && !program.grammar.calls.includes(node.type);
    suggest.edit(isWhole ? 0.4 : 1.2, () => replaceNode(program, value, joined(program, "'0'", '+', text)));
    if (isWhole) suggest.edit(1.2, () => replaceNode(program, value, `std::to_string(${text})`));
  }
}
