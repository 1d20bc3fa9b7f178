import {
  ancestor,
  argumentsOf,
  calledName,
  contains,
  type Edit,
  editOf,
  insertStatements,
  type Node,
  type Program,
  piece,
  plainType,
  replaceRange,
  type Statement,
  statementAt,
  statementsIn,
  structural,
  textOf,
  together,
  type Variable,
} from '../../../program/index.js';
import type { Scope } from './scope.js';

/** For each type, the likely better ones, with the conversions that read and print them. */
const OTHER_TYPES: Record<string, [type: string, read: string, print: string][]> = {
  int: [
    ['float', '%f', '%f'],
    ['long', '%ld', '%ld'],
  ],
  float: [
    ['double', '%lf', ''],
    ['int', '%d', '%d'],
  ],
  double: [
    ['float', '%f', ''],
    ['int', '%d', '%d'],
  ],
  char: [['int', '', '']],
  short: [['int', '%d', '%d']],
};

/** The wrong type of number: for one variable, or for it and all that are computed from it. */
export function retypeVariables({ program, routine, suggest }: Scope): void {
  const declarations = statementsIn(routine.body).filter(({ kind }) => kind === 'declaration');
  const locals = program.variables.filter(
    ({ binding }) => binding && declarations.some((each) => contains(each, binding.name)),
  );
  for (const variable of locals) {
    const from = plainType(variable.type);
    const sameType = locals.filter(({ type }) => plainType(type) === from);
    for (const [type, read, print] of Object.hasOwn(OTHER_TYPES, from) ? (OTHER_TYPES[from] ?? []) : []) {
      const wanted = program.grammar.readers.length === 0 && type === 'float' ? 'double' : type;
      const weight = (program.grammar.looseNumbers ? 0.05 : 0.01) * (type === 'float' ? 1 : 0.3);
      for (const group of [[variable], withDependants(program, variable, sameType)]) {
        suggest.edit(weight, () =>
          together([...redeclared(program, group, wanted), ...reformatted(program, group, read, print)]),
        );
      }
    }
  }
}

function withDependants(program: Program, start: Variable, among: Variable[]): Variable[] {
  const group = [start];
  for (const { uses } of group) {
    for (const use of uses) {
      const assignment = ancestor(
        use,
        ({ type }) => program.grammar.assignments.includes(type) || type.endsWith('_declarator'),
      );
      const target = assignment?.children[0] && program.variableAt.get(assignment.children[0]);
      if (target && among.includes(target) && !group.includes(target)) group.push(target);
    }
  }
  return group;
}

function redeclared(program: Program, group: Variable[], type: string): (Edit | null)[] {
  const names = group.flatMap(({ binding }) => binding?.name ?? []);
  const declarations = new Set(names.map((name) => statementAt(program, name) as Statement));
  return [...declarations].flatMap((declaration) => {
    const declarators = declaration.node.children.filter(({ field }) => field === 'declarator');
    const moving = declarators.filter((each) => names.some((name) => name.start === each.start));
    const staying = declarators.filter((each) => !moving.includes(each));
    if (staying.length === 0) return [replaceRange(program, program.tokens[declaration.first] as Node, type)];
    const list = (some: Node[]): string => some.map((each) => textOf(program, each)).join(', ');
    const kept = structural(piece((declarators[0] as Node).start, (declarators.at(-1) as Node).end, list(staying)));
    const { parent } = declaration;
    const added = insertStatements(
      program,
      parent,
      parent.statements.indexOf(declaration) + 1,
      `${type} ${list(moving)};`,
    );
    return [editOf(program, [kept, ...(added?.pieces ?? []).map(structural)])];
  });
}

/** Brings the formats that read or print these variables into line. */
function reformatted(program: Program, group: Variable[], read: string, print: string): (Edit | null)[] {
  const { grammar } = program;
  const uses = group.flatMap((variable) => variable.uses);
  const calls = new Set(uses.flatMap((use) => ancestor(use, ({ type }) => grammar.calls.includes(type)) ?? []));
  return [...calls].flatMap((call) => {
    const [format, ...values] = argumentsOf(call);
    const conversion = grammar.readers.includes(calledName(call)?.text ?? '') ? read : print;
    const holes = format && grammar.strings.includes(format.type) ? grammar.formatHoles(format) : null;
    if (!format || !holes || !conversion) return [];
    const text = format.text.replace(holes, (hole) => {
      const value = values.shift();
      return value && uses.some((use) => contains(value, use)) ? conversion : hole;
    });
    return replaceRange(program, format, text) ?? [];
  });
}
