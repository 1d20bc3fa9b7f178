/** What the text of a test shows about an expression in it. */

import { masked } from '../../../../sandboxes/c/suites/text.js';
import { callOf, type Declaration, initialValueOf, unbracketed, wordsOf } from './syntax.js';

export interface Scope {
  language: 'c' | 'cpp';
  /** The test's variables so far, and those of its file. */
  variables: ReadonlyMap<string, Declaration>;
  /** Variables that a statement has been given since they were declared. */
  touched: ReadonlySet<string>;
  /** Those of a correct program. */
  headers: string;
  /** The test file, and those headers. */
  declarations: string;
}

const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(?=[fFlLuU]*$)/i;
const LITERAL = /^(?:[-+]?\.?\d[\w.+-]*|(?:"\s*"s?\s*)+|true|false|NULL|nullptr)$/;
/** The types whose values a call's answer can spell out. */
const PLAIN_TYPE = new RegExp(
  `^(?:${`const static constexpr std unsigned signed short long int char bool float double size_t u?int\\d+_t string
    string_view vector array list deque set map multiset multimap unordered_set unordered_map pair \\d+`.replace(
    /\s+/g,
    '|',
  )})$`,
);
/** These compute from their arguments alone, and change nothing. */
const PURE =
  /^(sizeof|if|for|while|switch|[A-Z][A-Z_\d]+|size|length|empty|c_str|begin|end|str(len|n?cmp)|memcmp|f?abs|sqrt|pow)$/;

export const isLiteral = (text: string): boolean => LITERAL.test(masked(unbracketed(text)));
const isPlainType = (type: string): boolean => (type.match(/\w+/g) ?? []).every((word) => PLAIN_TYPE.test(word));

function calledIn(text: string): string[] {
  const names = [...masked(text).matchAll(/(\w+)\s*(?:<[\w\s:,]*>\s*)?\(/g)].map(([, name = '']) => name);
  return names.filter((name) => !PURE.test(name) && !PLAIN_TYPE.test(name));
}

/** Whether it calls something that may be the program's. */
export const hasCall = (text: string): boolean => calledIn(text).length > 0;

/** Whether it calls something that a correct program's headers do not declare as only reading. */
export function hasEffect(text: string, { headers }: Scope): boolean {
  const reads = (name: string) =>
    new RegExp(`\\b${name}\\s*(\\([^()]*\\)\\s*const\\b|\\(const [^(),]*\\*\\s*\\w*\\);)`).test(headers);
  return !calledIn(text).every(reads);
}

/** Whether its value is the test's own, and owes nothing to the program. */
export function isGiven(text: string, scope: Scope, depth = 0): boolean {
  const isGivenWord = (word: string) => {
    const variable = scope.variables.get(word);
    if (!variable || /expect|want/i.test(word)) return true;
    const isSet = /[={(]/.test(variable.rest) && !scope.touched.has(word);
    return isSet && depth < 4 && isGiven(variable.rest, scope, depth + 1);
  };
  return !hasCall(text) && wordsOf(text).every(isGivenWord);
}

/** Whether its value rests on a macro or an enumerator of the program's, which a student may number otherwise. */
export function isProgramsOwn(text: string, scope: Scope, depth = 0): boolean {
  return wordsOf(text).some((word) => {
    const variable = scope.variables.get(word);
    if (variable) return depth < 4 && isProgramsOwn(variable.rest.replace(/^[^={(]*/, ''), scope, depth + 1);
    return new RegExp(`#\\s*define\\s+${word}\\b|\\benum\\b[^{};]*\\{[^}]*\\b${word}\\b`).test(scope.headers);
  });
}

/** Whether a value of its type can be shown. If not, the comparison as a whole is. */
export function isPlain(text: string, scope: Scope): boolean {
  if (isLiteral(text) || /^[\d\s()+*/<.-]+$/.test(text)) return true;
  const built = /^([\w:<>,\s]+?)\s*[({]/.exec(unbracketed(text))?.[1];
  if (built) return isPlainType(built);
  const member = /\.(\w+)$/.exec(text)?.[1];
  if (member)
    return isPlainType(new RegExp(`[{;]\\s*([\\w:<>, ]+?)\\s+${member};`).exec(scope.declarations)?.[1] ?? '_');
  const variable = scope.variables.get(text);
  if (!variable) return false;
  if (!/\bauto\b/.test(variable.type)) return isPlainType(variable.type);
  const value = initialValueOf(variable);
  return value !== null && value !== text && isPlain(value, scope);
}

/** Whether it is sure to give only true or false. */
export function isBoolean(text: string, { variables, declarations }: Scope): boolean {
  const name = /(\w+)\s*\([^()]*\)$/.exec(masked(text))?.[1] ?? callOf(text)?.name.replace(/.*:/, '');
  if (!name) return /\b(bool|_Bool)$/.test(variables.get(text)?.type ?? '');
  return (
    /^(empty|has_value|contains)$/.test(name) || new RegExp(`\\b(bool|_Bool)\\s+${name}\\s*\\(`).test(declarations)
  );
}

/** The value of a literal, or of a constant that is set to one. */
export function numberOf(text: string, { variables, declarations }: Scope): number | null {
  const variable = variables.get(text);
  const defined = /^\w+$/.test(text) ? new RegExp(`#\\s*define\\s+${text}\\s+(.*)`).exec(declarations)?.[1] : undefined;
  const literal = NUMBER.exec(unbracketed(((variable && initialValueOf(variable)) ?? defined ?? text).trim()));
  return literal && Number(literal[0]);
}
