import type { Item, Token } from './outline.js';

const STARTS_DEFINITION = /^(def|class)$/;
const CONTINUES = /^(else|elif|except|finally)$/;

/** Each statement's tokens. A definition starts one even after a bracket that was left open. */
function statementsOf(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [];
  let depth = 0;
  for (const token of tokens) {
    if (token.indent !== null && STARTS_DEFINITION.test(token.text)) depth = 0;
    if (statements.length === 0 || (token.indent !== null && depth === 0)) statements.push([]);
    statements.at(-1)?.push(token);
    depth = Math.max(0, depth + Number('([{'.includes(token.text)) - Number(')]}'.includes(token.text)));
  }
  return statements;
}

const indentOf = (statement: Token[] | undefined): number => statement?.[0]?.indent?.length ?? 0;
const isDecorator = (statement: Token[] | undefined): boolean => statement?.[0]?.text === '@';

/** Each outermost statement, with its decorators and its block. */
function groupsOf(statements: readonly Token[][]): Token[][][] {
  const groups: Token[][][] = [];
  for (const statement of statements) {
    const group = groups.at(-1);
    const isInside = indentOf(statement) > indentOf(group?.[0]) || CONTINUES.test(statement[0]?.text ?? '');
    if (group && (isInside || isDecorator(group.at(-1)))) group.push(statement);
    else groups.push([statement]);
  }
  return groups;
}

function itemOf(group: Token[][], depth: number): Item {
  const at = Math.max(
    0,
    group.findIndex((statement) => !isDecorator(statement)),
  );
  const [all, head] = [group.flat(), group[at] as Token[]];
  const words = head.map(({ text }) => text).filter((text) => text !== 'async');
  const [first = '', second = ''] = words;
  const [start, end, bodyStart] = [all[0]?.start ?? 0, all.at(-1)?.end ?? 0, head.at(-1)?.end ?? 0];
  const item = { signature: [], start, end, members: [], bodyStart };
  if (first === 'def') return { ...item, kind: 'function', name: second, signature: parametersIn(words) };
  if (first === 'class')
    return { ...item, kind: 'class', name: second, members: itemsOf(group.slice(at + 1), depth - 1) };
  if (first === 'import' || first === 'from') return { ...item, kind: 'import', name: words.join(' ') };
  const isAssigned = /^\w/.test(first) && (second === '=' || (second === ':' && group.length === 1));
  if (isAssigned) return { ...item, kind: 'variable', name: first };
  return { ...item, kind: 'other', name: all.map(({ text }) => text).join(' ') };
}

function parametersIn(words: readonly string[]): string[] {
  return words.filter((word, at) => /^\w/.test(word) && /^[(,*]$/.test(words[at - 1] ?? ''));
}

function itemsOf(statements: readonly Token[][], depth: number): Item[] {
  return depth === 0 ? [] : groupsOf(statements).map((group) => itemOf(group, depth));
}

export function outlinePython(tokens: readonly Token[], depth: number): Item[] {
  return itemsOf(statementsOf(tokens), depth);
}
