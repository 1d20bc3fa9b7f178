/** The members of the records that a C or C++ program declares. */
import type { Program } from './program.js';
import { ancestor, child, type Node, spelling } from './tree.js';
import { plainType } from './variables.js';

interface Member {
  name: string;
  /** As `plainType` gives it. */
  type: string;
  record: Node | null;
}

const known = new WeakMap<Program, Member[]>();

function memberOf(name: Node): Member[] {
  const declaration = ancestor(name, ({ type }) => !/^(array|pointer)_declarator$/.test(type));
  const base = declaration?.type === 'field_declaration' ? child(declaration, 'type') : null;
  if (!declaration || !base) return [];
  let type = plainType(spelling(base));
  for (let node = name.parent; node && node !== declaration; node = node.parent) type += '[]';
  return [{ name: name.text, type, record: declaration.parent }];
}

function membersOf(program: Program): Member[] {
  const members =
    known.get(program) ?? program.tokens.filter(({ type }) => type === 'field_identifier').flatMap(memberOf);
  known.set(program, members);
  return members;
}

/** Empty if no record has such a member, or two differ on its type. */
export function typeOfMember(program: Program, name: string): string {
  const [type = '', ...others] = new Set(membersOf(program).flatMap((each) => (each.name === name ? each.type : [])));
  return others.length === 0 ? type : '';
}

/** The other members of the same type, in a record that has this one. */
export function membersBeside(program: Program, name: string): string[] {
  const members = membersOf(program);
  const namesakes = members.filter((member) => member.name === name);
  const isBeside = (other: Member): boolean =>
    other.name !== name && namesakes.some(({ record, type }) => record === other.record && type === other.type);
  return [...new Set(members.filter(isBeside).map((member) => member.name))];
}

/** All the members of the first record that has this one. */
export function recordWith(program: Program, name: string): Member[] {
  const members = membersOf(program);
  const record = members.find((member) => member.name === name)?.record;
  return members.filter((member) => member.record === record);
}
