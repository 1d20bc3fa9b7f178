import { tokenize } from '../schema/shape.js';
import { blank, DIRECTIVE, INCLUDE, uncommented } from './lexer.js';

/** What a C or C++ file puts in the global scope, as far as its tokens show. */
export interface Outline {
  /** Functions, variables, types and enumerators. */
  names: Set<string>;
  macros: string[];
  /** The position of the brace that ends an `int main`. */
  endOfMain: number | null;
  /** Whether its brackets match, so that an error in it cannot spill into text that follows. */
  balanced: boolean;
}

/** Directives that can change what a later header means, or whether it is read. */
const STEERS_HEADERS = /^[ \t]*#[ \t]*(?:if|pragma|include[ \t]*"(?!\/w\/)|(?:define|undef)[ \t]+(?:_|NDEBUG))/m;
const NAME = /^[A-Za-z]\w*$/;
const FOLLOWS_DECLARED = new Set(['(', '[', '=', ',', ';', '{', ':']);
const KEYWORDS = new Set(
  `int char short long float double void bool signed unsigned const struct union enum class sizeof operator
   noexcept override decltype static_assert namespace std`.split(/\s+/),
);

/** The system headers that a text includes, or null if they might mean something else at the top of the file. */
export function movableIncludes(text: string): string[] | null {
  const code = uncommented(text);
  const includes = [...code.matchAll(INCLUDE)].filter(([, , closer]) => closer === '>');
  if (STEERS_HEADERS.test(code.slice(0, includes.at(-1)?.index ?? 0))) return null;
  return [...new Set(includes.map((match) => match[1] ?? ''))];
}

export function includeLines(headers: readonly string[] | null): string {
  return (headers ?? []).map((header) => `#include <${header}>\n`).join('');
}

export function outlineOf(text: string): Outline {
  const code = uncommented(text);
  const macros = [...code.matchAll(/^[ \t]*#[ \t]*define[ \t]+(\w+)/gm)].map((match) => match[1] ?? '');
  const tokens = tokenize(code.replace(DIRECTIVE, blank));
  const textAt = (at: number) => tokens[at]?.text ?? '';
  const outline: Outline = { names: new Set(), macros, endOfMain: null, balanced: true };
  let depth = 0;
  let inEnum = false;
  let inInitialiser = false;
  let inMain = false;
  /** Of `namespace {` and `extern "C" {`, whose names are global all the same. */
  let openScopes = 0;
  for (const [at, { text: token, start }] of tokens.entries()) {
    if (depth === 0 && token === '{' && ['namespace', '"C"'].includes(textAt(at - 1))) openScopes++;
    else if (depth === 0 && token === '}' && openScopes > 0) openScopes--;
    else if (token === '(' || token === '[' || token === '{') {
      if (depth++ === 0) inEnum = token === '{' && [1, 2].some((back) => textAt(at - back) === 'enum');
    } else if (token === ')' || token === ']' || token === '}') {
      if (--depth < 0) outline.balanced = false;
      if (depth === 0 && token === '}' && inMain) outline.endOfMain ??= start;
    } else if (depth === 0 && (token === '=' || token === ',' || token === ';')) {
      inInitialiser = token === '=';
      inMain = false;
    } else if (NAME.test(token) && !KEYWORDS.has(token) && !macros.includes(token) && !token.startsWith('RUNG_')) {
      const before = textAt(at - 1);
      const opensScope = before === 'namespace' && textAt(at - 2) !== 'using';
      const isNamed = opensScope || (before !== '::' && before !== 'namespace' && FOLLOWS_DECLARED.has(textAt(at + 1)));
      const isDeclared = depth === 0 && !inInitialiser && isNamed;
      const isEnumerator = depth === 1 && inEnum && (before === '{' || before === ',');
      const isFunctionPointer = depth === 1 && before === '*' && textAt(at - 2) === '(' && textAt(at + 2) === '(';
      const isTemplateArgument = before === '<' || textAt(at - 2) === '<';
      if ((isDeclared && !isTemplateArgument) || isEnumerator || isFunctionPointer) outline.names.add(token);
      if (isDeclared && token === 'main') inMain = before !== 'void';
    }
  }
  return { ...outline, balanced: outline.balanced && depth === 0 && openScopes === 0 };
}
