import type { Warning, WarningKind } from '../inspection.js';
import { pathOf } from './diagnostics.js';

/** All of these exist for both languages since gcc 8. With a tab stop of 1, a column counts characters. */
export const WARNING_FLAGS = [
  ...'return-type uninitialized maybe-uninitialized implicit-fallthrough address format parentheses'.split(' '),
  ...'duplicated-cond logical-op empty-body misleading-indentation sizeof-pointer-div unused-value'.split(' '),
]
  .map((name) => `-W${name}`)
  .concat('-ftabstop=1');

/** The first that matches a message, which ends with the name of its option. */
const KINDS: [RegExp, WarningKind][] = [
  [/^(control reaches end|no return statement|'return' with no value)/, 'no-return'],
  [/-Wreturn-local-addr/, 'local-address'],
  [/-Wuninitialized/, 'unset'],
  [/-Wmaybe-uninitialized/, 'maybe-unset'],
  [/-Wimplicit-fallthrough/, 'fallthrough'],
  [/^comparison (with string literal|between pointer and (integer|zero char)|between two arrays)/, 'address-compared'],
  [/(to|of) 'char' from 'char \*' makes integer/, 'string-as-character'],
  [/^format .* but argument \d+ has type/, 'format-type'],
  [/^format .* expects a matching/, 'format-count'],
  [/^suggest parentheses around assignment/, 'assignment-as-test'],
  [/^comparisons like/, 'chained-comparison'],
  [/-Wduplicated-cond/, 'repeated-condition'],
  [/collectively exhaustive|mutually exclusive|applied to non-boolean constant/, 'constant-condition'],
  [/-Wempty-body/, 'empty-body'],
  [/-Wmisleading-indentation/, 'misleading-indentation'],
  [/-Wsizeof-(array-argument|pointer-div)/, 'size-of-pointer'],
  [/^(statement (with|has) no effect|value computed is not used|statement is a reference)/, 'no-effect'],
];

const WARNING = /^([^\n:]+):(\d+):(\d+): warning: (.{1,500})/gm;
const MAX_WARNINGS = 100;

/** The warnings in the named file that often mean a bug. */
export function parseWarnings(messages: string, file: string): Warning[] {
  const warnings: Warning[] = [];
  // Each unit that includes a header repeats its warnings.
  const rows = [...new Set(messages.split('\n'))].join('\n');
  for (const [, place = '', line, column, message = ''] of rows.matchAll(WARNING)) {
    const kind = pathOf(place) === file && KINDS.find(([pattern]) => pattern.test(message))?.[1];
    if (kind) warnings.push({ kind, line: Number(line), column: Number(column), message });
    if (warnings.length === MAX_WARNINGS) break;
  }
  return warnings;
}
