/** Loops in which nothing changes what the condition tests. */
import {
  ancestor,
  clausesOf,
  descendants,
  type Edit,
  forParts,
  insertStatements,
  lifted,
  type Node,
  type Program,
  replaceRange,
  type Statement,
  terminated,
  textOf,
  type Variable,
} from '../../../program/index.js';
import { linkOf } from '../native/storage.js';
import { calleeOf, callsIn, isPure, mayChange, pathFrom, readsInput, usesIn, writeAt } from './effects.js';
import type { Detector, Fact } from './fact.js';
import { bodyOf, loopsOf } from './loops.js';

/** Whether a call, or a change made under another name, could reach the variable. */
function isExposed(program: Program, variable: Variable, loop: Statement): boolean {
  const callsOwn = callsIn(program, loop.node).some((call) => calleeOf(program, call));
  const writesParts = descendants(loop.node).some(
    (use) => program.variableAt.has(use) && writeAt(program, use) && (pathFrom(use) !== use || use.field === 'object'),
  );
  const isCopied = ({ field, parent }: Node): boolean =>
    (/^(right|value)$/.test(field ?? '') && /assignment|declarator/.test(parent?.type ?? '')) ||
    (parent?.children[0]?.text === '&' && parent.parent?.field !== 'arguments');
  const isShared = /[*&[]/.test(variable.type) || variable.uses.some(isCopied);
  return (callsOwn && (isShared || !variable.routine)) || (writesParts && isShared);
}

function advances(program: Program, loop: Statement, condition: Node): (Edit | null)[] {
  const [counter, operator] =
    clausesOf(program, condition).find(({ children }) => /^[<>]/.test(children[1]?.text ?? ''))?.children ?? [];
  if (!counter || !program.variableAt.has(counter)) return [];
  const stepped = forParts(loop.node)
    .update.flatMap((part) => descendants(part))
    .find((node) => program.variableAt.has(node));
  if (stepped) return [replaceRange(program, stepped, counter.text), replaceRange(program, counter, stepped.text)];
  const sign = operator?.text.startsWith('<') ? '+' : '-';
  const step = terminated(program, program.grammar.typed ? counter.text + sign + sign : `${counter.text} ${sign}= 1`);
  return [insertStatements(program, bodyOf(loop), bodyOf(loop).statements.length, step)];
}

/** The read just before a loop, made again at the end of each pass, or a step along a linked list. */
function movesOn(program: Program, loop: Statement, variables: Variable[]): Edit | null {
  const body = bodyOf(loop);
  const mentions = (statement: Statement) => variables.some(({ uses }) => usesIn(statement, uses).length > 0);
  const read = loop.parent.statements.findLast((each) => each.end <= loop.start && mentions(each));
  const [link, pointer] = [linkOf(program), variables.find(({ type }) => /^struct .*\*\$$/.test(type))];
  const step = link && pointer?.routine && `${pointer.name} = ${pointer.name}->${link};`;
  const text = read?.kind === 'simple' && readsInput(read.node) ? lifted(program, read) : step;
  // A read that gives a count is no read that the loop should repeat.
  const counts = /^[<>]/.test(loop.condition?.children[1]?.text ?? '');
  return text && !counts ? insertStatements(program, body, body.statements.length, text) : null;
}

export const stuckLoops: Detector = ({ program }) =>
  loopsOf(program).flatMap((loop): Fact[] => {
    const { condition, node } = loop;
    if (!condition || !isPure(program, condition) || ancestor(node, ({ type }) => type === 'try_statement')) return [];
    if (descendants(node).some(({ text }) => /^(break|return|goto|throw|raise|yield|exit|quit)$/.test(text))) return [];
    const names = descendants(condition).filter(
      ({ type, field }) => type === 'identifier' && !/^(function|name|field|attribute)$/.test(field ?? ''),
    );
    const variables = names.flatMap((name) => program.variableAt.get(name) ?? []);
    const repeated = { start: Math.min(condition.start, bodyOf(loop).start), end: loop.end };
    const isStill = (each: Variable): boolean =>
      !usesIn(repeated, each.uses).some((use) => mayChange(program, use)) && !isExposed(program, each, loop);
    if (variables.length === 0 || variables.length < names.length || !variables.every(isStill)) return [];
    const code = textOf(program, condition);
    return [
      {
        at: condition,
        cause: 'stuck-loop',
        names: { code },
        certain: true,
        mends: [movesOn(program, loop, variables)],
        guesses: advances(program, loop, condition),
      },
    ];
  });
