import {
  contains,
  descendants,
  fieldText,
  type Node,
  ownMemberIn,
  type Program,
  printTokens,
  spelling,
  typeOfVariable,
} from '../../../../program/index.js';
import { fieldsFor } from '../../../files/context.js';
import type { Scope } from '../scope.js';

/** The ways in which a borrowed condition's variables are filled. */
const MAX_FILLINGS = 12;

interface Tested {
  text: string;
  type: string;
}

/** The variables and fields that a condition at this place could test. */
export function subjectsAt(scope: Scope, position: number): Tested[] {
  const { program, routine, context } = scope;
  const locals = scope
    .variablesAt(position)
    .filter((each) => each.routine === routine && each.name !== 'self' && (each.binding?.name.start ?? 0) < position);
  const fields = fieldsFor(context.problem, program, routine);
  return [
    ...locals.map((variable) => ({ text: variable.name, type: typeOfVariable(program, variable) })),
    ...fields.map(({ name, type }) => ({ text: fieldText(program, routine, name), type })),
  ];
}

/** A condition of the reference's, with the student's variables and fields in the places of its own. */
export function borrowed(model: Program, condition: Node, subjects: Tested[]): string[] {
  const members = descendants(condition).filter(ownMemberIn);
  const tokens = model.tokens
    .slice(condition.first, condition.last)
    .filter((token) => !members.some((each) => contains(each, token) && each.first !== token.first));
  const constantOf = (token: Node): string | undefined => {
    const { routine, binding, name = '' } = model.variableAt.get(token) ?? {};
    return (!routine && /^[A-Z]/.test(name) && binding?.value?.text) || undefined;
  };
  const holeOf = (token: Node): string | undefined => {
    const member = members.find(({ first }) => first === token.first);
    return member ? spelling(member) : constantOf(token) ? undefined : model.variableAt.get(token)?.name;
  };
  let fillings = [new Map<string, string>()];
  for (const hole of new Set(tokens.flatMap((token) => holeOf(token) ?? []))) {
    const variable = model.variables.find(({ name }) => name === hole);
    const type = variable ? typeOfVariable(model, variable) : '';
    const fitting = subjects.filter((each) => type === '' || each.type === '' || each.type === type);
    fillings = fillings
      .flatMap((filling) =>
        fitting
          .filter(({ text }) => ![...filling.values()].includes(text))
          .map(({ text }) => new Map(filling).set(hole, text)),
      )
      .slice(0, MAX_FILLINGS);
  }
  return fillings.map((filling) =>
    printTokens(model.grammar, tokens, (token) => filling.get(holeOf(token) ?? '') ?? constantOf(token) ?? token.text),
  );
}

export function plainConditions({ program }: Scope, subjects: Tested[]): string[] {
  const { typed, words } = program.grammar;
  const isNumber = (type: string): boolean => !typed || /^(int|long|double|float)/.test(type);
  return subjects.flatMap(({ text, type }) => [
    ...(isNumber(type) ? [`${text} < 0`, `${text} <= 0`] : []),
    ...(!typed || /^bool|\[\]$/.test(type) ? [words.not + text] : []),
    ...(/^bool/.test(type) || (!typed && text.startsWith('self.')) ? [text] : []),
    ...(/^(String|List|ArrayList)\b/.test(type)
      ? [`${text}.isEmpty()`]
      : /^(string|vector)\b/.test(type)
        ? [`${text}.empty()`]
        : []),
  ]);
}
