/** A `malloc` whose size is wrong whatever the count. */
import {
  argumentsOf,
  child,
  descendants,
  type Edit,
  joined,
  type Node,
  type Program,
  replaceRange,
  textOf,
  withoutBrackets,
} from '../../../program/index.js';
import { lineOf } from '../clue.js';
import { repeats } from './edits.js';
import { isCallOf, isSame } from './nodes.js';
import { allocated, isSizeof, itemOf, type Storage } from './storage.js';
import type { Suspect } from './suspect.js';

const squeezed = (text: string): string => text.replace(/\s/g, '');

/** Whether the type's name is one that a `typedef` gives to a pointer. */
function namesPointer({ root }: Program, name: string): boolean {
  const aliases = root.children.filter(({ type }) => type === 'type_definition').flatMap(({ children }) => children);
  return aliases.some((each) => each.type === 'pointer_declarator' && child(each, 'declarator')?.text === name);
}

function wrongSize(program: Program, { node, target }: Storage): [cause: string, mend: Edit | null] | null {
  const [bytes] = isCallOf(node, 'malloc') ? argumentsOf(node) : [];
  if (!bytes || !target) return null;
  const item = itemOf(program, target);
  const [size, inner] = descendants(bytes).filter(isSizeof);
  if (!size) {
    const scaled = joined(program, textOf(program, bytes), '*', `sizeof(${item})`);
    return /^\*|char$/.test(item) ? null : ['size-in-items', replaceRange(program, bytes, scaled)];
  }
  const operand = withoutBrackets(child(size, 'value') ?? child(size, 'type') ?? size);
  const written = textOf(program, operand);
  if (inner && inner.end <= size.end) return ['size-of-size', replaceRange(program, size, written)];
  if (program.variableAt.get(operand)?.type === 'int $')
    return ['size-of-size', replaceRange(program, size, `${written} * sizeof(${item})`)];
  const isPointer = isSame(operand, target) || written.endsWith('*') || namesPointer(program, written);
  if (squeezed(written) === squeezed(item) || (!isPointer && item.startsWith('*'))) return null;
  if (isPointer) return ['size-of-wrong-type', replaceRange(program, operand, item)];
  // Two names may well mean one type.
  return /^(char|short|int|float)$/.test(written) ? ['size-of-wrong-type', replaceRange(program, operand, item)] : null;
}

export function allocationSize(program: Program, storage: Storage, line: number): Suspect | null {
  const [cause, mend] = wrongSize(program, storage) ?? [];
  if (!cause) return null;
  const isRepeat = (node: Node): boolean => node !== storage.node && isSame(node, storage.node);
  const others = descendants(program.root)
    .filter(isRepeat)
    .map((node) => wrongSize(program, allocated(node))?.[1] ?? null);
  const names = { origin: String(lineOf(program, storage.node)) };
  return { cause, line, names, mends: repeats([mend ?? null, ...others]) };
}
