/** The wrong one of a family of names: a constant, an object's member, the object itself, or one of its methods. */
import type { Problem } from '../../../../problem/index.js';
import {
  child,
  editOf,
  fieldsOf,
  fieldText,
  fieldUsesIn,
  interchangeable,
  membersBeside,
  type Node,
  ownMemberIn,
  type Program,
  parametersOf,
  piece,
  type Routine,
  replaceRange,
  spelling,
  together,
} from '../../../../program/index.js';
import { calleeOf, callsIn, nameOfCall, receiverOf } from '../../../evidence/facts/effects.js';
import { isConstructor } from '../../../evidence/facts/stubs.js';
import { callersOf, fieldsFor, otherPrograms, otherSources, referenceFor } from '../../../files/context.js';
import type { Scope } from '../scope.js';

/** Constants of the libraries that stand for one another, if the task names them. */
const LIBRARY_FAMILIES = [/^E[A-Z]{3,}$/, /^(M(IN|AX)_VALUE|\w+_M(IN|AX))$/];
const MAX_FAMILY = 12;

const isAccess = ({ type, field }: Node): boolean =>
  /^(attribute|field_access|field_expression)$/.test(type) && field !== 'function';

function enumsIn({ grammar }: Program, text: string): string[][] {
  const bare = text.replace(new RegExp(grammar.comment, 'g'), '').replace(/\([^()]*\)/g, '');
  return [...bare.matchAll(/\benum\b[^{;]{0,80}\{([^};]*)/g)].map(([, list = '']) =>
    list.split(',').flatMap((entry) => /\w+/.exec(entry) ?? []),
  );
}

/** The enums and the macros of the student's files, and the library's constants that the task uses. */
function familiesOf(problem: Problem, program: Program): string[][] {
  const own = [program.source, ...otherSources(problem)].join('\n');
  const words = `${program.source} ${callersOf(problem)} ${referenceFor(problem)}`.match(/\b[A-Z_]{4,}\b/g) ?? [];
  const macros = own.match(/(?<=#define )\w+(?= +\S)/g) ?? [];
  const library = [...new Set(words)].filter((word) => !referenceFor(problem).includes(`#define ${word}`));
  return [
    ...enumsIn(program, own),
    macros,
    ...LIBRARY_FAMILIES.map((pattern) => library.filter((word) => pattern.test(word))),
  ];
}

export function mutateConstantNames({ program, suggest, context, nodes }: Scope): void {
  const names = nodes.filter(
    (node) =>
      node.type === 'identifier' &&
      !program.variableAt.get(node)?.binding &&
      !/^(switch_label|case_statement)$/.test(node.parent?.type ?? ''),
  );
  const families = program.grammar.typed ? familiesOf(context.problem, program) : [];
  for (const name of suggest.eachOf(names))
    for (const family of families.filter((each) => each.includes(name.text)))
      for (const other of family.slice(0, MAX_FAMILY))
        suggest.edit(1.2 / family.length, () => replaceRange(program, name, other));
}

/** Those that the other operators do not know: of a record in a header, or of another object of one's own class. */
function rivalMembers({ program, context }: Scope, name: string): string[] {
  if (/^c/.test(program.language))
    return otherPrograms(context.problem).flatMap((header) => membersBeside(header, name));
  const fields = fieldsOf(program);
  const field = fields.find((each) => each.name === name);
  const rivals = fields.filter(
    ({ owner, type }) => owner === field?.owner && interchangeable(program, type, field.type),
  );
  return rivals.map((each) => each.name).filter((other) => other !== name);
}

export function mutateOthersMembers(scope: Scope): void {
  const { program, suggest, nodes } = scope;
  const members = nodes.flatMap((node) => (isAccess(node) && !ownMemberIn(node) && node.children[2]) || []);
  for (const member of suggest.eachOf(members)) {
    const rivals = rivalMembers(scope, member.text);
    for (const name of rivals) suggest.edit(1 / (rivals.length + 1), () => replaceRange(program, member, name));
  }
}

/** What stands before a member's name, and what would if it were the other object's. */
interface Prefix {
  start: number;
  end: number;
  opposite: string;
}

function prefixesFor({ program, routine, context, nodes }: Scope, other: string): [own: Prefix[], theirs: Prefix[]] {
  const fields = fieldsFor(context.problem, program, routine);
  const methods = program.routines.filter(({ owner }) => owner === routine.owner);
  const isMember = (name: string): boolean => [...fields, ...methods].some((each) => each.name === name);
  const theirs = nodes.flatMap((node): Prefix[] => {
    const [dot, member] = program.tokens.slice(node.last, node.last + 2);
    if (node.text !== other || dot?.text !== '.' || !member || !isMember(member.text)) return [];
    const opposite = fieldText(program, routine, member.text).slice(0, -member.text.length);
    return [{ start: node.start, end: member.start, opposite }];
  });
  const uses = fieldUsesIn(program, routine, fields).map(({ node }) => ({ node, name: ownMemberIn(node) ?? node }));
  const calls = callsIn(program, routine.node)
    .filter((call) => methods.includes(calleeOf(program, call) as Routine))
    .map((call) => ({ node: call, name: program.tokens[call.first + (receiverOf(call) ? 2 : 0)] as Node }));
  const own = [...uses, ...calls].map(({ node, name }) => ({
    start: node.start,
    end: name.start,
    opposite: `${other}.`,
  }));
  return [own, theirs];
}

/** A method on two objects of its class that takes one for the other, in one place or throughout. */
export function swapObjects(scope: Scope): void {
  const { program, routine, suggest } = scope;
  const turned = ({ start, end, opposite }: Prefix) => editOf(program, [piece(start, end, opposite)]);
  for (const { name } of routine.owner === '' ? [] : parametersOf(program, routine)) {
    const [own, theirs] = prefixesFor(scope, name);
    const isOfClass = program.variables.some((each) => each.name === name && each.type.includes(routine.owner));
    if (theirs.length === 0 && !isOfClass && name !== 'other') continue;
    for (const prefix of suggest.eachOf([...own, ...theirs])) suggest.edit(0.4, () => turned(prefix));
    if (own.length > 0 && theirs.length > 0) suggest.edit(0.8, () => together([...own, ...theirs].map(turned)));
  }
}

/** `self.left()` for `self.right()`. The other languages' bare calls are changed as tokens. */
export function mutateOwnMethods({ program, routine, suggest }: Scope): void {
  const calls = callsIn(program, routine.node).filter((call) => spelling(receiverOf(call) ?? call) === 'self');
  for (const call of suggest.eachOf(calls)) {
    const callee = calleeOf(program, call);
    const name = child(child(call, 'function'), 'attribute');
    if (!callee || !name) continue;
    const others = program.routines.filter(
      (each) =>
        each.owner === callee.owner &&
        ![routine.name, nameOfCall(call)].includes(each.name) &&
        !isConstructor(each) &&
        parametersOf(program, each).length === parametersOf(program, callee).length,
    );
    for (const other of others) suggest.edit(0.6 / others.length, () => replaceRange(program, name, other.name));
  }
}
