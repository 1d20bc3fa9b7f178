import type { ProposerName } from '../../../common/index.js';
import {
  type Body,
  bodiesIn,
  distance,
  firstGap,
  gapAt,
  guarded,
  insertStatements,
  interchangeable,
  isNumeric,
  loopsAround,
  replaceElse,
  replaceStatement,
  type Statement,
  statementsIn,
  terminated,
  typeOfVariable,
  wordsOf,
  zeroOf,
} from '../../../program/index.js';
import { isConstructor } from '../../evidence/facts/stubs.js';
import { instances } from '../template.js';
import { conditionsAt } from './conditions.js';
import type { Scope } from './scope.js';

interface Option {
  text: string;
  weight: number;
  proposer?: ProposerName;
}

/** A statement that is missing, or that should be another one. */
export function insertMissing(scope: Scope): void {
  const { program, routine, suggest } = scope;
  for (const body of bodiesIn(routine.body)) {
    const gaps = [...body.statements, null].map((_, index) => ({ index, start: gapAt(body, index) }));
    for (const { index } of suggest.eachOf(body.form === 'chain' ? [] : gaps.slice(firstGap(program, body)))) {
      const previous = body.statements[index - 1];
      if (previous?.kind === 'return' || previous?.kind === 'jump') continue;
      const atEnd = index === body.statements.length;
      // What is forgotten is mostly at the start or end of a block, or next to a loop.
      const nearLoop = previous?.kind === 'loop' || body.statements[index]?.kind === 'loop';
      const place = atEnd || index === firstGap(program, body) || nearLoop ? 1 : 0.5;
      for (const { text, weight, proposer } of [...optionsAt(scope, body, index), ...earlyExits(scope, body, index)]) {
        if (!atEnd && /^(return|break|continue|raise|throw)\b/.test(text)) continue;
        suggest.edit(weight * place, () => insertStatements(program, body, index, text), proposer);
      }
    }
  }
  for (const statement of suggest.eachOf(statementsIn(routine.body))) replaceOrComplete(scope, statement);
}

function optionsAt(scope: Scope, body: Body, index: number): Option[] {
  const position = gapAt(body, index);
  return [
    ...scope.shared('statements', position, () => statementsAt(scope, position)),
    ...exits(scope, body, position).map((each) => ({ ...each, weight: each.weight * 0.25 })),
  ];
}

function statementsAt(scope: Scope, position: number): Option[] {
  const { program } = scope;
  const variables = scope.variablesAt(position).filter(({ type }) => !type.startsWith('const'));
  const seen = scope.ingredientsAt('statement', position, 40).map((each) => ({
    ...each,
    weight: (1.2 * each.weight) / (6 + scope.wordsOf(each.text).length),
  }));
  const stock = program.grammar.insertions.flatMap((template) => {
    const texts = instances(program, template, variables);
    return texts.map((text) => ({ text, weight: 0.12 / (texts.length + 1) }));
  });
  const resets = variables.flatMap((variable) => {
    const type = typeOfVariable(program, variable);
    const values = /^bool/.test(type) ? ['true', 'false'] : isNumeric(type) || type === '' ? ['0', '1'] : [];
    const others = variables.filter(
      (other) => other !== variable && interchangeable(program, type, typeOfVariable(program, other)),
    );
    const assign = (value: string, weight: number): Option => ({
      text: terminated(program, `${variable.name} = ${value}`),
      weight,
    });
    return [
      ...values.map((value, i) => assign(value, i === 0 ? 0.05 : 0.02)),
      ...others.map(({ name }) => assign(name, 0.04 / (others.length + 1))),
    ];
  });
  return [...seen, ...stock, ...resets];
}

/** The ways to leave a loop or the routine from a position. */
function exits(scope: Scope, body: Body, position: number): Option[] {
  const { program, routine } = scope;
  const { words, typed } = program.grammar;
  const jumps =
    loopsAround(body).length > 0
      ? [
          { text: 'break', weight: 1 },
          { text: 'continue', weight: 0.3 },
        ]
      : [];
  const ends = body.form === 'list' && typed && jumps.length === 0 ? [{ text: 'break', weight: 2 }] : [];
  const type = routine.returnType;
  const returnsValue = routine.name !== '' && routine.name !== 'main' && type !== 'void' && !isConstructor(routine);
  const constants = !typed
    ? [words.true, words.false, '0', '[]']
    : /^bool/.test(type)
      ? [words.true, words.false]
      : [zeroOf(program, type)];
  const names = scope
    .variablesAt(position)
    .filter((variable) => interchangeable(program, type, typeOfVariable(program, variable)))
    .map(({ name }) => name);
  const returns = [
    ...constants.map((value) => ({ text: `return ${value}`, weight: 1.4 / (constants.length + 1) })),
    ...names.map((name) => ({ text: `return ${name}`, weight: 1.4 / (names.length + 1) })),
  ];
  return [...jumps, ...ends, ...(returnsValue ? returns : [])].map(({ text, weight }) => ({
    text: terminated(program, text),
    weight,
  }));
}

/** A special case that is settled before the main work: `if (…) return …;`. */
function earlyExits(scope: Scope, body: Body, index: number): Option[] {
  const { program, routine } = scope;
  const next = body.statements[index];
  const top = body === routine.body || (body.owner?.kind === 'loop' && index === 0);
  if (!next || !top || (index > 0 && next.kind !== 'return' && body.statements[index - 1]?.kind !== 'declaration'))
    return [];
  const ways = exits(scope, body, next.start);
  return conditionsAt(scope, next.start).flatMap((test) =>
    ways.map((way) => ({
      ...test,
      text: guarded(program, test.text, way.text),
      weight: test.weight * way.weight * (index === 0 && body === routine.body ? 0.3 : 0.08),
    })),
  );
}

function replaceOrComplete(scope: Scope, statement: Statement): void {
  const { program, suggest } = scope;
  const { kind, parent, bodies } = statement;
  const lacksElse = kind === 'if' && bodies.length === 1;
  if (kind === 'declaration' || (bodies.length > 0 && !lacksElse)) return;
  const own = wordsOf(program, statement);
  for (const { text, weight, proposer } of optionsAt(scope, parent, parent.statements.indexOf(statement))) {
    if (text.includes('\n')) continue;
    if (lacksElse) {
      suggest.edit(weight * 0.3, () => replaceElse(program, statement, text), proposer);
    } else {
      const likeness = 4 / (1 + distance(own, scope.wordsOf(text)));
      suggest.edit(weight * likeness, () => replaceStatement(program, statement, text), proposer);
    }
  }
}
