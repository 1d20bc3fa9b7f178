import type { Slot } from '../../../sandboxes/sandbox.js';
import type { Program } from './program.js';
import { type Body, bodiesIn, type Statement } from './statements.js';
import { descendants, type Node } from './tree.js';

/** The places where a compiled language can switch between candidates at run time. */
export function slotsOf(program: Program): Slot[] {
  const bodies = program.routines.flatMap(({ body }) => bodiesIn(body));
  const slots = [
    ...bodies.flatMap((body) => bodySlots(program, body)),
    ...program.statements.flatMap((each) => statementSlots(program, each)),
  ];
  const unique = new Map(slots.map((slot) => [`${slot.start}:${slot.end}`, slot]));
  return [...unique.values()].sort((a, b) => a.start - b.start || b.end - a.end);
}

function statementSlots(program: Program, { kind, start, end, condition, node }: Statement): Slot[] {
  if (kind === 'declaration') return valueSlots(program, node);
  const header = node.type === 'for_statement' && program.grammar.braces ? node.children : [];
  // Where any number is a condition, the other parts of a `for` header can be switched like one.
  const steps = header.filter(
    ({ type }) => program.grammar.looseNumbers && /^(assignment|update)_expression$/.test(type),
  );
  const tests = [...(condition ? [condition] : []), ...steps].map(
    (each): Slot => ({ kind: 'condition', start: each.start, end: each.end }),
  );
  const declared = header.filter(({ type }) => program.grammar.statements[type] === 'declaration');
  return [{ kind: 'statement', start, end }, ...tests, ...declared.flatMap((each) => valueSlots(program, each))];
}

function valueSlots({ grammar, source }: Program, declaration: Node): Slot[] {
  if (/^(static|const|final)\b/.test(source.slice(declaration.start, declaration.end))) return [];
  return descendants(declaration)
    .flatMap((each) => grammar.bindings(each))
    .flatMap(({ value, type }) => {
      const list = !value || source[value.start] === '{' || /\$ ?\[/.test(type);
      return list ? [] : [{ kind: 'value', start: value.start, end: value.end }];
    });
}

function bodySlots({ grammar }: Program, body: Body): Slot[] {
  if (!grammar.braces || (body.form !== 'block' && body.form !== 'list')) return [];
  const gaps = body.statements.map(({ start }): Slot => ({ kind: 'gap', start, end: start }));
  if (body.form === 'list') return gaps;
  const close = body.end - 1;
  return [{ kind: 'statement', start: body.start, end: body.end }, ...gaps, { kind: 'gap', start: close, end: close }];
}
