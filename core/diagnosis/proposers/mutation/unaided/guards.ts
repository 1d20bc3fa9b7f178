/** A case that should be refused: the test and the exception are missing, or the exception is the wrong one. */

import { statementsOf } from '../../../../problem/index.js';
import {
  type Body,
  contains,
  descendants,
  firstGap,
  gapAt,
  guarded,
  insertStatements,
  lifted,
  type Program,
  replaceRange,
  type Statement,
  statementsIn,
  terminated,
  textOf,
} from '../../../../program/index.js';
import { reachedFrom } from '../../../evidence/compare/calls.js';
import { isConstructor } from '../../../evidence/facts/stubs.js';
import { callersOf, referenceFor, referencesOf } from '../../../files/context.js';
import { conditionsAt } from '../conditions.js';
import type { Scope } from '../scope.js';
import { borrowed, plainConditions, subjectsAt } from './guard-conditions.js';
import { type Miss, missesOf } from './misses.js';

/** The ways out that are tried in one function, and the plain conditions that are tried with each. */
const MAX_EXITS = 3;
const MAX_CONDITIONS = 16;

interface Weighted {
  text: string;
  weight: number;
}

const isThrow = ({ node }: Statement): boolean => /^(raise|throw)_statement$/.test(node.type);

/** An `if` that does nothing but throw, or return a fixed value. */
function exitOf(program: Program, { kind, bodies }: Statement): Statement | undefined {
  const [only, more] = kind === 'if' ? (bodies[0]?.statements ?? []) : [];
  const isFixed =
    only?.kind === 'return' && descendants(only.node).every((each) => !program.variableAt.get(each)?.routine);
  return only && !more && (isThrow(only) || isFixed) ? only : undefined;
}

/** The failing calls that reach this function. */
export function missesHere({ context, program, routine }: Scope): Miss[] {
  const callers = program.routines.filter((each) => reachedFrom(program, each).includes(routine));
  const names = callers.map((each) => (isConstructor(each) ? each.owner : each.name));
  return missesOf(context).filter(
    ({ call }) =>
      /^__(?!init)/.test(routine.name) ||
      statementsOf(call)
        .split(/\W+/)
        .some((word) => names.includes(word)),
  );
}

/** The statement that would give a failing call its exception. */
function throwFor({ program, context }: Scope, { call, test }: Miss): string[] {
  const type = call.raises?.type;
  const reference = referenceFor(context.problem);
  if (!type || !test.expected.startsWith('raises ')) return [];
  const text = test.expected.slice(`raises ${type}: `.length);
  // Of a hidden test, only what the reference spells out may be written into the program.
  if (!test.public && !(reference.includes(type) && reference.includes(text))) return [];
  const message = call.raises?.message ? JSON.stringify(text) : '';
  if (program.language === 'python') return [`raise ${type}(${message})`];
  return [
    program.language === 'java'
      ? `throw new ${type}(${message});`
      : `throw ${type}(${message || '"invalid argument"'});`,
  ];
}

function throwsWanted(scope: Scope): string[] {
  return [...new Set(missesHere(scope).flatMap((miss) => throwFor(scope, miss)))].slice(0, MAX_EXITS);
}

/** The reference's guards that leave in a way which the student's program can have, each with that way. */
function referenceGuards(scope: Scope, throws: string[], position: number): (Weighted & { exit: string })[] {
  const { context, program, routine } = scope;
  const subjects = subjectsAt(scope, position);
  const known = new Set(`${program.source} ${callersOf(context.problem)} return NULL null None`.split(/\W+/));
  const messageOf = (text: string): string => /["'](.*)["']/s.exec(text)?.[1] ?? '';
  return referencesOf(context.problem).flatMap((model) =>
    model.statements.flatMap((statement) => {
      const exit = exitOf(model, statement);
      if (!exit || !statement.condition) return [];
      const text = textOf(model, exit);
      const isNamesake = model.routines.some(({ name, body }) => name === routine.name && contains(body, statement));
      const isUsable = isNamesake && (text.match(/[A-Za-z_]\w*/g) ?? []).every((word) => known.has(word));
      const exits = isThrow(exit)
        ? throws.filter(
            (each) => !/["']/.test(text) || [messageOf(text), '', 'invalid argument'].includes(messageOf(each)),
          )
        : isUsable
          ? [text]
          : [];
      const conditions = exits.length > 0 ? borrowed(model, statement.condition, subjects) : [];
      const weight = (isNamesake ? 2 : 1) / Math.sqrt(conditions.length);
      return conditions.flatMap((condition) => exits.map((each) => ({ text: condition, exit: each, weight })));
    }),
  );
}

/** At the start, after the guards that are there, and at the start of a loop's pass. */
function placesFor({ program, routine }: Scope): { body: Body; index: number; weight: number }[] {
  const { body } = routine;
  const isPreamble = (each: Statement): boolean => each.node.children[0]?.type === 'string';
  const start = Math.max(
    Number(body.statements.slice(0, 1).some(isPreamble)),
    body.statements[0]?.kind === 'declaration' ? 0 : firstGap(program, body),
  );
  const later = body.statements.flatMap((each, i) =>
    exitOf(program, each) ? { body, index: i + 1, weight: 0.8 } : [],
  );
  const loops = statementsIn(body).flatMap(({ kind, bodies: [inner] }) =>
    kind === 'loop' && inner ? { body: inner, index: 0, weight: 0.4 } : [],
  );
  const last = body.statements.length - 1;
  return [
    { body, index: start, weight: 1 },
    ...later,
    ...loops,
    ...(last > start ? [{ body, index: last, weight: 0.15 }] : []),
  ];
}

export function addGuards(scope: Scope): void {
  const { program, routine, suggest } = scope;
  if (routine.name === '' || missesHere(scope).length === 0) return;
  const throws = throwsWanted(scope);
  const siblings = program.statements.filter(
    (each) => !contains(routine.body, each) && !each.parent.owner && each.bodies.length === 1 && exitOf(program, each),
  );
  for (const { body, index, weight: share } of placesFor(scope)) {
    const position = gapAt(body, index);
    const add = (text: string, weight: number): void =>
      suggest.edit(share * weight, () => insertStatements(program, body, index, text));
    for (const { text, exit, weight } of referenceGuards(scope, throws, position))
      add(guarded(program, text, exit), weight);
    const plain = plainConditions(scope, subjectsAt(scope, position)).map((text) => ({ text, weight: 0.4 }));
    const conditions =
      throws.length > 0
        ? [...plain.slice(0, MAX_CONDITIONS), ...conditionsAt(scope, position).slice(0, MAX_CONDITIONS)]
        : [];
    for (const exit of throws) for (const { text, weight } of conditions) add(guarded(program, text, exit), weight / 2);
    // What one method checks, its neighbours often must too.
    const visible = new Set(['self', ...scope.variablesAt(position).map(({ name }) => name)]);
    const fits = ({ node }: Statement): boolean =>
      descendants(node).every((each) => !program.variableAt.get(each)?.routine || visible.has(each.text));
    for (const guard of body === routine.body ? siblings.filter(fits) : []) add(lifted(program, guard), 1.5);
  }
}

/** An exception of the wrong kind, and a value or a print where there should be one. */
export function mutateThrows(scope: Scope): void {
  const { program, routine, suggest, context } = scope;
  const wanted = throwsWanted(scope);
  for (const text of wanted) {
    context.ingredients.add(routine, 'statement', { text, type: '', names: [], weight: 4, proposer: 'mutation' });
    const type = /([\w:]+)\(/.exec(text)?.[1] ?? '';
    for (const statement of statementsIn(routine.body).filter(({ bodies }) => bodies.length === 0)) {
      const written = isThrow(statement) ? /^(\w+\s+(?:new\s+)?)([\w:]+)/.exec(textOf(program, statement)) : null;
      const start = statement.start + (written?.[1]?.length ?? 0);
      if (written)
        suggest.edit(1.5, () => replaceRange(program, { start, end: statement.start + written[0].length }, type));
      if (statement.parent.owner?.kind === 'if')
        suggest.edit(written ? 0.8 : 0.4, () => replaceRange(program, statement, terminated(program, text)));
    }
  }
}
