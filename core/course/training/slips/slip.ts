/** What a kind of slip is, and the ways in which the tables say where one can go. */

import type { Language } from '../../../../sandboxes/sandbox.js';
import type { Random } from '../../../common/index.js';
import { match, plays, type RoleName, readPattern } from '../../../diagnosis/index.js';
import {
  contentOf,
  deleteStatement,
  descendants,
  type Edit,
  editOf,
  isExpression,
  lexemes,
  type Node,
  type Program,
  piece,
  replaceNode,
  replaceStatement,
  type Statement,
  statementAt,
  textOf,
  withoutBrackets,
} from '../../../program/index.js';

/** Makes the edit only when it is drawn. Null if it turns out that it cannot be made. */
export type Place = (random: Random) => Edit | null;
export type Places = (program: Program) => Place[];

/** An id of the catalogue, how often beginners make the slip beside the other kinds, and where it can go. */
export type Slip = readonly [cause: string, rate: number, ...places: Places[]];

export type Where = (program: Program, node: Node) => boolean;

export const anywhere: Where = () => true;
export const within =
  (...roles: RoleName[]): Where =>
  (program, node) =>
    roles.some((role) => plays(program, node, role));
export const outside =
  (...roles: RoleName[]): Where =>
  (program, node) =>
    !within(...roles)(program, node);
export const only =
  (...languages: Language[]): Where =>
  ({ language }) =>
    languages.includes(language);
export const both =
  (a: Where, b: Where): Where =>
  (program, node) =>
    a(program, node) && b(program, node);

const expressions = new WeakMap<Program, Node[]>();

export function expressionsIn(program: Program): Node[] {
  let found = expressions.get(program);
  if (!found) {
    found = program.routines
      .flatMap(({ body }) => body.statements.flatMap(({ node }) => descendants(node)))
      .filter((node) => isExpression(program, node) || program.grammar.assignments.includes(node.type));
    expressions.set(program, found);
  }
  return found;
}

/** Where one token only takes the place of another, the author's spacing and brackets all stay. */
function reworded(program: Program, node: Node, text: string): Edit | null {
  const [before, after] = [lexemes(program.grammar, textOf(program, node)), lexemes(program.grammar, text)];
  if (before.length !== after.length) return replaceNode(program, node, text);
  const pieces = before.flatMap(({ start, text: old }, i) => {
    const { text = old } = after[i] ?? {};
    return text === old ? [] : [piece(node.start + start, node.start + start + old.length, text)];
  });
  return editOf(program, pieces);
}

/** Whether the author writes `i<n` more often than `i < n`. */
function omitsSpaces(program: Program): boolean {
  const operations = expressionsIn(program).filter(({ type }) => program.grammar.binaries.includes(type));
  return operations.filter(({ children: [left, sign] }) => left?.end === sign?.start).length * 2 > operations.length;
}

function filled(program: Program, node: Node, template: string, holes: Record<string, Node>): Edit | null {
  const part = template.startsWith('$') ? holes[template.slice(1)] : undefined;
  const isIdle = part && node.parent?.children[1]?.text === '=' && node.parent.children[0]?.text === part.text;
  // Nobody writes `s = s`.
  if (isIdle && part.text) return deleteStatement(program, statementAt(program, node) as Statement);
  // A part that is left by itself needs neither its own brackets nor those of the whole.
  const isBracketed = node.parent?.type === 'parenthesized_expression' && node.parent.field !== 'condition';
  if (part) return replaceNode(program, (isBracketed && node.parent) || node, textOf(program, withoutBrackets(part)));
  const text = (omitsSpaces(program) ? template.replace(/ ([-+*/%<>=!]+) /g, '$1') : template)
    .replace(/\b(and|or)\b/g, (word) => program.grammar.words[word as 'and' | 'or'])
    .replace(/\bnot /g, program.grammar.words.not)
    .replace(/\$(\w+)/g, (_, hole: string) => textOf(program, holes[hole] as Node));
  return reworded(program, node, text);
}

/** Each rule is `right => wrong`: a pattern as in `docs/causes.md`, then code with its holes. */
export function rewritten(where: Where, ...rules: string[]): Places {
  const read = rules.map((rule) => {
    const [right = '', wrong = ''] = rule.split(' => ');
    return { pattern: readPattern(right), wrong };
  });
  return (program) =>
    read.flatMap(({ pattern, wrong }) =>
      expressionsIn(program).flatMap((node) => {
        const holes = match(program, pattern, node);
        return holes?.code === node && where(program, node) ? [() => filled(program, node, wrong, holes)] : [];
      }),
    );
}

/** Puts one of the texts in place of an expression. */
export function replaced(where: Where, textsFor: (program: Program, node: Node) => string[]): Places {
  return (program) =>
    expressionsIn(program).flatMap((node) => {
      const texts = textsFor(program, node);
      const place: Place = (random) => replaceNode(program, node, random.pick(texts));
      return texts.length > 0 && where(program, node) ? [place] : [];
    });
}

/** Changes a part of a token, such as a literal or a name, as `String.replace` does. */
export function retyped(where: Where, part: RegExp, wrong: string | ((found: string) => string)): Places {
  const change = (text: string) => (typeof wrong === 'string' ? text.replace(part, wrong) : text.replace(part, wrong));
  return (program) =>
    program.tokens
      .filter((token) => token.text.search(part) >= 0 && where(program, token))
      .map(
        ({ start, end, text }) =>
          () =>
            editOf(program, [piece(start, end, change(text))]),
      );
}

export type Fits = (program: Program, statement: Statement) => boolean;
export type Change = (program: Program, statement: Statement, random: Random) => Edit | null;

export function changed(fits: Fits, change: Change): Places {
  return (program) =>
    program.statements.filter((each) => fits(program, each)).map((each) => (random) => change(program, each, random));
}

/** What the `if` guards runs in every case. */
export const unguarded: Change = (program, statement) => {
  const [body] = statement.bodies;
  if (!body || body.statements.some(({ kind }) => kind === 'declaration')) return null;
  return replaceStatement(program, statement, contentOf(program, body));
};

/** A whole number that is one more or less. */
export function nearby(_: Program, { text }: Node): string[] {
  if (!/^(0|[1-9]\d{0,3})$/.test(text)) return [];
  return text === '0' ? ['1'] : [`${Number(text) - 1}`, `${Number(text) + 1}`];
}
