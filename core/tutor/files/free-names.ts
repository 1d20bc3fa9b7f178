/** The names that some code uses and does not define. Scopes are ignored: a name that is bound anywhere counts as bound. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { scan } from '../../program/index.js';
import { allItems, type Item, namesOf } from './outline.js';

const TOKEN = /[\p{L}\p{N}_]+|->|::|&&|[-+*/%&|^=!<>:]=|\n|\S/gu;
const isName = (token = ''): boolean => /^[\p{L}_]/u.test(token);
const nesting = (token: string): number => Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token));

/** Each string is one token, without its prefix. */
function tokensOf(code: string, language: Language): string[] {
  const parts = scan(code, language).map(({ kind, text }) =>
    kind === 'string' ? '"' : kind === 'comment' ? ' ' : text,
  );
  const bare = parts.join('').replace(/^[ \t]*#[ \t]*(include|pragma)\b.*|\b[a-z]{1,2}(?=")/gim, '');
  return bare.match(TOKEN) ?? [];
}

/** Parameters, keyword arguments, what is imported, and the targets of assignments, `for` and `as`. */
function boundInPython(tokens: readonly string[]): string[] {
  const bound: string[] = [];
  let [depth, statement, listEnd] = [0, '', ''];
  let targets: string[] = [];
  for (const [at, token] of tokens.entries()) {
    const [before = '', after = ''] = [tokens[at - 1], tokens[at + 1]];
    depth = Math.max(0, depth + nesting(token));
    if (depth === 0 && token === '=') for (const name of targets.splice(0)) bound.push(name);
    if (depth === 0 && /^[\n;]$/.test(token)) [statement, listEnd, targets] = ['', '', []];
    else if (/^(def|import|from)$/.test(token)) statement ||= token;
    else if (token === 'for' || token === 'lambda') listEnd = token === 'for' ? 'in' : ':';
    else if (token === listEnd) listEnd = '';
    else if (isName(token)) {
      const isParameter = statement === 'def' && depth === 1 && /^[(,*\n]$/.test(before);
      const isImported = statement !== '' && statement !== 'def';
      if (isParameter || isImported || listEnd || /^(as|def|class)$/.test(before) || /^:?=$/.test(after))
        bound.push(token);
      else if (depth === 0 && (after === ',' || (after === ':' && /^\n?$/.test(before)))) targets.push(token);
    }
  }
  return bound;
}

const NO_TYPE = /^(return|else|case|new|delete|throw|goto|do|extends|implements|instanceof|throws|struct|enum|union)$/;
const TYPE = /^(int|long|short|char|float|double|bool|void|auto|const|unsigned|string|FILE|\w+_t|[A-Z]\w*[a-z]\w*)$/;

/** Whether a type ends at `at`. After `*`, `&` or `>` that is a guess, since each is an operator too. */
function endsType(tokens: readonly string[], at: number): boolean {
  const token = tokens[at] ?? '';
  if (isName(token)) return !NO_TYPE.test(token);
  if (token === ']') return tokens[at - 1] === '[';
  const lead = tokens.slice(Math.max(0, at - 5), at + 1);
  const last = lead.findLastIndex((each) => !/^([*&>[\]]|&&)$/.test(each));
  return last < lead.length - 1 && (TYPE.test(lead[last] ?? '') || lead[last - 1] === 'struct');
}

/** Variables, parameters and a lambda's parameter. A prototype defines nothing. */
function boundInBraces(tokens: readonly string[]): string[] {
  const bound: string[] = [];
  let [depth, declaringAt] = [0, -1];
  for (const [at, token] of tokens.entries()) {
    depth += nesting(token);
    if (token === ';' || depth < declaringAt) declaringAt = -1;
    if (!isName(token)) continue;
    const after = tokens[at + 1] ?? '';
    const isListed = depth === declaringAt && tokens[at - (tokens[at - 1] === '*' ? 2 : 1)] === ',';
    const isDeclared = /^[=;,:)[{]$/.test(after) || (after === '(' && depth > 0);
    if (!isDeclared || !(isListed || endsType(tokens, at - 1))) continue;
    bound.push(token);
    declaringAt = depth;
  }
  return bound;
}

/** A member counts only after `self` or `this`: any other object's may be a library's. */
function isReference(tokens: readonly string[], at: number): boolean {
  if (!isName(tokens[at])) return false;
  if (tokens[at - 1] === '::') return tokens[at - 2] !== 'std';
  return !/^(\.|->)$/.test(tokens[at - 1] ?? '') || /^(self|cls|this)$/.test(tokens[at - 2] ?? '');
}

export function freeNames(code: string, items: readonly Item[], language: Language): Set<string> {
  const isPython = language === 'python';
  const tokens = tokensOf(code, language).filter((token) => isPython || token !== '\n');
  const imported = language === 'java' ? allItems(items).filter(({ kind }) => kind === 'import') : [];
  const bound = new Set([
    ...(isPython ? boundInPython : boundInBraces)(tokens),
    ...[...namesOf(items, 'function', 'class', 'variable')].map((name) => name.split('::').at(-1)),
    ...imported.flatMap(({ name }) => name.split(' ')),
  ]);
  return new Set(tokens.filter((token, at) => isReference(tokens, at) && !bound.has(token)));
}
