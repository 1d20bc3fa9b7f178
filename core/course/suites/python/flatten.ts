/** String literals, and statements that are spread over lines. */

import { GRAMMARS, type Node, parseTree } from '../../../program/index.js';
import { partsOf, unix } from './syntax.js';

const STRING = /^([a-z]*)("""|'''|"|')(.*)\2$/is;
const ESCAPES: Record<string, string> = { '\n': '', '\\': '\\', "'": "'", '"': '"', n: '\n', t: '\t', r: '\r' };

/** What a plain string literal stands for. Null for anything else. */
export function stringOf(literal: string): string | null {
  const [, prefix, , content] = STRING.exec(literal) ?? [];
  if (content === undefined || /[fb]/i.test(prefix ?? '')) return null;
  return /r/i.test(prefix ?? '') ? content : content.replace(/\\(.)/gs, (all, letter) => ESCAPES[letter] ?? all);
}

function onOneLine({ type, text }: Node): string {
  if (type !== 'string' || !text.includes('\n')) return text;
  const [, prefix = '', quote = '', content = ''] = STRING.exec(text) ?? [];
  if (/r/i.test(prefix)) return prefix.replace(/r/i, '') + JSON.stringify(content);
  const escaped = content.replace(/\\.|\n/gs, (found) => ({ '\n': '\\n', '\\\n': '' })[found] ?? found);
  const mark = quote.length === 3 && !/["']/.test(escaped) ? '"' : quote;
  return prefix + mark + escaped + mark;
}

/** The same program with no comments, and each simple statement on one line, so that its lines can be moved freely. */
export function flatten(given: string): string {
  const source = unix(given);
  const { tokens } = parseTree(GRAMMARS.python, source);
  const isCloser = (token: Node | undefined) => /^[)\]}]$/.test(token?.text ?? '');
  let [text, depth, end] = ['', 0, 0];
  for (const [at, token] of tokens.entries()) {
    const gap = source.slice(end, token.start);
    end = token.end;
    const isSingle =
      /^(tuple|tuple_pattern|subscript)$/.test(token.parent?.type ?? '') && partsOf(token.parent).length < 3;
    if (token.text === ',' && isCloser(tokens[at + 1]) && !isSingle) continue;
    const isTight = isCloser(token) || token.text === '.' || /^[([{]$/.test(tokens[at - 1]?.text ?? '');
    if (!gap.includes('\n')) text += gap;
    else if (depth > 0 || /^[ \t]*\\\n/.test(gap)) text += isTight ? '' : ' ';
    else text += gap.slice(gap.lastIndexOf('\n'));
    text += onOneLine(token);
    depth += /^[([{]$/.test(token.text) ? 1 : isCloser(token) ? -1 : 0;
  }
  return text;
}
