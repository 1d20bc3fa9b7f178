/** A statement that should be skipped for some items, and a function that should settle an empty input first. */
import { statementsOf } from '../../../../problem/index.js';
import {
  child,
  guarded,
  insertStatements,
  lifted,
  loopsAround,
  type Node,
  negated,
  type Program,
  parametersOf,
  replaceStatement,
  type Statement,
  statementsIn,
  terminated,
  textOf,
  typeOfVariable,
  zeroOf,
} from '../../../../program/index.js';
import { expressionOf, givesValue } from '../../../evidence/facts/effects.js';
import { isConstructor } from '../../../evidence/facts/stubs.js';
import { referenceFor } from '../../../files/context.js';
import { fill, match } from '../../template.js';
import type { Scope } from '../scope.js';
import { turnsOf } from './edges.js';
import { missesHere } from './guards.js';
import { IDIOMS } from './idiom-tables/index.js';
import { isUsedIn } from './misses.js';

const EMPTY_ARGUMENT = /""|''|\[\]|\{ ?\}|\bNULL\b|\bnullptr\b|\bof\(\)|\bempty[A-Z]/;

/** A statement that adds a fixed mark, such as a blank, to a text. */
function addsSeparator(program: Program, statement: Statement): boolean {
  const text = expressionOf(statement) ? textOf(program, statement) : '';
  return /(\+=|<<|\+\+\] =|\b(append|push_back|strcat)\((\w+,)?) *(["'])(\\n|\W){1,3}\4\)?;?$/.test(text);
}

export function guardStatements(scope: Scope): void {
  const { program, routine, suggest } = scope;
  for (const statement of suggest.eachOf(statementsIn(routine.body).filter(({ bodies }) => bodies.length === 0))) {
    const [loop] = loopsAround(statement.parent);
    const offer = (weight: number, test: string): void =>
      suggest.edit(weight, () =>
        replaceStatement(program, statement, guarded(program, test, lifted(program, statement))),
      );
    if (loop && addsSeparator(program, statement)) for (const test of turnsOf(program, loop).between) offer(0.8, test);
    for (const [pattern, ...tests] of IDIOMS[program.language].skips) {
      const filling = loop || statement.kind !== 'return' ? match(program, pattern, statement) : null;
      for (const [rank, test] of filling ? tests.entries() : [])
        offer(0.5 / (1 + rank), fill(program, test, filling ?? new Map()));
    }
  }
}

/** A loop over a text's characters that takes all of them, where only the letters count. */
export function filterItems({ program, routine, suggest, context }: Scope): void {
  const reference = referenceFor(context.problem);
  for (const {
    kind,
    node,
    bodies: [body],
  } of suggest.eachOf(statementsIn(routine.body))) {
    const item = kind === 'loop' ? (child(node, 'left') ?? child(node, 'declarator') ?? child(node, 'name')) : null;
    const variable = item && program.variableAt.get(item);
    const isCounter = child(child(node, 'right'), 'function')?.text === 'range';
    if (!body || !variable || isCounter || !/^(char|auto|)$/.test(typeOfVariable(program, variable))) continue;
    const [only, more] = body.statements;
    for (const filter of IDIOMS[program.language].filters) {
      const test = fill(program, filter, new Map([['a', variable.name]]));
      const skip = test.includes('!=') ? test.replace('!=', '==') : negated(program, test);
      suggest.edit(isUsedIn(reference, filter) ? 0.5 : 0.12, () =>
        only && !more && only.bodies.length === 0
          ? replaceStatement(program, only, guarded(program, test, lifted(program, only)))
          : insertStatements(program, body, 0, guarded(program, skip, terminated(program, 'continue'))),
      );
    }
  }
}

function emptinessOf({ language }: Program, name: string, type: string): string[] {
  if (language === 'python') return [`not ${name}`];
  if (/^(string|vector)\b/.test(type)) return [`${name}.empty()`];
  if (/^(String|\w*(List|Map|Set))\b/.test(type)) return [`${name}.isEmpty()`];
  if (!type.endsWith('[]')) return /^(int|size_t)$/.test(type) ? [`${name} == 0`] : [];
  if (language === 'java') return [`${name}.length == 0`];
  return [`${name} == NULL`, ...(type === 'char[]' ? [`${name}[0] == '\\0'`] : [])];
}

/** What stands for "nothing" in this function's type of result. */
function nothingsFor({ program, routine }: Scope, expected: string[]): string[] {
  const { returnType: type } = routine;
  if (!givesValue(program, routine)) return [''];
  if (!program.grammar.typed) return expected.filter((text) => /^(''|\[\]|\{\}|0|None|True|False)$/.test(text));
  if (child(routine.node, 'declarator')?.type === 'pointer_declarator') return ['NULL'];
  if (/^bool/.test(type)) return ['true', 'false'];
  if (program.language === 'cpp' && !/^(int|long|double|size_t)/.test(type)) return ['{}'];
  if (/^(Array)?List/.test(type)) return ['new ArrayList<>()'];
  return type.endsWith('[]') ? [`new ${type.replace('[]', '[0]')}`] : [zeroOf(program, type)];
}

export function settleEmpty(scope: Scope): void {
  const { program, routine, suggest } = scope;
  const misses = missesHere(scope).filter(({ call }) => !call.raises && EMPTY_ARGUMENT.test(statementsOf(call)));
  if (misses.length === 0 || routine.name === '' || isConstructor(routine)) return;
  const tests = parametersOf(program, routine).flatMap((each) =>
    emptinessOf(program, each.name, typeOfVariable(program, each)),
  );
  const values = nothingsFor(scope, [...new Set(misses.map(({ test }) => test.expected))]);
  const isDocstring = (node: Node | undefined): boolean => node?.children[0]?.type === 'string';
  const index = Number(isDocstring(routine.body.statements[0]?.node));
  for (const test of tests)
    for (const value of values) {
      const exit = guarded(program, test, terminated(program, `return ${value}`.trim()));
      suggest.edit(1.2 / Math.sqrt(tests.length), () => insertStatements(program, routine.body, index, exit));
    }
}
