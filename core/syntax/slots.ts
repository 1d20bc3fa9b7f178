import type { Slot } from '../../sandboxes/sandbox.js';
import type { Program } from './program.js';
import { type Body, bodiesIn, type Statement } from './statements.js';
import { descendants } from './tree.js';

/** The places where a compiled language can switch between candidates at run time. */
export function slotsOf(program: Program): Slot[] {
  const bodies = program.routines.flatMap(({ body }) => bodiesIn(body));
  const slots = [...bodies.flatMap((body) => bodySlots(program, body)), ...program.statements.flatMap(ownSlots)];
  const unique = new Map(slots.map((slot) => [`${slot.start}:${slot.end}`, slot]));
  return [...unique.values()].sort((a, b) => a.start - b.start || b.end - a.end);

  function ownSlots(statement: Statement): Slot[] {
    const { start, end, condition, node } = statement;
    if (statement.kind === 'declaration') {
      if (/^(static|const|final)\b/.test(program.source.slice(start, end))) return [];
      return descendants(node)
        .flatMap((each) => program.grammar.bindings(each))
        .flatMap(({ value, type }) => {
          const list = !value || program.source[value.start] === '{' || /\$ ?\[/.test(type);
          return list ? [] : [{ kind: 'value', start: value.start, end: value.end }];
        });
    }
    const test: Slot[] = condition ? [{ kind: 'condition', start: condition.start, end: condition.end }] : [];
    return [{ kind: 'statement', start, end }, ...test];
  }
}

function bodySlots({ grammar }: Program, body: Body): Slot[] {
  if (!grammar.braces || (body.form !== 'block' && body.form !== 'list')) return [];
  const gaps = body.statements.map(({ start }): Slot => ({ kind: 'gap', start, end: start }));
  if (body.form === 'list') return gaps;
  const close = body.end - 1;
  return [{ kind: 'statement', start: body.start, end: body.end }, ...gaps, { kind: 'gap', start: close, end: close }];
}
