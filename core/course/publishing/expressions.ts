/**
 * A call's expected value is stored as the sandbox prints it, and an import wants an expression. Most values are both.
 * This rewrites those that are not, such as `{1, 2}` in C++ and `inf` in Python.
 */
import type { Language } from '../../../sandboxes/sandbox.js';
import { split } from '../../problem/index.js';
import { DATA_LITERAL } from '../../program/index.js';

const SCALAR_TYPES: [type: string, pattern: RegExp][] = [
  ['long long', /^-?\d+$/],
  ['double', /^-?[\d.]+(e[-+]?\d+)?f?$/],
  ['bool', /^(true|false)$/],
  ['char', /^'.*'$/s],
  ['const char *', /^(".*"|NULL)$/s],
];

const COLLECTIONS = '__import__("collections")';
const PYTHON_WORDS: Record<string, string> = {
  inf: 'float("inf")',
  nan: 'float("nan")',
  'Counter(': `${COLLECTIONS}.Counter(`,
  'defaultdict(': `${COLLECTIONS}.defaultdict(None, `,
};
const PYTHON_WORD = new RegExp(`${DATA_LITERAL}|(?<![\\w.])(?:(?:inf|nan)\\b|(?:Counter|defaultdict)\\((?=\\{))`, 'gs');

const typeOf = (items: string[]) => SCALAR_TYPES.find(([, pattern]) => items.every((item) => pattern.test(item)))?.[0];
const cppTypeOf = (items: string[]) => typeOf(items)?.replace('const char *', 'string');

/** Null unless the value is a list in braces. */
function itemsOf(value: string): string[] | null {
  const inside = /^(?:unordered)?\{(.*)\}$/s.exec(value)?.[1];
  return inside === undefined ? null : split(inside, ',');
}

function inC(value: string): string {
  const items = itemsOf(value);
  const type = items && typeOf(items)?.replace('bool', '_Bool');
  return type ? `items(((${type}[]){${items.join(', ') || 0}}), ${items.length})` : value;
}

function hashTableOf(items: string[]): string | undefined {
  const type = cppTypeOf(items);
  if (type) return `unordered_set<${type}>`;
  const [key, value] = [0, 1].map((at) => cppTypeOf(items.map((item) => itemsOf(item)?.[at] ?? '')));
  return key && value && `unordered_map<${key}, ${value}>`;
}

/** Every ordered container prints alike, and so does a tuple, so the real type does not matter. */
function inCpp(value: string): string {
  const items = itemsOf(value);
  if (!items) return value;
  if (value.startsWith('unordered')) return value.replace('unordered', hashTableOf(items) ?? '$&');
  const type = cppTypeOf(items);
  return type && !items.includes('NULL') ? `vector<${type}>${value}` : `make_tuple(${items.map(inCpp).join(', ')})`;
}

/** What is an expression already comes back as it is. So does an object of the course's own class, which has none. */
export function asExpression(language: Language, value: string): string {
  if (language === 'python') return value.replace(PYTHON_WORD, (word) => PYTHON_WORDS[word] ?? word);
  return language === 'c' ? inC(value) : language === 'cpp' ? inCpp(value) : value;
}
