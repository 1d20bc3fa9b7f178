/** The fields of a program's classes, alike in every language that has them. */

import { typeOfMember } from './members.js';
import type { Program } from './program.js';
import { classAround, type Routine } from './statements.js';
import { child, contains, descendants, type Node } from './tree.js';
import { plainType } from './variables.js';

export interface Field {
  name: string;
  /** Its class. */
  owner: string;
  /** As `plainType` gives it. Empty if the language does not say. */
  type: string;
  /** Where it is declared, or in Python first given a value. */
  at: Node;
  value: Node | null;
}

const ownerOf = (node: Node): string => child(classAround(node), 'name')?.text ?? '';

/** The `x` of `self.x`, `this.x` or `this->x`. */
export function ownMemberIn({ children: [object, dot, member] }: Node): Node | null {
  return /^(self|this)$/.test(object?.text ?? '') && /^(\.|->)$/.test(dot?.text ?? '') && member?.field !== 'name'
    ? (member ?? null)
    : null;
}

function assignedFields({ root }: Program): Field[] {
  return descendants(root).flatMap((node): Field[] => {
    const target = node.type === 'assignment' ? child(node, 'left') : null;
    const isInClassBody = node.parent?.parent?.parent?.type === 'class_definition' && target?.type === 'identifier';
    const at = target && (isInClassBody ? target : ownMemberIn(target));
    return at ? [{ name: at.text, owner: ownerOf(node), type: '', at, value: child(node, 'right') }] : [];
  });
}

function declaredFields(program: Program): Field[] {
  if (program.language === 'java')
    return program.variables.flatMap(({ name, type, binding }) =>
      binding?.name.parent?.parent?.type === 'field_declaration'
        ? { name, owner: ownerOf(binding.name), type: plainType(type), at: binding.name, value: binding.value }
        : [],
    );
  return program.tokens
    .filter(
      ({ type, parent }) =>
        type === 'field_identifier' && /^(field_declaration|(pointer|array)_declarator)$/.test(parent?.type ?? ''),
    )
    .map((at) => ({
      name: at.text,
      owner: ownerOf(at),
      type: typeOfMember(program, at.text),
      at,
      value: child(at.parent, 'default_value'),
    }));
}

const known = new WeakMap<Program, Field[]>();

export function fieldsOf(program: Program): Field[] {
  let fields = known.get(program);
  if (!fields) {
    const all = program.grammar.typed ? declaredFields(program) : assignedFields(program);
    fields = all.filter(
      (field) => all.find(({ name, owner }) => name === field.name && owner === field.owner) === field,
    );
    known.set(program, fields);
  }
  return fields;
}

/** How a method names a field of its own object. */
export function fieldText(program: Program, routine: Routine, name: string): string {
  if (!program.grammar.typed) return `self.${name}`;
  const isHidden = program.variables.some((each) => each.routine === routine && each.name === name);
  return isHidden ? `this${program.language === 'java' ? '.' : '->'}${name}` : name;
}

/** Each mention of one of these fields in a method, as a whole expression. */
export function fieldUsesIn(
  program: Program,
  routine: Routine,
  fields: readonly Field[],
): { node: Node; field: Field }[] {
  return descendants(routine.node).flatMap((node) => {
    const isBare =
      program.grammar.typed &&
      node.type === 'identifier' &&
      program.grammar.isReference(node) &&
      !program.variableAt.get(node)?.routine;
    const name = isBare ? node.text : ownMemberIn(node)?.text;
    const field = fields.find((each) => each.name === name);
    return field && contains(routine.body, node) ? { node, field } : [];
  });
}
