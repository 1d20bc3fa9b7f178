/** A pointer that is followed while it is NULL, or before it has been set. */
import type { Fault } from '../../../../sandboxes/inspection.js';
import {
  ancestor,
  child,
  clausesOf,
  contains,
  descendants,
  type Edit,
  guarded,
  type Node,
  type Program,
  type Routine,
  replaceRange,
  routineAt,
  spelling,
  statementAt,
  textOf,
  typeOfVariable,
  type Variable,
  withoutBrackets,
  zeroOf,
} from '../../../program/index.js';
import { allocateAtDeclaration, allocateBefore, isListPointer, mayBeMany, newHead } from './allocate.js';
import { insertAt, insertBeside, repeats } from './edits.js';
import {
  baseOf,
  changeOf,
  isCallOf,
  isNull,
  isSame,
  nodesAt,
  ofType,
  operatorOf,
  pathFrom,
  rootOf,
  targetOf,
  valuesOf,
} from './nodes.js';
import { isAllocation } from './storage.js';
import type { Suspect } from './suspect.js';

export function isDereference(node: Node): boolean {
  return node.type === 'subscript_expression' || (baseOf(node) !== null && /^(->|\*)$/.test(operatorOf(node)));
}

/** Whether the test is `p == NULL` or `!p` (for `==`), or `p != NULL` or `p` (for `!=`). */
function testsNull(test: Node, pointer: Node, operator: '==' | '!='): boolean {
  if (operatorOf(test) === operator) return isSame(child(test, 'left'), pointer) && isNull(child(test, 'right'));
  return isSame(operator === '!=' ? test : operatorOf(test) === '!' ? child(test, 'argument') : null, pointer);
}

function isKnownNull(pointer: Node): boolean {
  const branch = ancestor(pointer, ({ field }) => field === 'consequence');
  const condition = child(branch?.parent, 'condition');
  return condition !== null && testsNull(withoutBrackets(condition), pointer, '==');
}

function isNeverSet(variable: Variable): boolean {
  const isLent = variable.uses.some(({ parent }) => operatorOf(parent) === '&');
  return !variable.binding?.parameter && !isLent && valuesOf(variable).every(isNull);
}

function neverAllocated(program: Program, pointer: Node): Pick<Suspect, 'cause' | 'mends'> | null {
  const variable = program.variableAt.get(pointer);
  const isWritten = changeOf(pathFrom(pointer)) !== null;
  const cause = 'never-allocated';
  if (variable?.routine && isNeverSet(variable)) return { cause, mends: [allocateAtDeclaration(program, variable)] };
  if (isWritten && isKnownNull(pointer)) return { cause, mends: [allocateBefore(program, pointer)] };
  if (!variable || !isNeverSet(variable)) return null;
  if (!isWritten) return { cause };
  if (routineAt(program, pointer.start)?.name === 'main')
    return { cause, mends: mayBeMany(program, variable) ? [] : [allocateBefore(program, pointer)] };
  // A function may be called again, and would then throw away what the global points to.
  return isListPointer(program, variable) ? { cause: 'no-new-node', mends: [newHead(program, pointer)] } : { cause };
}

/** A test for NULL that comes after the use which it should protect. */
function testedLate(program: Program, condition: Node, pointer: Node): Edit | null {
  for (const clause of clausesOf(program, condition)) {
    const [left, right] = [child(clause, 'left'), child(clause, 'right')];
    const wanted = ({ '&&': '!=', '||': '==' } as const)[operatorOf(clause) as '&&' | '||'];
    if (!left || !right || !wanted || !contains(left, pointer)) continue;
    if (!testsNull(withoutBrackets(right), pointer, wanted)) continue;
    return replaceRange(program, clause, `${textOf(program, right)} ${operatorOf(clause)} ${textOf(program, left)}`);
  }
  return null;
}

/** With nothing to print, return or add, a function has nothing to do for an empty list. */
function mayJustReturn(routine: Routine): boolean {
  const doesMore = (node: Node): boolean =>
    isAllocation(node) || node.text === 'cout' || isCallOf(node, 'printf', 'puts', 'putchar');
  return routine.returnType === 'void' && !descendants(routine.node).some(doesMore);
}

function emptyCase(program: Program, pointer: Node): Pick<Suspect, 'mends' | 'guesses'> {
  const [statement, routine] = [statementAt(program, pointer), routineAt(program, pointer.start)];
  if (!statement || !routine) return {};
  const [name, { condition }] = [textOf(program, pointer), statement];
  const inCondition = condition && contains(condition, pointer);
  const swap = inCondition ? testedLate(program, condition, pointer) : null;
  if (swap) return { mends: [swap] };
  const check =
    inCondition && operatorOf(condition) !== '||' ? insertAt(program, condition.start, `${name} != NULL && `) : null;
  const returnsPointer = child(routine.node, 'declarator')?.type === 'pointer_declarator';
  const results = returnsPointer ? [' NULL'] : routine.returnType === 'void' ? [''] : [' 0', ' 1'];
  const exits = results.map((result) =>
    insertBeside(program, statement, 'before', guarded(program, `${name} == NULL`, `return${result};`)),
  );
  const isAtStart = statement.parent === routine.body && program.variableAt.has(pointer);
  const isSafe = isAtStart && mayJustReturn(routine) && changeOf(pathFrom(pointer)) === null;
  return isSafe ? { mends: exits, guesses: [check] } : { guesses: [check, ...exits] };
}

/** A function that reads an item of its argument before anything else has tested it must leave early. */
function emptyArgument(program: Program, container: Node): Pick<Suspect, 'mends' | 'guesses'> {
  const [statement, routine] = [statementAt(program, container), routineAt(program, container.start)];
  const variable = program.variableAt.get(container);
  const isRead = changeOf(pathFrom(container)) === null;
  if (!statement || statement.parent !== routine?.body || !variable?.binding?.parameter || !isRead) return {};
  const { returnType } = routine;
  const result =
    returnType === 'void' ? '' : ` ${/^(vector|map|set)\b/.test(returnType) ? '{}' : zeroOf(program, returnType)}`;
  const exit = insertBeside(
    program,
    statement,
    'before',
    guarded(program, `${variable.name}.empty()`, `return${result};`),
  );
  return returnType === typeOfVariable(program, variable) ? { mends: [exit] } : { guesses: [exit] };
}

export function nullPointer(program: Program, fault: Fault): Suspect {
  const { line } = fault;
  const pointers = nodesAt(program, fault, isDereference).flatMap((access) => baseOf(access) ?? []);
  const [pointer] = pointers;
  if (!pointer || !pointers.every((each) => isSame(each, pointer))) return { cause: 'null-pointer', line };
  const names = { pointer: textOf(program, pointer) };
  if (/vector|string/.test(rootOf(program, pointer)?.type ?? ''))
    return { cause: 'empty-container', line, names, ...emptyArgument(program, pointer) };
  const unallocated = neverAllocated(program, pointer);
  if (unallocated) return { ...unallocated, line, names };
  return { cause: 'null-pointer', line, names, ...emptyCase(program, pointer) };
}

/** Sets a link to NULL after each allocation whose function leaves it unset. */
function endLinks(program: Program, field: string): (Edit | null)[] {
  return descendants(program.root)
    .filter(isAllocation)
    .flatMap((node) => {
      const [target, statement] = [targetOf(node), statementAt(program, node)];
      const nodes = descendants(routineAt(program, node.start)?.node ?? node);
      const fields = nodes.filter((each) => operatorOf(each) === '->' && isSame(baseOf(each), target));
      const isSet = fields.some((each) => child(each, 'field')?.text === field && changeOf(each));
      if (!target || !statement || isSet || target.type !== 'identifier') return [];
      return insertBeside(program, statement, 'after', `${target.text}->${field} = NULL;`);
    });
}

/** A pointer that was read from allocated memory which nothing had been stored in. */
export function unsetLink(program: Program, fault: Fault): Suspect {
  const pointers = nodesAt(program, fault, isDereference).flatMap((access) => baseOf(access) ?? []);
  const sources = pointers.flatMap((pointer) => {
    const variable = program.variableAt.get(pointer);
    return variable ? valuesOf(variable) : [pointer];
  });
  const links = sources.filter(ofType('field_expression')).flatMap((source) => child(source, 'field') ?? []);
  const fields = [...new Set(links.map(spelling))];
  const mends = fields.flatMap((field) => repeats(endLinks(program, field)));
  return { cause: 'unset-pointer', line: fault.line, mends };
}
