/** Turns the assertions of one test into calls that need nothing of the framework's. */

import { masked } from '../../../../sandboxes/c/suites/text.js';
import type { Lifted } from '../reader.js';
import { ASSERTION, inlined } from './inline.js';
import { type Item, reachedFrom } from './outline.js';
import type { Scope } from './scope.js';
import { slice } from './slice.js';
import { claimsOf, type Reached, type Step } from './steps.js';
import { declarationOf, initialValueOf, operand, rowsOf, wordsOf } from './syntax.js';

export interface TestFile {
  language: 'c' | 'cpp';
  /** Its own, after those of the suite's files that it uses. None includes the framework or one of those files. */
  items: Item[];
  /** The headers of a correct program. */
  headers: string;
}

const FRAMEWORK_WORD =
  /\b(Catch|doctest|testing|Unity\w*|Approx|GetParam|TypeParam|TestType|(CATCH|DOCTEST|GTEST|UNITY|TEST|MOCK|INSTANTIATE|TYPED)_[A-Z_]+(?=\s*\()|GENERATE\w*)\b/;
/** What the framework's header may have included, and a call then has to. */
const LIBRARY: [RegExp, c: string, cpp: string][] = [
  [/\b(str(n?cmp|len|n?cpy)|mem(cmp|set|cpy))\b/, 'string.h', 'cstring'],
  [/\b(fabs|fmax|sqrt|pow|acos|exp|abs)\b/, 'math.h', 'cmath'],
  [/\b(NULL|size_t)\b/, 'stddef.h', 'cstddef'],
  [/\bu?int\d+_t\b/, 'stdint.h', 'cstdint'],
  [/\b(sn?printf|FILE)\b/, 'stdio.h', 'cstdio'],
  [/\b(\w+_error|invalid_argument|out_of_range|exception)\b/, '', 'stdexcept'],
  [/\b[io]?stringstream\b/, '', 'sstream'],
  [/\b(sort|all_of|any_of|equal|count_if|find)\(/, '', 'algorithm'],
  [/\b(unique|shared)_ptr\b/, '', 'memory'],
  [/\bstring\b/, '', 'string'],
  [/\bvector\b/, '', 'vector'],
];
/** A variable of the file's that is longer than this is no part of the set-up that a student reads. */
const MAX_SHOWN_CHARS = 200;

const NAMED_NUMBER = /^(true|false|(?!NULL$)[A-Z][A-Z_\d]+)$/;

const needsFramework = (text: string): boolean => FRAMEWORK_WORD.test(masked(text)) || ASSERTION.test(masked(text));

/** A matcher of the tests' own is of use without its base. */
function freed({ text, conditions }: Item): string {
  const plain = text.replace(/\s*:\s*public\s+[\w:]*MatcherBase<[^{]*/, ' ');
  const body = plain === text ? text : plain.replace(/\s+override\b/g, '');
  return [...conditions, body, ...conditions.map(() => '#endif')].join('\n');
}

/** The file's small variables that only tests use, as local ones. */
function localisable({ items, language }: TestFile, unavailable: readonly string[], tests: ReadonlySet<Item>): Step[] {
  const isRun = (item: Item) =>
    tests.has(item) || item.names.some((name) => /^(setUp|tearDown|main)$/.test(name) || unavailable.includes(name));
  const others = items.filter((item) => item.kind !== 'test' && !isRun(item));
  return items.flatMap((item) => {
    const declaration = item.kind === 'variable' && item.text.length <= MAX_SHOWN_CHARS && declarationOf(item.text);
    const mention = new RegExp(`\\b(${item.names.join('|')})\\b`);
    const own = new RegExp(`\\bstruct\\s+${item.names[0]}\\b|\\w[\\s*]+${item.names[0]}\\s*[=,)]`);
    if (!declaration || others.some(({ text }) => text !== item.text && mention.test(text) && !own.test(text)))
      return [];
    const zero = /[={(]/.test(declaration.rest) ? ';' : language === 'c' ? ' = {0};' : '{};';
    return { text: item.text.replace(/^static\s+/, '').replace(/\s*;$/, zero) };
  });
}

function helpersFor(code: string, { items, language }: TestFile): string[] | null {
  const always = items.filter((item) => item.names.length === 0 && !needsFramework(item.text));
  const declared = code.split('\n').flatMap((line) => declarationOf(line)?.names ?? []);
  const words = masked([code, ...always.map(({ text }) => text)].join('\n')).match(/\w+/g) ?? [];
  const named = reachedFrom(
    items,
    words.filter((word) => !declared.includes(word)),
  );
  const helpers = items.filter((item) => always.includes(item) || named.includes(item)).map(freed);
  if (helpers.some(needsFramework)) return null;
  const all = masked([code, ...helpers].join('\n'));
  const headers = LIBRARY.flatMap(([use, c, cpp]) => (use.test(all) && (language === 'c' ? c : cpp)) || []);
  return [...new Set([...headers.map((header) => `#include <${header}>`), ...helpers])];
}

/** The expected value with none of the test's variables, where that can be had by putting in their initial values. */
function expectationOf({ claim: { expect, count }, steps }: Reached, language: TestFile['language']): string | null {
  if (!expect) return null;
  if (language === 'c' && /^(true|false)$/.test(expect)) return expect === 'true' ? '1' : '0';
  const declarations = steps.flatMap(({ text }) => declarationOf(text) ?? []);
  const isClosed = (text: string) =>
    !wordsOf(text).some((word) => declarations.some(({ names }) => names.includes(word)));
  const variable = declarations.findLast(({ names }) => names.length === 1 && names[0] === expect);
  if (!variable) return !count && isClosed(expect) ? expect : null;
  const { type, rest } = variable;
  const list = rest.replace(/^[^={(]*=?\s*/, '');
  if (!list || !isClosed(list) || steps.filter(({ text }) => wordsOf(text).includes(expect)).length > 1) return null;
  const bare = type.replace(/^((static|const|constexpr)\s+)+/, language === 'c' && type.includes('*') ? 'const ' : '');
  if (count) return /^\[\] ?=/.test(rest) ? `items((${bare}[])${list}, ${rowsOf(variable)?.length})` : null;
  if (language === 'c' || /\bauto\b/.test(type)) return initialValueOf(variable);
  return rest.startsWith('=') && !list.startsWith('{') ? `${bare}(${list})` : `${bare}${list}`;
}

function liftedOf({ claim, steps }: Reached, file: TestFile, unavailable: readonly string[]): Lifted[] {
  const { count, raises, compare, isWeak } = claim;
  const expect = expectationOf({ claim, steps }, file.language);
  const { setup, subject } = slice(steps, count ? `items(${claim.subject}, ${count})` : claim.subject, file.language);
  const code = [...setup, subject, raises?.type ?? ''].join('\n');
  const leaves = setup.some((text) => /^[ \t]*(return\b|#)/m.test(text));
  const isStranded = unavailable.some((name) => new RegExp(`(?<![\\w.>:])${name}\\s*\\(`).test(masked(code)));
  const helpers = leaves || isStranded || needsFramework(code) ? null : helpersFor(code, file);
  if (!helpers) return [];
  const expectedAs = [claim.expect, expect].find((text) => NAMED_NUMBER.test(text ?? ''));
  const call = {
    kind: 'call' as const,
    // All that such an assertion asks is that nothing is thrown.
    text: isWeak ? `(void)${operand(subject)}` : subject,
    ...(setup.length > 0 && { setup: setup.join('\n') }),
    ...(helpers.length > 0 && { helpers }),
    ...(raises && { raises }),
    ...(file.language === 'c' && !count && expectedAs && { expectedAs }),
  };
  return [{ call, ...(expect && { expect }), ...(compare && { compare }) }];
}

/** `tests` are all of the file's tests, since Unity's look like any other function. */
export function lift(test: Item, file: TestFile, tests: ReadonlySet<Item>): Lifted[] {
  const { items, language, headers } = file;
  const body = inlined(
    test,
    items.filter((item) => !tests.has(item)),
  );
  if (!body) return [];
  const globals = items.flatMap(({ kind, text }) => (kind === 'variable' && declarationOf(text)) || []);
  const scope: Scope = {
    language,
    variables: new Map(globals.flatMap((each) => each.names.map((name) => [name, each]))),
    touched: new Set(),
    headers,
    declarations: [headers, ...items.flatMap((item) => (tests.has(item) ? [] : item.text))].join('\n'),
  };
  const locals = localisable(file, body.unavailable, tests);
  const lifted = claimsOf(body.statements, scope).flatMap(({ claim, steps }) =>
    liftedOf({ claim, steps: [...locals, ...steps] }, file, body.unavailable),
  );
  return [...new Map(lifted.map((each) => [JSON.stringify(each.call), each])).values()];
}
