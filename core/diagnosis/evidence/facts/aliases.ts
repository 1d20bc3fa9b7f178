/** One list under two names, in the languages where assignment does not copy. */
import {
  argumentsOf,
  child,
  descendants,
  loopsAround,
  type Node,
  type Program,
  replaceRange,
  spelling,
  statementAt,
  textOf,
  typeOfVariable,
  type Variable,
} from '../../../program/index.js';
import { isAlike, nameOfCall, pathFrom, usesIn, writeAt } from './effects.js';
import type { Detector, Fact } from './fact.js';

/** The mentions by which what the variable refers to is changed, and not the variable itself. */
function changesThrough(program: Program, { uses }: Variable): Node[] {
  return uses.filter((use) => writeAt(program, use) && (pathFrom(use) !== use || use.field === 'object'));
}

const isOfRow = (use: Node): boolean => /^\S+ \[.*\] (\[|\. )/.test(spelling(pathFrom(use)));

const isList = (node: Node | undefined): node is Node => node?.type === 'list';

/** `[[0] * n] * m`: every row is the same list. */
export const repeatedRows: Detector = ({ program }) =>
  (program.language === 'python' ? descendants(program.root) : []).flatMap((node): Fact[] => {
    const [list, operator, count] = node.children;
    const [, row, close] = isList(list) && operator?.text === '*' ? list.children : [];
    if (!row || !count || close?.text !== ']' || !/^(\[|\{ \})/.test(spelling(row))) return [];
    const target = node.field === 'right' ? child(node.parent, 'left') : null;
    const mentions = target
      ? descendants(program.root).filter((each) => each.type === target.type && spelling(each) === spelling(target))
      : [];
    const isChanged = (use: Node): boolean =>
      writeAt(program, use) !== null && /^ \[.*\] (\[|\. )/.test(spelling(pathFrom(use)).slice(spelling(use).length));
    const mend = replaceRange(program, node, `[${textOf(program, row)} for _ in range(${textOf(program, count)})]`);
    return mentions.some(isChanged) ? [{ at: node, cause: 'repeated-row', certain: true, mends: [mend] }] : [];
  });

function copiesOf(program: Program, variable: Variable, text: string): string[] {
  const type = typeOfVariable(program, variable);
  if (program.language === 'python') return [`${text}.copy()`];
  const kind = /(List|Set|Map)</.exec(type)?.[1];
  if (kind) return [`new ${kind === 'List' ? 'Array' : 'Hash'}${kind}<>(${text})`];
  return /^\w+\[\]$/.test(type) ? [`${text}.clone()`] : [];
}

function aliasFact(program: Program, variable: Variable): Fact[] {
  const value = variable.binding?.parameter ? null : variable.binding?.value;
  const changes = changesThrough(program, variable);
  const isShallow = value && /^(list \( \w+ \)|\w+ (\. copy \( \)|\[ : \]))$/.test(spelling(value));
  const source = isShallow ? descendants(value).find((each) => program.variableAt.has(each)) : value;
  const isPlace =
    /^(identifier|subscript|array_access)$/.test(source?.type ?? '') || (source && nameOfCall(source) === 'get');
  if (!value || !source || !isPlace || changes.length === 0 || spelling(source).includes(':')) return [];
  const code = textOf(program, source);
  const isNested = program.language === 'python' && changes.some(isOfRow);
  // A loop that waits for the original to change relies on the sharing.
  const isAwaited = program.statements.some(
    ({ kind, condition }) => kind === 'loop' && condition && isAlike(condition, source),
  );
  if (isAwaited || (isShallow && !isNested)) return [];
  const copies = isNested ? [`[row[:] for row in ${code}]`] : copiesOf(program, variable, code);
  const mends = copies.map((copy) => replaceRange(program, value, copy));
  const cause = isShallow ? 'shallow-copy' : 'second-name';
  return mends.length > 0 ? [{ at: value, cause, names: { name: variable.name, code }, certain: false, mends }] : [];
}

/** `found.append(path)`, where the same `path` goes on being changed. */
function storedFacts(program: Program, variable: Variable): Fact[] {
  const changes = changesThrough(program, variable);
  return variable.uses.flatMap((use): Fact[] => {
    const call = use.parent?.parent;
    if (!call || !/^(append|add|put)$/.test(nameOfCall(call)) || argumentsOf(call).at(-1) !== use) return [];
    const statement = statementAt(program, use);
    const [loop] = statement ? loopsAround(statement.parent) : [];
    const isRenewed =
      loop &&
      usesIn(loop, variable.uses).some(
        (each) => each.parent?.children[1]?.text === '=' && each.parent.children[0] === each,
      );
    const goesOn = loop
      ? !isRenewed && usesIn(loop, changes).length > 0
      : changes.some(({ start }) => start > use.start);
    const mends = copiesOf(program, variable, use.text).map((copy) => replaceRange(program, use, copy));
    return goesOn && mends.length > 0
      ? [{ at: use, cause: 'stored-and-changed', names: { name: use.text }, certain: false, mends }]
      : [];
  });
}

/** Sharing is often meant, so only a test that the copy mends shows it to be a bug. */
export const secondNames: Detector = ({ program }) =>
  (/^c/.test(program.language) ? [] : program.variables)
    .filter(({ routine }) => routine)
    .flatMap((variable) => [...aliasFact(program, variable), ...storedFacts(program, variable)]);
