import type { Program } from '../syntax/program.js';
import type { Body, Statement } from '../syntax/statements.js';
import type { Node } from '../syntax/tree.js';
import { type Edit, editOf, type Piece, piece, structural } from './edit.js';
import { replaceRange } from './expressions.js';
import {
  afterComment,
  beforeElse,
  headerIndent,
  indentAt,
  indented,
  lifted,
  startsLine,
  styleOf,
  withBlock,
} from './layout.js';

// Every `text` here is one or more whole statements, laid out as if at the left margin.

/** Orders what is added at the end of a body: deeper bodies first, and within one a statement, its brace, its `else`. */
function closingOrder(body: Body, stage: 0 | 1 | 2): number {
  let depth = 1;
  for (let outer = body.owner; outer; outer = outer.parent.owner) depth++;
  return stage - depth * 3;
}

function isInline(program: Program, body: Body): boolean {
  return !startsLine(program, body.statements[0]?.start ?? body.start);
}

function bodyIndent(program: Program, body: Body): string {
  const last = body.statements.at(-1);
  if (last && !isInline(program, body)) return indentAt(program, last.start);
  return headerIndent(program, body) + styleOf(program).unit;
}

const openings = new WeakMap<Body, Piece[]>();

/** What a body needs before it can hold several statements: braces, or a line of its own. Shared between edits. */
function opening(program: Program, body: Body): Piece[] {
  if (program.grammar.braces ? body.form !== 'bare' : body.form !== 'block' || !isInline(program, body)) return [];
  let pieces = openings.get(body);
  if (!pieces) {
    const headerEnd = (program.tokens[body.first - 1] as Node).end;
    const outer = headerIndent(program, body);
    const brace = program.grammar.braces ? `${styleOf(program).braceOnOwnLine ? `\n${outer}` : ' '}{` : '';
    pieces = [
      isInline(program, body)
        ? piece(headerEnd, body.start, `${brace}\n${bodyIndent(program, body)}`, -1)
        : piece(headerEnd, headerEnd, brace),
    ];
    const end = afterComment(program, body.end);
    if (brace) pieces.push(piece(end, end, `\n${outer}}`, closingOrder(body, 1)));
    pieces = pieces.map(structural);
    openings.set(body, pieces);
  }
  return pieces;
}

/** The first index at which a statement may go. C90 keeps a block's declarations at its top. */
export function firstGap(program: Program, body: Body): number {
  if (program.grammar.declaresAnywhere) return 0;
  const first = body.statements.findIndex(({ kind }) => kind !== 'declaration');
  return first < 0 ? body.statements.length : first;
}

/** The position at which statements inserted before the body's `index`th would stand. */
export function gapAt(body: Body, index: number): number {
  return body.statements[index]?.start ?? body.statements.at(-1)?.end ?? body.start + 1;
}

/** Inserts before the body's `index`th statement, or at its end. */
export function insertStatements(program: Program, body: Body, index: number, text: string): Edit | null {
  if (body.form === 'chain') return null;
  const next = body.statements[index];
  const indent = next && startsLine(program, next.start) ? indentAt(program, next.start) : bodyIndent(program, body);
  const lines = indented(text, indent);
  const open = opening(program, body);
  let added: Piece;
  if (next) {
    added = piece(next.start, next.start, `${lines}\n${indent}`, 1);
  } else if (program.grammar.braces && body.form === 'block') {
    const close = body.end - 1;
    const before = startsLine(program, close) ? indentAt(program, close) : null;
    const lead = before === null ? `\n${indent}` : indent.slice(before.length);
    added = piece(close, close, `${lead}${lines}\n${before ?? headerIndent(program, body)}`, 1);
  } else {
    const end = afterComment(program, gapAt(body, index));
    added = structural(piece(end, end, `\n${indent}${lines}`, closingOrder(body, 0)));
  }
  const edit = editOf(program, [...open, added]);
  if (!program.grammar.braces) return { ...edit, cost: editOf(program, [piece(0, 0, text)]).cost };
  const only = body.form === 'bare' ? body.statements[0] : undefined;
  if (!only || only.bodies.length > 0) return edit;
  // With the braces tight around it, only this statement has to be switched, not the block that it is in.
  const [before, after] = next ? [`{ ${lines} `, ' }'] : ['{ ', ` ${lines} }`];
  return { ...edit, screened: [piece(only.start, only.start, before), piece(only.end, only.end, after)] };
}

export function replaceStatements(program: Program, first: Statement, last: Statement, text: string): Edit | null {
  const body = first.parent;
  if (body.form === 'chain') return replaceElse(program, body.owner as Statement, text);
  const range = { start: first.start, end: last.end };
  const needsRoom = text.includes('\n') ? opening(program, body) : [];
  const indent = needsRoom.length > 0 ? bodyIndent(program, body) : indentAt(program, first.start);
  const edit = replaceRange(program, range, indented(text, indent));
  if (!edit || (!text.includes('\n') && first.kind !== 'declaration')) return edit;
  const pieces = first.kind === 'declaration' ? edit.pieces.map(structural) : edit.pieces;
  const braced = pieces.map((each) => ({ ...each, text: `{ ${each.text} }` }));
  const whole = editOf(program, [...needsRoom, ...pieces]);
  return program.grammar.braces && needsRoom.length > 0 ? { ...whole, screened: braced } : whole;
}

export function replaceStatement(program: Program, statement: Statement, text: string): Edit | null {
  return replaceStatements(program, statement, statement, text);
}

/** Null where nothing would be left of a body that needs a statement: delete its owner instead. */
export function deleteStatement(program: Program, statement: Statement): Edit | null {
  const body = statement.parent;
  const isElse = body.owner?.kind === 'if' && body.owner.bodies[1] === body;
  if (isElse && body.statements.length === 1) return deleteElse(program, body.owner as Statement);
  if (body.form === 'bare' || (!program.grammar.braces && body.statements.length === 1)) return null;
  const removal = piece(statement.start, statement.end, '');
  return editOf(program, [statement.kind === 'declaration' ? structural(removal) : removal]);
}

function elsePart(program: Program, text: string): string {
  const oneIf = /^if\b/.test(text) && !/\n(?![ \t}{]|else|elif)/.test(text);
  if (!oneIf) return withBlock(program, 'else', text);
  return program.grammar.braces ? `else ${text}` : `el${text}`;
}

/** Gives an `if` this `else` part, in place of any that it has. */
export function replaceElse(program: Program, statement: Statement, text: string): Edit | null {
  const [then, otherwise] = statement.bodies;
  if (!then) return null;
  const start = afterComment(program, then.end);
  const sameLine = then.form === 'block' && program.source.slice(then.end, start).trim() === '';
  const part = (sameLine ? beforeElse(program) : '\n') + elsePart(program, text);
  // Without braces, the `else` would join an `if` inside the body.
  const open = then.statements[0]?.bodies.length ? opening(program, then) : [];
  const lines = indented(part, indentAt(program, statement.start));
  const end = otherwise ? statement.end : start;
  return editOf(program, [...open, structural(piece(start, end, lines, closingOrder(then, 2)))]);
}

export function deleteElse(program: Program, statement: Statement): Edit | null {
  const [then, otherwise] = statement.bodies;
  if (!then || !otherwise) return null;
  const edit = editOf(program, [structural(piece(afterComment(program, then.end), statement.end, ''))]);
  return program.grammar.braces ? { ...edit, screened: [piece(otherwise.start, otherwise.end, '{}')] } : edit;
}

/** Puts a new first branch, `if (…) {…}`, ahead of an `if`, which becomes its `else if`. */
export function insertBranch(program: Program, statement: Statement, branch: string): Edit {
  const { start } = statement;
  const elif = statement.node.type === 'elif_clause';
  const python = elif ? `el${branch}\n` : `${branch}\nel`;
  const text = program.grammar.braces ? `${branch}${branch.endsWith('}') ? beforeElse(program) : '\n'}else ` : python;
  return editOf(program, [structural(piece(start, start, indented(text, indentAt(program, start)), 2))]);
}

/** Takes the first branch off an `if`, leaving what its `else` did. */
export function deleteBranch(program: Program, statement: Statement): Edit | null {
  const otherwise = statement.bodies[1];
  if (!otherwise) return deleteStatement(program, statement);
  if (otherwise.form !== 'chain') return replaceStatement(program, statement, contentOf(program, otherwise));
  const becomesFirst = !program.grammar.braces && statement.node.type !== 'elif_clause';
  const end = otherwise.start + (becomesFirst ? 'el'.length : 0);
  const edit = editOf(program, [piece(statement.start, end, '')]);
  const { condition } = statement;
  if (!program.grammar.braces || !condition) return edit;
  return { ...edit, screened: [piece(condition.start, condition.end, program.grammar.words.false)] };
}

/** A body's statements as the author wrote them, ready to be put elsewhere. */
export function contentOf(program: Program, body: Body): string {
  const [first, last] = [body.statements[0], body.statements.at(-1)];
  if (!first || !last) return '';
  return lifted(program, { start: first.start, end: last.end }).replace(/^elif\b/, 'if');
}

/** Gives a variable that is declared without a value its first one. */
export function initialise(program: Program, declaration: Statement, name: Node, value: string): Edit | null {
  const { parent } = declaration;
  const assignment = `${name.text} = ${value};`;
  const screened = insertStatements(program, parent, parent.statements.indexOf(declaration) + 1, assignment)?.pieces;
  if (!screened || ![',', ';'].includes(program.tokens[name.last]?.text ?? '')) return null;
  return { ...editOf(program, [piece(name.end, name.end, ` = ${value}`)]), screened };
}
