import {
  ancestor,
  type Body,
  child,
  contains,
  isVisible,
  type Node,
  type Program,
  plainType,
  statementAt,
  textOf,
  typeOf,
  typeOfVariable,
  type Variable,
  zeroOf,
} from '../../../program/index.js';
import type { Mend, Remedy } from '../fault.js';
import { deletion, insertion, replacement } from '../lines.js';
import { strayUses } from './names.js';
import { insertAfterDeclarations, insertStatement, nodesOn, routineOn, startsOn, variableOn } from './place.js';

const DECLARATIONS = ['declaration', 'local_variable_declaration'];

export function declarationOf({ binding }: Variable): Node | null {
  return binding && ancestor(binding.name, ({ type }) => DECLARATIONS.includes(type));
}

export function declaredBy(program: Program, declaration: Node): Variable[] {
  return program.variables.filter((variable) => declarationOf(variable) === declaration);
}

/** Leaves a declaration's initial values where they are, as assignments. */
function toAssignments(program: Program, declaration: Node): Mend {
  const assignments = declaredBy(program, declaration).flatMap(({ name, binding }) =>
    binding?.value ? `${name} = ${textOf(program, binding.value)}` : [],
  );
  const inHeader = declaration.parent?.type === 'for_statement';
  if (assignments.length === 0 && !inHeader) return [deletion(program.source, declaration)];
  return [replacement(declaration, `${assignments.join(inHeader ? ', ' : '; ')};`)];
}

function hoist(program: Program, declaration: Node, body: Body): Mend {
  const variables = declaredBy(program, declaration);
  // An array or a constant cannot be given its value later.
  if (variables.some(({ type }) => /const|static|\$\[/.test(type))) {
    return [
      insertAfterDeclarations(program, body, textOf(program, declaration)),
      deletion(program.source, declaration),
    ];
  }
  const isKnown = (variable: Variable): boolean =>
    program.variables.some(
      (other) =>
        other !== variable && other.name === variable.name && other.routine && isVisible(other, declaration.start),
    );
  const declarations = variables
    .filter((variable) => !isKnown(variable))
    .map(({ type, name }) => `${type.replace('$', () => name)};`);
  return [
    ...declarations.map((text) => insertAfterDeclarations(program, body, text)),
    ...toAssignments(program, declaration),
  ];
}

/** C90 wants declarations at the top of a block. The compiler names only the first of a run, so all are moved. */
export const declareAtTop: Remedy = (site) => {
  const { program } = site;
  const routine = routineOn(site);
  if (!routine) return [];
  const late = program.statements.filter(
    ({ kind, parent, start }) =>
      kind === 'declaration' &&
      parent.form === 'block' &&
      parent.statements.some((other) => other.start < start && other.kind !== 'declaration'),
  );
  const inLoops = program.statements.flatMap(({ node }) =>
    node.type === 'for_statement' ? (child(node, 'initializer') ?? []) : [],
  );
  return [
    [
      ...late
        .filter((each) => contains(routine.node, each))
        .flatMap(({ node, parent }) => hoist(program, node, parent)),
      ...inLoops
        .filter((node) => node.type === 'declaration' && contains(routine.node, node))
        .flatMap((node) => hoist(program, node, routine.body)),
    ],
  ];
};

/** For a variable that is used outside the block that declares it. */
export const widenScope: Remedy = (site) => {
  const { program, parts } = site;
  const routine = routineOn(site);
  const inner = program.variables.filter((variable) => variable.name === parts.name && variable.routine === routine);
  const [first] = inner;
  if (!routine || !first || strayUses(site).length === 0) return [];
  const declared = `${first.type.replace('$', () => first.name)} = ${zeroOf(program, plainType(first.type))};`;
  const declarations = inner.flatMap((variable) => declarationOf(variable) ?? []);
  if (declarations.some((declaration) => declaredBy(program, declaration).length > 1)) return [];
  return [
    [
      insertStatement(program, routine.body, 0, declared),
      ...declarations.flatMap((node) => toAssignments(program, node)),
    ],
  ];
};

export const declare: Remedy = (site) => {
  const { program, parts } = site;
  const { grammar, tokens } = program;
  const [routine, [use]] = [routineOn(site), strayUses(site)];
  if (!routine || !use || tokens[use.last]?.text === '(') return [];
  const value = tokens[use.last]?.text === '=' ? child(use.parent, 'right') : null;
  const guess = value ? typeOf(program, value) : '';
  // In C a character is read into an `int`, and a comparison gives one.
  const trusted = guess && !guess.includes('[') && !(grammar.looseNumbers && ['char', 'boolean'].includes(guess));
  return [...new Set([trusted ? guess : 'int', 'double'])].flatMap((type) => {
    const startsStatement = statementAt(program, use)?.start === use.start || tokens[use.first - 2]?.text === 'for';
    const inPlace = value && startsStatement && grammar.declaresAnywhere ? [[insertion(use.start, `${type} `)]] : [];
    const text = `${type} ${parts.name}${value && grammar.looseNumbers ? '' : ` = ${zeroOf(program, type)}`};`;
    const before = routine.body.statements.findIndex(({ kind, end }) => kind !== 'declaration' || end > use.start);
    return [...inPlace, [insertStatement(program, routine.body, Math.max(0, before), text)]];
  });
};

export const dropRedeclaration: Remedy = (site) => {
  const again = site.program.variables.findLast(
    ({ name, binding }) => name === site.parts.name && binding && startsOn(site, binding.name),
  );
  const declaration = again && declarationOf(again);
  return declaration && declaredBy(site.program, declaration).length === 1
    ? [toAssignments(site.program, declaration)]
    : [];
};

function plainValues(program: Program, type: string): string[] {
  const zero = zeroOf(program, type);
  if (zero === program.grammar.words.false && zero !== '0') return [zero, program.grammar.words.true];
  return zero === '0' ? [zero, '1', '-1'] : [zero];
}

export const initialise: Remedy = (site) => {
  const variable = variableOn(site);
  const binding = variable?.binding;
  if (!variable || !binding || binding.value || binding.parameter || variable.type.includes('$[')) return [];
  return plainValues(site.program, plainType(variable.type)).map((value) => [
    insertion(binding.name.end, ` = ${value}`),
  ]);
};

export const addReturn: Remedy = (site) => {
  const { program } = site;
  const routine = routineOn(site);
  if (!routine) return [];
  const { body, returnType, name } = routine;
  const type = plainType(returnType);
  const variables = program.variables.filter(
    (variable) =>
      variable.routine === routine && isVisible(variable, body.end) && typeOfVariable(program, variable) === type,
  );
  const [zero = '0', ...others] = plainValues(program, type);
  const values = name === 'main' ? [zero] : [zero, ...variables.map((variable) => variable.name).reverse(), ...others];
  const bare = nodesOn(site, ['return_statement']).find(({ children }) => children.length === 2);
  return values.map((value) => [
    bare
      ? insertion(bare.end - 1, ` ${value}`)
      : insertStatement(program, body, body.statements.length, `return ${value};`),
  ]);
};
