import { DATA_LITERAL } from '../../program/index.js';
import { readCalls } from './read-call.js';
import type { Group, Value } from './value.js';

const BRACKETS = new RegExp(`${DATA_LITERAL}|[()]`, 'gs');

/** The text before, of and after the snippet's first call of one of the functions. */
function aroundCall(snippet: string, functions: readonly string[]): [string, string, string] | undefined {
  const name = [...snippet.matchAll(/\w+(?=\()/g)].find(([word]) => functions.includes(word));
  if (!name) return undefined;
  let depth = 0;
  for (const { 0: mark, index } of snippet.slice(name.index).matchAll(BRACKETS)) {
    if (mark === '(') depth++;
    if (mark !== ')' || --depth > 0) continue;
    const end = name.index + index + 1;
    return [snippet.slice(0, name.index), snippet.slice(name.index, end), snippet.slice(end)];
  }
  return undefined;
}

/**
 * Reads snippets such as `printf("%d\n", f(2, 3));`. Only the arguments of the tested function may vary, and the text
 * around its call is kept as it is.
 */
export function readSnippets(snippets: readonly string[], functions: readonly string[]): Value[][] {
  const frames = new Map<string, { before: string; after: string; calls: string[] }>();
  for (const snippet of snippets) {
    const parts = aroundCall(snippet.trim(), functions);
    // An earlier statement may have made what the call is given, such as an array of that length.
    if (!parts || /[;\n]/.test(parts[0])) continue;
    const [before, call, after] = parts;
    const key = `${before}\0${after.replace(/;$/, '')}`;
    frames.set(key, { before, after, calls: [...(frames.get(key)?.calls ?? []), call] });
  }
  return [...frames.values()].flatMap(({ before, after, calls }) =>
    (readCalls(calls) as Group[][]).map((family) =>
      family.map((call) => ({ ...call, open: before + call.open, close: call.close + after })),
    ),
  );
}
