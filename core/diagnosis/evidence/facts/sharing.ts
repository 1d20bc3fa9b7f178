/** State that objects or calls share without meaning to, or that an object gives away. */
import {
  argumentsOf,
  child,
  descendants,
  type Edit,
  editOf,
  type Field,
  fieldsOf,
  fieldUsesIn,
  insertStatements,
  type Node,
  ownMemberIn,
  type Program,
  piece,
  type Routine,
  replaceRange,
  spelling,
  structural,
  textOf,
  together,
} from '../../../program/index.js';
import { fieldsFor } from '../../files/context.js';
import { assignmentOf, callsIn, nameOfCall, ownStatements, receiverOf, returnedBy, writeAt } from './effects.js';
import type { Detector, Fact } from './fact.js';
import { isTarget, methodsOf } from './fields.js';
import { isConstructor } from './stubs.js';

function isChangedByMethods(program: Program, field: Field): boolean {
  return methodsOf(program).some((routine) =>
    fieldUsesIn(program, routine, [field]).some(({ node }) => {
      const isPut = /^(put|putIfAbsent|computeIfAbsent|merge|setdefault|update)$/.test(
        program.tokens[node.last + 1]?.text ?? '',
      );
      return isPut || writeAt(program, node) !== null;
    }),
  );
}

/** Moves a class's own list or dictionary into its constructor, or into a new one in its place. */
function perObject(program: Program, { name, owner, at, value }: Field): Edit | null {
  const line = at.parent as Node;
  const assignment = `self.${name} = ${textOf(program, value as Node)}`;
  const made = methodsOf(program).find((each) => each.owner === owner && isConstructor(each));
  const indent = /[ \t]*$/.exec(program.source.slice(0, line.start))?.[0] ?? '';
  if (!made) return replaceRange(program, line, `def __init__(self):\n${indent}${indent}${assignment}`);
  const [only, more] = made.body.statements;
  const set =
    only && !more && spelling(only.node) === 'pass'
      ? replaceRange(program, only, assignment)
      : insertStatements(program, made.body, 0, assignment);
  return together([editOf(program, [piece(line.start, line.end, '')]), set]);
}

/** State that belongs to the class, and so to all its objects at once. A count of the objects rightly does. */
export const sharedFields: Detector = ({ program }) =>
  fieldsOf(program).flatMap((field): Fact[] => {
    const { name, at, value } = field;
    const fact = { at, cause: 'shared-field', names: { name }, certain: false };
    if (program.language === 'java') {
      const keyword = descendants(at.parent?.parent ?? at).find(({ text }) => text === 'static');
      const next = keyword && program.tokens[keyword.last];
      return next && isChangedByMethods(program, field)
        ? [{ ...fact, mends: [editOf(program, [structural(piece(keyword.start, next.start, ''))])] }]
        : [];
    }
    const isContainer = at.parent?.type === 'assignment' && /^(list|dictionary|set|call)$/.test(value?.type ?? '');
    const isSetAnew = descendants(program.root).some((node) => ownMemberIn(node)?.text === name && isTarget(node));
    return isContainer && !isSetAnew && isChangedByMethods(program, field)
      ? [{ ...fact, mends: [perObject(program, field)] }]
      : [];
  });

function copyOf(program: Program, { type, value }: Field, text: string): string | null {
  if (!program.grammar.typed)
    return { list: `list(${text})`, dictionary: `dict(${text})`, set: `set(${text})` }[value?.type ?? ''] ?? null;
  if (program.language !== 'java') return null;
  return type.endsWith('[]') ? `${text}.clone()` : /^(Array)?List</.test(type) ? `new ArrayList<>(${text})` : null;
}

/** A method hands out the object's own list. That is common, and a bug only if a test then changes it. */
export const exposedFields: Detector = ({ program, problem }) =>
  methodsOf(program).flatMap((routine) => {
    const returned = ownStatements(program, routine).map(returnedBy);
    return fieldUsesIn(program, routine, fieldsFor(problem, program, routine)).flatMap(({ node, field }): Fact[] => {
      const copy = returned.includes(node) ? copyOf(program, field, textOf(program, node)) : null;
      return copy
        ? [
            {
              at: node,
              cause: 'exposed-field',
              names: { name: field.name },
              certain: false,
              mends: [replaceRange(program, node, copy)],
            },
          ]
        : [];
    });
  });

function reorders(program: Program, routine: Routine, name: string): boolean {
  return callsIn(program, routine.node).some(
    (call) =>
      /^(sort|reverse|remove|pop)$/.test(nameOfCall(call)) &&
      [receiverOf(call), argumentsOf(call)[0]].some((each) => each?.text === name),
  );
}

/** `best = self.scores`, and then `best.sort()`. */
export const aliasedFields: Detector = ({ program, problem }) =>
  methodsOf(program).flatMap((routine) => {
    const assignments = ownStatements(program, routine).flatMap((each) => assignmentOf(program, each) ?? []);
    return fieldUsesIn(program, routine, fieldsFor(problem, program, routine)).flatMap(({ node, field }): Fact[] => {
      const name = assignments.find(({ value }) => value === node)?.target.text;
      const text = textOf(program, node);
      const copy = copyOf(program, field, text) ?? (program.grammar.typed ? null : `list(${text})`);
      if (!name || !copy || !reorders(program, routine, name)) return [];
      return [
        {
          at: node,
          cause: 'aliased-field',
          names: { name, code: text },
          certain: false,
          mends: [replaceRange(program, node, copy)],
        },
      ];
    });
  });

/** `def add(item, items=[])`: the one list serves every call. */
export const sharedDefaults: Detector = ({ program }) =>
  (program.language === 'python' ? program.variables : []).flatMap(({ name, binding, routine, uses }): Fact[] => {
    const value = binding?.parameter ? child(binding.name.parent, 'value') : null;
    const isKept = uses.some((use) => writeAt(program, use) || use.field === 'right');
    if (!value || !routine || !isKept || !/^(list|dictionary)$/.test(value.type)) return [];
    const fresh = insertStatements(
      program,
      routine.body,
      0,
      `if ${name} is None:\n    ${name} = ${textOf(program, value)}`,
    );
    return [
      {
        at: value,
        cause: 'shared-default',
        names: { name },
        certain: false,
        mends: [together([replaceRange(program, value, 'None'), fresh])],
      },
    ];
  });
