/** Programs whose work never starts, and code beside a function that runs when it should not. */

import {
  child,
  contains,
  descendants,
  editOf,
  indented,
  insertStatements,
  type Node,
  type Program,
  piece,
  type Routine,
  replaceRange,
  type Statement,
  spelling,
  styleOf,
  terminated,
  textOf,
  together,
} from '../../../program/index.js';
import { resembles } from '../../compile/remedies/punctuation.js';
import { callersOf } from '../../files/context.js';
import { calleeOf, callsIn, givesValue, printsOutput, readsInput } from './effects.js';
import type { Detector, Fact } from './fact.js';
import { missingFunctions } from './stubs.js';

const GUARD = '__name__ == "__main__"';

const scriptOf = ({ routines }: Program): Statement[] =>
  routines.find(({ name }) => name === '')?.body.statements ?? [];
const mentionsOf = ({ tokens }: Program, name: string): Node[] => tokens.filter(({ text }) => text === name);
const isGuard = ({ condition }: Statement): boolean => condition !== null && spelling(condition).includes('__name__');

export const mainGuards: Detector = ({ program }) =>
  scriptOf(program).flatMap(({ kind, condition }): Fact[] => {
    const text = kind === 'if' && condition ? spelling(condition).replaceAll("'", '"') : '';
    const [left = '', right = ''] = text.replace(/[_" ]/g, '').toLowerCase().split('==');
    const isNear = (typed: string, meant: string): boolean => typed === meant || resembles(typed, meant);
    if (!condition || text === GUARD || !text.includes('_') || !isNear(left, 'name') || !isNear(right, 'main'))
      return [];
    const quote = textOf(program, condition).includes("'") ? "'" : '"';
    return [
      {
        at: condition,
        cause: 'main-guard',
        certain: true,
        mends: [replaceRange(program, condition, GUARD.replaceAll('"', quote))],
      },
    ];
  });

function callAtEnd(program: Program, routine: Routine) {
  const { source, grammar, routines } = program;
  const list = descendants(routine.node).find(({ field }) => field === 'parameters');
  const parameters = program.variables.filter(({ binding }) => binding && list && contains(list, binding.name));
  const call = `${routine.name}(${parameters.map(({ name }) => name).join(', ')})`;
  const body = routines.find(({ name }) => name === 'main')?.body;
  if (grammar.typed && body) {
    const index = body.statements.length - Number(body.statements.at(-1)?.kind === 'return');
    return insertStatements(program, body, index, terminated(program, call));
  }
  const end = source.trimEnd().length;
  return editOf(program, [
    piece(end, end, `\n\n${printsOutput(routine.node) || !givesValue(program, routine) ? call : `print(${call})`}`),
  ]);
}

/** A whole program that prints nothing, and has a function that nothing mentions. */
export const neverCalled: Detector = ({ program, problem, failure }) => {
  const { routines, grammar } = program;
  if (problem.tests[0]?.input.kind !== 'stdin' || problem.settings.entry || failure?.run.output.trim()) return [];
  const start = grammar.typed ? routines.filter(({ name }) => name === 'main') : scriptOf(program);
  if (start.some(({ node }) => printsOutput(node) || callsIn(program, node).some((call) => calleeOf(program, call))))
    return [];
  const isIdle = ({ name, owner, body, returnType }: Routine): boolean =>
    name !== '' &&
    body.statements.length > 0 &&
    !(grammar.typed && (name === 'main' || returnType === '')) &&
    !callersOf(problem).includes(name) &&
    (grammar.typed || owner === '') &&
    mentionsOf(program, name).every(({ parent }) => /^(function|method)_de/.test(parent?.type ?? ''));
  const idle = routines.filter(isIdle);
  const routine = idle.find(({ name }) => name === 'main') ?? idle.at(-1);
  if (!routine) return [];
  const hasNoParameters = !program.variables.some((each) => each.routine === routine && each.binding?.parameter);
  return [
    {
      at: routine.node,
      cause: 'never-called',
      names: { name: routine.name },
      certain: true,
      [hasNoParameters ? 'mends' : 'guesses']: [callAtEnd(program, routine)],
    },
  ];
};

/** The statements at the top level that read, print, or use what such a statement has set. */
function driverOf(program: Program, script: Statement[]): Statement[] {
  const driver: Statement[] = [];
  const usesDriver = (token: Node): boolean => {
    const name = program.variableAt.get(token)?.binding?.name;
    return name !== undefined && driver.some((each) => contains(each, name));
  };
  for (const statement of script.filter(({ node }) => !/definition|import/.test(node.type))) {
    const { node } = statement;
    const callsOwn = !child(node.children[0], 'left') && callsIn(program, node).some((call) => calleeOf(program, call));
    if (readsInput(node) || printsOutput(node) || callsOwn || descendants(node).some(usesDriver))
      driver.push(statement);
  }
  return driver;
}

/** Code that tries a function out, where the tests only want the function. */
export const drivers: Detector = ({ program, problem, reference }) => {
  const kind = problem.tests[0]?.input.kind;
  if (kind === 'stdin' || driverOf(reference, scriptOf(reference)).length > 0) return [];
  // A call's test imports the program and ignores what it prints. A snippet's runs it and compares all of its output.
  const driver = driverOf(
    program,
    scriptOf(program).filter((each) => kind === 'snippet' || !isGuard(each)),
  );
  const [first, last] = [driver[0], driver.at(-1)];
  const disturbs = (node: Node): boolean => readsInput(node) || (kind === 'snippet' && printsOutput(node));
  const reached = driver.flatMap(({ node }) => [
    node,
    ...callsIn(program, node).flatMap((call) => calleeOf(program, call)?.node ?? []),
  ]);
  if (!first || !last || !reached.some(disturbs)) return [];
  const removal = editOf(
    program,
    driver.map(({ start, end }) => piece(start, end, '')),
  );
  const range = { start: first.start, end: last.end };
  const canGuard = kind === 'call' && !program.routines.some(({ name, node }) => name !== '' && contains(range, node));
  const guarding = `if ${GUARD}:${indented(`\n${textOf(program, range)}`, styleOf(program).unit)}`;
  return [
    {
      at: first,
      cause: 'own-driver',
      certain: true,
      mends: [canGuard ? replaceRange(program, range, guarding) : removal],
    },
  ];
};

/** The tests call a function that is missing, and there is one of nearly that name. */
export const misnamed: Detector = (subject) => {
  const { program, reference } = subject;
  const spare = program.routines.filter(
    ({ name }) => name !== '' && !reference.routines.some((each) => each.name === name),
  );
  return missingFunctions(subject).flatMap((wanted): Fact[] => {
    const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();
    const isOnly = program.routines.filter(({ name }) => name !== '').length === 1 && reference.routines.length === 1;
    const routine = spare.find(({ name }) => isOnly || plain(name) === plain(wanted) || resembles(name, wanted));
    if (!routine) return [];
    const mends = [together(mentionsOf(program, routine.name).map((token) => replaceRange(program, token, wanted)))];
    return [{ at: routine.node, cause: 'misnamed-function', names: { name: routine.name }, certain: true, mends }];
  });
};
