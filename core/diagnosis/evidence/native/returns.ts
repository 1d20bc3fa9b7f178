/** Functions that end without a value. */
import type { Warning } from '../../../../sandboxes/inspection.js';
import {
  ancestor,
  child,
  contains,
  descendants,
  insertStatements,
  leaves,
  loopsAround,
  type Node,
  type Program,
  piece,
  type Routine,
  render,
  replaceRange,
  spelling,
  statementAt,
  statementsIn,
  together,
  type Variable,
} from '../../../program/index.js';
import { lineOf } from '../clue.js';
import { insertAt, insertBeside, redeclaring } from './edits.js';
import { changeOf, isCallOf, oppositeOf, pathFrom, routineOn } from './nodes.js';
import type { Suspect } from './suspect.js';

/** In the form of a variable's type. */
function resultType({ node }: Routine): string {
  let stars = '';
  for (let at = child(node, 'declarator'); at?.type === 'pointer_declarator'; at = child(at, 'declarator'))
    stars += '*';
  const type = child(node, 'type');
  return `${type ? spelling(type) : 'int'} ${stars}$`;
}

function isDropped(call: Node): boolean {
  return call.parent?.type === 'expression_statement';
}

/** Whether the calls from elsewhere all use its value. A function with none is called by the tests. */
function isValueUsed({ root }: Program, routine: Routine): boolean {
  const calls = descendants(root).filter((node) => isCallOf(node, routine.name) && !contains(routine.node, node));
  return !calls.some(isDropped);
}

/** The same text on the same lines, which stops where a function whose value is needed runs off its end. */
export function withTraps(program: Program): string {
  const open = program.routines.filter((routine) => {
    const { name, body } = routine;
    const mayRunOff = name !== 'main' && body.statements.length > 0 && !leaves(body);
    return mayRunOff && resultType(routine) !== 'void $' && isValueUsed(program, routine);
  });
  // UBSan sets such traps itself in C++.
  const traps = open.map(({ body }) => piece(body.end - 1, body.end - 1, '__builtin_trap();'));
  return program.language === 'c' ? render(program.source, traps) : program.source;
}

/** The variables of the right type that the function works on, and that are still there at its end. */
function results(program: Program, routine: Routine): Variable[] {
  const isCounter = ({ uses }: Variable) => uses.some((use) => ancestor(use, ({ field }) => field === 'update'));
  const isWorkedOn = ({ uses, binding }: Variable) => binding?.value || uses.some((use) => changeOf(pathFrom(use)));
  return program.variables.filter(
    (each) =>
      each.routine === routine &&
      each.scope.end === routine.node.end &&
      each.type === resultType(routine) &&
      isWorkedOn(each) &&
      !isCounter(each),
  );
}

function missingReturns(program: Program, routine: Routine): Pick<Suspect, 'mends' | 'guesses'> {
  const { body } = routine;
  const atEnd = (value: string) => insertStatements(program, body, body.statements.length, `return ${value};`);
  const dropped = descendants(routine.node).filter((node) => isCallOf(node, routine.name) && isDropped(node));
  const tails = dropped.filter((call) => statementAt(program, call)?.parent.statements.at(-1)?.node === call.parent);
  const variables = results(program, routine).map(({ name }) => atEnd(name));
  const passedOn = together(tails.map((call) => insertAt(program, call.start, 'return ')));
  if (passedOn) return { mends: [passedOn], guesses: variables };

  const returns = statementsIn(body).filter(({ kind }) => kind === 'return');
  if (returns.length === 0) return variables.length === 1 ? { mends: variables } : { guesses: variables };
  const isPointer = resultType(routine).includes('*');
  const searches = returns.some(({ parent }) => loopsAround(parent).length > 0);
  const opposite = oppositeOf(returns.map(({ node }) => node.children[1] ?? node));
  const otherwise = opposite || (isPointer && searches && 'NULL');
  const guesses = [...variables, ...(isPointer ? ['NULL'] : ['0', '1', '-1']).map(atEnd)];
  return { mends: otherwise ? [atEnd(otherwise)] : [], guesses };
}

/** Functions whose value is needed, and that have code but no `return` at all. */
export function neverReturning(program: Program, warnings: readonly Warning[]): Suspect[] {
  const lines = new Set(warnings.filter(({ kind }) => kind === 'no-return').map(({ line }) => line));
  return [...lines].flatMap((line) => {
    const routine = routineOn(program, line);
    const returns = routine && statementsIn(routine.body).some(({ kind }) => kind === 'return');
    const isCalled = descendants(program.root).some((node) => routine && isCallOf(node, routine.name));
    return routine && !returns && isCalled && isValueUsed(program, routine) ? ranOff(program, line) : [];
  });
}

/** For a function that was seen to run off its end. */
export function ranOff(program: Program, faultLine: number): Suspect[] {
  const routine = routineOn(program, faultLine);
  if (!routine || routine.name === 'main' || routine.body.statements.length === 0) return [];
  const [line, names] = [lineOf(program, { start: routine.body.end - 1 }), { name: routine.name }];
  if (isValueUsed(program, routine)) return [{ cause: 'no-return', line, names, ...missingReturns(program, routine) }];
  const type = child(routine.node, 'type');
  return [{ cause: 'needless-type', line, names, mends: [type && redeclaring(replaceRange(program, type, 'void'))] }];
}

/** A `main` that leaves its exit status to chance. */
export function voidMain(program: Program): Suspect[] {
  const main = program.routines.find(({ name, returnType }) => name === 'main' && returnType === 'void');
  const type = main && child(main.node, 'type');
  const last = main?.body.statements.at(-1);
  if (!main || !type || !last) return [];
  const bare = statementsIn(main.body).filter(({ kind, node }) => kind === 'return' && node.children.length === 2);
  const mend = together([
    replaceRange(program, type, 'int'),
    ...bare.map(({ end }) => insertAt(program, end - 1, ' 0')),
    ...(leaves(main.body) ? [] : [insertBeside(program, last, 'after', 'return 0;')]),
  ]);
  return [{ cause: 'void-main', line: lineOf(program, type), mends: [redeclaring(mend)] }];
}
