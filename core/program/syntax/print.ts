import type { Grammar } from './grammar.js';
import type { Node } from './tree.js';

const SPACED_PARENTS = /^(ternary_expression|conditional_expression|init_declarator|variable_declarator|enhanced_for)/;
const KEYWORDS = new Set(['return', 'not', 'in', 'if', 'else', 'elif', 'for', 'while', 'switch', 'case', 'del']);

function isSpacedOperator(grammar: Grammar, token: Node): boolean {
  const type = token.parent?.type ?? '';
  if (token.type !== token.text && !token.type.includes(' ')) return false;
  return grammar.binaries.includes(type) || grammar.assignments.includes(type) || SPACED_PARENTS.test(type);
}

function spaceBetween(grammar: Grammar, left: Node, right: Node): boolean {
  if (['(', '[', '.', '->'].includes(left.text) || [')', ']', ',', ';', '.', '->'].includes(right.text)) return false;
  if (left.text === ',' || left.text === ';' || KEYWORDS.has(left.text) || KEYWORDS.has(right.text)) return true;
  if (isSpacedOperator(grammar, left) || isSpacedOperator(grammar, right)) return true;
  if (left.text === ':') return left.parent?.type !== 'slice';
  return /[\w"')\]>]$/.test(left.text) && /^[\w"']/.test(right.text);
}

/** Tokens on one line with ordinary spacing, each written as `word` gives it. */
export function printTokens(grammar: Grammar, tokens: readonly Node[], word: (token: Node) => string): string {
  let text = '';
  let previous: Node | undefined;
  for (const token of tokens) {
    text += (previous && spaceBetween(grammar, previous, token) ? ' ' : '') + word(token);
    previous = token;
  }
  return text;
}
