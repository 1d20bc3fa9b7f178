/** Statements, arguments and declarations of C and C++ text that has no comments, as far as brackets show them. */

import { masked, pastBracket } from '../../../../sandboxes/c/suites/text.js';

export interface Statement {
  /** A simple statement whole. Of a compound one, what stands before its body: nothing for a block. */
  head: string;
  body?: Statement[];
  otherwise?: Statement[];
}

export interface Declaration {
  names: string[];
  type: string;
  /** After the first name: `[3] = {1, 2, 3}`. */
  rest: string;
}

const CONTROL = /^(?:if|for|while|switch|catch)\s*(?:constexpr\s*)?\(/;
/** A name that is no member and has no scope. */
const FREE_WORD = /(?<![\w.]|->|::)[A-Za-z_]\w*/g;
const DECLARATION =
  /^(?!(?:return|delete|throw|using|goto|new|typedef)\b)[\w:]+(?:\s+[\w:]+)*?[\s*&]+(?:const[\s*&]+)?(?!const\b)(\w+)\s*(?=[=;,[({])/;

export const wordsOf = (text: string): string[] => masked(text).match(FREE_WORD) ?? [];

/** With each free word that has a replacement replaced. */
export function substitute(text: string, replacements: ReadonlyMap<string, string>): string {
  const places = new Set([...masked(text).matchAll(FREE_WORD)].map(({ index }) => index));
  return text.replace(/\w+/g, (word, at) => (places.has(at) && replacements.get(word)) || word);
}

/** A mask in which all that stands inside brackets is blank too. */
export function topLevel(text: string): string {
  let depth = 0;
  return masked(text).replace(/[\s\S]/g, (each) => {
    if (')]}'.includes(each)) depth--;
    const shown = depth > 0 ? ' ' : each;
    if ('([{'.includes(each)) depth++;
    return shown;
  });
}

function withoutTemplateArguments(mask: string): string {
  const less = mask.replace(/(?<=\w)<[\w\s:,*&()]*>/g, (found) => ' '.repeat(found.length));
  return less === mask ? mask : withoutTemplateArguments(less);
}

/** The parts between the matches that stand in no bracket. */
export function splitAt(text: string, separator: RegExp): string[] {
  const mask = withoutTemplateArguments(topLevel(text));
  const parts: string[] = [];
  let start = 0;
  for (const { 0: found, index } of mask.matchAll(new RegExp(separator, 'g'))) {
    parts.push(text.slice(start, index).trim());
    start = index + found.length;
  }
  return [...parts, text.slice(start).trim()];
}

export const listOf = (text: string): string[] => splitAt(text, /,/).filter(Boolean);

/** A text that starts with a call, taken apart. */
export function callOf(text: string): { name: string; inside: string; rest: string } | null {
  const head = /^([\w:]+)\s*\(/.exec(text);
  if (!head) return null;
  const end = pastBracket(masked(text), head[0].length - 1);
  return { name: head[1] as string, inside: text.slice(head[0].length, end - 1).trim(), rest: text.slice(end).trim() };
}

export function unbracketed(text: string): string {
  const isWrapped = text.startsWith('(') && pastBracket(masked(text), 0) === text.length;
  return isWrapped ? unbracketed(text.slice(1, -1).trim()) : text;
}

/** In brackets, unless it binds more tightly than any operator that could stand beside it. */
export function operand(text: string): string {
  return /^[-&*!]?(?:[\w.:"()[\]{}\s]|->)+$/.test(withoutTemplateArguments(topLevel(text))) ? text : `(${text})`;
}

export function declarationOf(text: string): Declaration | null {
  const binding = /^((?:const\s+)?auto\s*&*)\s*\[([^\]]*)\]/.exec(text);
  if (binding) return { names: listOf(binding[2] ?? ''), type: binding[1] ?? '', rest: '' };
  const mask = withoutTemplateArguments(masked(text)).replace(/ +::/g, (found) => '_'.repeat(found.length));
  const [head, name] = DECLARATION.exec(mask) ?? [];
  if (!head || !name) return null;
  const at = head.lastIndexOf(name);
  const rest = text.slice(at + name.length).replace(/;$/, '');
  const more = splitAt(rest, /,/).slice(1);
  const names = [name, ...more.flatMap((each) => /\w+/.exec(each)?.[0] ?? [])];
  return { names, type: text.slice(0, at).trim(), rest: rest.trim() };
}

/** The one expression from which a variable that is no array starts. */
export function initialValueOf({ names, rest }: Declaration): string | null {
  const value = /^=\s*([^{][\s\S]*)$/.exec(rest)?.[1] ?? /^\{([\s\S]*)\}$/.exec(rest)?.[1];
  return names.length === 1 && value && listOf(value).length === 1 ? value.trim() : null;
}

/** The items of a declaration's list in braces. */
export function rowsOf({ rest }: Declaration): string[] | null {
  const list = /^(?:\[[^\]]*\]\s*)*=?\s*\{([\s\S]*)\}$/.exec(rest)?.[1];
  return list === undefined ? null : listOf(list);
}

export function statementsOf(text: string): Statement[] {
  const mask = masked(text);
  let at = 0;
  const skipBlanks = () => {
    while (/\s/.test(mask.charAt(at))) at++;
    return at < mask.length;
  };
  const take = (end: number) => {
    const taken = text.slice(at, end).trim();
    at = end;
    return taken;
  };
  const bodyOf = (statement: Statement) => (statement.head === '' && statement.body) || [statement];

  function simple(): Statement {
    let end = at;
    const last = mask[at] === '#' ? '\n' : ';';
    while (end < mask.length && mask[end] !== last)
      end = '([{'.includes(mask.charAt(end)) ? pastBracket(mask, end) : end + 1;
    return { head: take(end + 1).replace(/\s*\n\s*/g, (gap) => (text.includes('R"') ? gap : ' ')) };
  }

  function next(): Statement {
    skipBlanks();
    if (mask[at] === '{') return { head: '', body: statementsOf(take(pastBracket(mask, at)).slice(1, -1)) };
    const ahead = mask.slice(at, at + 80);
    const keyword = /^(do|try)\b/.exec(ahead)?.[0];
    if (keyword) return { head: take(at + keyword.length), body: bodyOf(next()) };
    const isControl = CONTROL.test(ahead);
    if (!isControl && !/^[A-Z_]+\s*\(/.test(ahead)) return simple();
    const end = pastBracket(mask, mask.indexOf('(', at));
    if (!isControl && !/^\s*\{/.test(mask.slice(end, end + 80))) return simple();
    const statement = { head: take(end).replace(/\s*\n\s*/g, ' '), body: bodyOf(next()) };
    if (!skipBlanks() || !statement.head.startsWith('if') || !/^else\b/.test(mask.slice(at, at + 5))) return statement;
    at += 'else'.length;
    return { ...statement, otherwise: bodyOf(next()) };
  }

  const statements: Statement[] = [];
  while (skipBlanks()) statements.push(next());
  return statements.filter(({ head }) => head !== ';');
}

export function printed({ head, body, otherwise }: Statement): string {
  const block = (statements: Statement[]) =>
    `{\n${statements.map((each) => `${printed(each).replace(/^/gm, '    ')}\n`).join('')}}`;
  if (!body) return head;
  return `${head && `${head} `}${block(body)}${otherwise ? ` else ${block(otherwise)}` : ''}`;
}

/** With each simple statement, at any depth, replaced by some. */
export function rewritten(statements: readonly Statement[], rewrite: (text: string) => Statement[]): Statement[] {
  return statements.flatMap(({ head, body, otherwise }) => {
    if (!body) return rewrite(head);
    return { head, body: rewritten(body, rewrite), ...(otherwise && { otherwise: rewritten(otherwise, rewrite) }) };
  });
}
