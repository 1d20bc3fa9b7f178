/** State that a function forgets to set: what its neighbours keep up to date, a new record's members, a string's end. */
import {
  type Body,
  bodiesIn,
  child,
  contains,
  descendants,
  gapAt,
  insertStatements,
  isNumeric,
  lifted,
  loopsAround,
  type Node,
  type Program,
  recordWith,
  type Statement,
  spelling,
  statementAt,
  terminated,
  textOf,
  typeOf,
  typeOfVariable,
} from '../../../../program/index.js';
import { expressionOf, writeAt } from '../../../evidence/facts/effects.js';
import { insertBeside } from '../../../evidence/native/edits.js';
import { fieldsFor, otherPrograms } from '../../../files/context.js';
import type { Scope } from '../scope.js';
import { updatesOf } from './fields.js';

/** Tokens of a statement that is borrowed from another function. */
const MAX_BORROWED = 24;

/** Whether the statement changes what outlives the function: a field, or a member through a pointer. */
function setsState(program: Program, statement: Statement): boolean {
  const written = descendants(statement.node).find((node) => node.text !== '' && writeAt(program, node));
  if (!written || !expressionOf(statement)) return false;
  const isThrough = program.tokens[written.last]?.text === '->' || /^(self|this)$/.test(written.text);
  return isThrough || (program.grammar.typed && !program.variableAt.get(written)?.routine);
}

/** Before the way out, if it has one. */
const endOf = ({ statements }: Body): number =>
  statements.length - Number(/^(return|jump)$/.test(statements.at(-1)?.kind ?? ''));

/** `p->count++` and the like, for each record that the function reaches through a pointer. */
function memberUpdates({ program, context, nodes }: Scope): { text: string; weight: number }[] {
  const accesses = nodes.filter(({ type, children }) => type === 'field_expression' && children[1]?.text === '->');
  const pointers = new Map(accesses.map(({ children: [pointer, , member] }) => [pointer?.text ?? '', member?.text]));
  return [...pointers].flatMap(([pointer, used = '']) => {
    const members = [program, ...otherPrograms(context.problem)].flatMap((each) => recordWith(each, used));
    const isNew = new RegExp(String.raw`\b${pointer} = (\( [^=;]*\) )?malloc`).test(spelling(program.root));
    return (pointer === '' ? [] : members).flatMap(({ name, type }) => {
      const text = `${pointer}->${name}`;
      const isMentioned = accesses.some((each) => textOf(program, each) === text);
      const zero = {
        text: `${text} = ${type.endsWith('[]') ? 'NULL' : '0'};`,
        weight: isNew && !isMentioned ? 2 : 0.2,
      };
      const steps = ['++', '--'].map((step) => ({ text: `${text}${step};`, weight: isNew ? 0.05 : 0.3 }));
      return isNumeric(type) ? [zero, ...steps] : type.endsWith('[]') ? [zero] : [];
    });
  });
}

export function addUpdates(scope: Scope): void {
  const { program, routine, suggest, context } = scope;
  const changes = program.statements.filter((each) => each.bodies.length === 0 && setsState(program, each));
  const own = changes.filter((each) => contains(routine.body, each));
  const ownTexts = new Set(own.map((each) => lifted(program, each)));
  const plain = [
    ...memberUpdates(scope),
    ...fieldsFor(context.problem, program, routine)
      .flatMap((field) => updatesOf(scope, field))
      .map((text) => ({ text: terminated(program, text), weight: 0.25 })),
  ];
  const bodies = bodiesIn(routine.body).filter(
    (body) => own.some(({ parent }) => parent === body) || body === routine.body,
  );
  const places = bodies.map((body) => ({ body, start: gapAt(body, endOf(body)) }));
  for (const { body, start } of suggest.eachOf(places)) {
    const visible = new Set(['self', ...scope.variablesAt(start).map(({ name }) => name)]);
    const fits = ({ node, first, last }: Statement): boolean =>
      last - first <= MAX_BORROWED &&
      descendants(node).every((each) => !program.variableAt.get(each)?.routine || visible.has(each.text));
    const borrowed = new Set(
      changes.filter((each) => each.parent !== body && fits(each)).map((each) => lifted(program, each)),
    );
    const share = own.some(({ parent }) => parent === body) ? 1 : 0.3;
    const options = [
      ...[...borrowed].map((text) => ({ text, weight: 1.2 / Math.sqrt(borrowed.size) })),
      ...plain.filter(({ text }) => !ownTexts.has(text)),
    ];
    for (const { text, weight } of options)
      suggest.edit(share * weight, () => insertStatements(program, body, endOf(body), text));
  }
}

/** A C string that a loop fills one character at a time, and whose end is never marked. */
export function addTerminators(scope: Scope): void {
  const { program, suggest, nodes } = scope;
  const isStore = (node: Node): boolean =>
    node.type === 'subscript_expression' && node.field === 'left' && typeOf(program, node) === 'char';
  const stores = program.language === 'c' ? nodes.filter(isStore) : [];
  const isMarked = (text: string): boolean =>
    stores.some(
      ({ children, parent }) => children[0]?.text === text && /^('\\0'|0)$/.test(child(parent, 'right')?.text ?? ''),
    );
  for (const store of stores) {
    const text = store.children[0]?.text ?? '';
    const holder = statementAt(program, store);
    const loop = holder && loopsAround(holder.parent).at(-1);
    if (!loop || text === '' || isMarked(text)) continue;
    const counters = scope.variablesAt(loop.end + 1).filter((each) => isNumeric(typeOfVariable(program, each)));
    const indices = counters.filter(({ uses }) => uses.some((use) => contains(store, use))).map(({ name }) => name);
    const bound = loop.condition?.children[1]?.text === '<' ? loop.condition.children.slice(2) : [];
    for (const end of indices.length > 0 ? indices : bound.map((node) => textOf(program, node)))
      suggest.edit(1.5, () => insertBeside(program, loop, 'after', `${text}[${end}] = '\\0';`));
  }
}
