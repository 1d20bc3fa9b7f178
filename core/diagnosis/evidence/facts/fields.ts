/** Slips with the fields of a class: a value that goes to a local, and state that objects share or give away. */
import {
  child,
  descendants,
  type Edit,
  editOf,
  type Field,
  fieldsOf,
  fieldText,
  fieldUsesIn,
  insertStatements,
  type Node,
  ownMemberIn,
  type Program,
  piece,
  type Routine,
  replaceRange,
  spelling,
  statementAt,
  structural,
  textOf,
  together,
  type Variable,
} from '../../../program/index.js';
import { fieldsFor } from '../../files/context.js';
import { assignmentOf, ownStatements, returnedBy, writeAt } from './effects.js';
import type { Detector, Fact, Subject } from './fact.js';
import { isConstructor } from './stubs.js';

const methodsOf = ({ routines }: Program): Routine[] => routines.filter(({ owner }) => owner !== '');

const isTarget = (use: Node): boolean => use.field === 'left' && use.parent?.children[1]?.text === '=';

function asField(program: Program, routine: Routine, uses: readonly Node[]): Edit | null {
  return together(uses.map((use) => replaceRange(program, use, fieldText(program, routine, use.text))));
}

/** `name = name`, where the parameter hides the field. */
export const selfAssignments: Detector = ({ program }) => {
  const found = methodsOf(program).flatMap((routine) =>
    ownStatements(program, routine).flatMap((statement) => {
      const { target, value } = assignmentOf(program, statement) ?? {};
      const isSame = statement.kind === 'simple' && target?.type === 'identifier' && target.text === value?.text;
      return isSame ? { target, mend: asField(program, routine, [target]) } : [];
    }),
  );
  const all = together(found.map(({ mend }) => mend));
  return found.map(({ target, mend }, i) => ({
    at: target,
    cause: 'assigned-to-itself',
    names: { name: target.text },
    certain: true,
    mends: [i === 0 ? all : mend],
  }));
};

/** In Python a bare name is never the field: it is unknown, or a local that is lost when the method ends. */
function bareName(program: Program, routine: Routine, { name, binding, uses }: Variable): Fact[] {
  const isMember = descendants(program.root).some((node) => ownMemberIn(node)?.text === name);
  const isField = fieldsOf(program).some((field) => field.name === name && field.owner === routine.owner);
  const [first] = uses;
  if (!first || binding?.parameter || !(binding ? isMember : isField)) return [];
  const isInText = program.tokens.some(({ text }) => /^[fF]["']/.test(text) && text.includes(`{${name}`));
  const isLost = uses.every(isTarget) && !isInText;
  // A local of the same name is a slip only if no line of the method passes it on to the field.
  const isPassedOn = descendants(routine.node).some((node) => ownMemberIn(node)?.text === name && isTarget(node));
  if (binding && isPassedOn && !isLost) return [];
  const certain = !binding || isLost;
  return [{ at: first, cause: 'missing-self', names: { name }, certain, mends: [asField(program, routine, uses)] }];
}

/** `int count = 0;` in a method, where `count` is a field. */
function declaredAgain({ program, problem }: Subject, routine: Routine, { name, binding, uses }: Variable): Fact[] {
  const statement = binding?.value && !binding.parameter ? statementAt(program, binding.name) : undefined;
  const fields = fieldsFor(problem, program, routine).filter((field) => field.name === name);
  if (!binding || statement?.kind !== 'declaration' || fields.length === 0) return [];
  if (fieldUsesIn(program, routine, fields).some(({ node }) => isTarget(node))) return [];
  const isLost = uses.every((use) => use === binding.name || writeAt(program, use));
  const mend = editOf(program, [structural(piece(statement.start, binding.name.start, ''))]);
  return [{ at: binding.name, cause: 'hides-field', names: { name }, certain: isLost, mends: [mend] }];
}

export const localsForFields: Detector = (subject) => {
  const { program } = subject;
  return program.variables.flatMap((variable) => {
    const { routine } = variable;
    if (!routine?.owner) return [];
    return program.grammar.typed ? declaredAgain(subject, routine, variable) : bareName(program, routine, variable);
  });
};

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
