/** A value that was meant for a field, and goes to a local or a parameter. */
import {
  descendants,
  type Edit,
  editOf,
  fieldsOf,
  fieldText,
  fieldUsesIn,
  type Node,
  ownMemberIn,
  type Program,
  piece,
  type Routine,
  replaceRange,
  statementAt,
  structural,
  together,
  type Variable,
} from '../../../program/index.js';
import { fieldsFor } from '../../files/context.js';
import { assignmentOf, ownStatements, writeAt } from './effects.js';
import type { Detector, Fact, Subject } from './fact.js';

export const methodsOf = ({ routines }: Program): Routine[] => routines.filter(({ owner }) => owner !== '');

export const isTarget = (use: Node): boolean => use.field === 'left' && use.parent?.children[1]?.text === '=';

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
