import type { Span, Splice } from '../../../../sandboxes/sandbox.js';
import {
  afterComment,
  type Body,
  descendants,
  indentAt,
  type Node,
  type Program,
  type Routine,
  type Statement,
  startsLine,
  styleOf,
  type Variable,
} from '../../../program/index.js';
import type { ErrorSite } from '../fault.js';
import { deletion, insertion, replacement } from '../lines.js';

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export function startsOn({ line }: Pick<ErrorSite, 'line'>, { start }: Span): boolean {
  return line.start <= start && start <= line.end;
}

/** The nodes that lie on the line at fault, at least in part, outermost first. */
export function nodesOn({ program, line }: ErrorSite, types?: readonly string[]): Node[] {
  return descendants(program.root).filter((node) => touches(node, line) && (!types || types.includes(node.type)));
}

export function statementsOn(site: ErrorSite): Statement[] {
  return site.program.statements.filter((statement) => startsOn(site, statement));
}

export function routineOn({ program, line }: ErrorSite): Routine | undefined {
  return program.routines.find(({ node }) => touches(node, line));
}

/** The variable that the error names. */
export function variableOn(site: ErrorSite): Variable | undefined {
  return site.program.variables.find(
    ({ name, uses }) => name === site.parts.name && uses.some((use) => startsOn(site, use)),
  );
}

export function removeStatement({ source }: Program, statement: Statement): Splice {
  return statement.parent.form === 'bare' ? replacement(statement, '{}') : deletion(source, statement);
}

/** Puts a statement into a block after its first `count` statements, on a line of its own if they have theirs. */
export function insertStatement(program: Program, body: Body, count: number, text: string): Splice {
  const model = body.statements[0];
  const after = body.statements[count - 1]?.end ?? body.start + 1;
  if (model && !startsLine(program, model.start)) return insertion(after, ` ${text}`);
  const indent = model ? indentAt(program, model.start) : indentAt(program, body.start) + styleOf(program).unit;
  return insertion(afterComment(program, after), `\n${indent}${text}`);
}

/** The one place in a block where C90 allows a declaration and a statement alike. */
export function insertAfterDeclarations(program: Program, body: Body, text: string): Splice {
  const count = body.statements.findIndex(({ kind }) => kind !== 'declaration');
  return insertStatement(program, body, count < 0 ? body.statements.length : count, text);
}

export function hasEffects({ grammar }: Program, expression: Node): boolean {
  const effects = [...grammar.calls, ...grammar.assignments, 'update_expression'];
  return descendants(expression).some(({ type }) => effects.includes(type));
}
