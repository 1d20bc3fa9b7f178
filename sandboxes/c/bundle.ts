import { callingFunction } from './calls.js';
import { type Compiler, startOf } from './compiler.js';
import { movableIncludes, outlineOf } from './outline.js';

/** What every schema of a screening is built with. */
export interface Wrapping {
  prelude: string;
  /** Empty for stdin tests. */
  calls: readonly string[];
}

/** One compiler run for all, rather than one each, but not so many that one bad schema wastes much. */
const MAX_BUNDLED = 64;
const MAX_BUNDLE_CHARS = 200_000;

export function unitFile(unit: number): string {
  return `unit${unit}`;
}

export function unitPrefix(unit: number): string {
  return `rung${unit}_`;
}

/** Sorts texts, by index, into sets that can share a file: those that are whole and include the same headers. */
export function planBundles(texts: readonly string[], prelude: string): number[][] {
  if (texts.length === 1) return [[0]];
  const bundles: number[][] = [];
  const open = new Map<string, { members: number[]; chars: number }>();
  for (const [index, text] of texts.entries()) {
    const includes = text.length < MAX_BUNDLE_CHARS / 4 ? movableIncludes(`${prelude}\n${text}`) : null;
    const key = includes && outlineOf(text).balanced ? includes.join() : `alone ${index}`;
    let bundle = open.get(key);
    if (!bundle || bundle.members.length === MAX_BUNDLED || bundle.chars > MAX_BUNDLE_CHARS) {
      bundle = { members: [], chars: 0 };
      bundles.push(bundle.members);
      open.set(key, bundle);
    }
    bundle.members.push(index);
    bundle.chars += text.length;
  }
  return bundles;
}

/** Gives a program's globals names of their own, by macros that end where it does. */
function renamed(program: string, caller: string, unit: number): string {
  const { names, macros, endOfMain } = outlineOf(program);
  // Under another name, main no longer returns 0 by itself.
  const body = endOfMain === null ? program : `${program.slice(0, endOfMain)}return 0;${program.slice(endOfMain)}`;
  const defines = [...names].map((name) => `#undef ${name}\n#define ${name} ${unitPrefix(unit)}${name}\n`);
  const undefines = [...names, ...macros].map((name) => `#undef ${name}\n`);
  return `${startOf('harness')}${defines.join('')}${body}\n${caller}${undefines.join('')}`;
}

/** One instrumented file that holds the texts as units 0, 1, 2… */
export function bundle(compiler: Compiler, texts: readonly string[], { prelude, calls }: Wrapping): string {
  const shared = texts.length > 1;
  const hasCalls = calls.length > 0;
  const entryOf = (unit: number) => (hasCalls ? `rung_calls${unit}` : `${shared ? unitPrefix(unit) : ''}main`);
  const units = texts.map((text, unit) => {
    const program = `${startOf('prelude')}${prelude}${startOf(unitFile(unit))}${text}`;
    const caller = hasCalls ? callingFunction(entryOf(unit), calls, 'RUNG->rung_call') : '';
    return shared ? renamed(program, caller, unit) : `${program}\n${caller}`;
  });
  // Headers come first, so that the library's own loops are not counted.
  const includes = movableIncludes(`${prelude}\n${texts[0]}`) ?? [];
  return [
    ...includes.map((header) => `#include <${header}>\n`),
    hasCalls ? compiler.includesFor(calls) : '',
    '#include "/w/steps.h"\n',
    ...units,
    `${startOf('harness')}#undef int\nRUNG_SERVE(${texts.map((_, unit) => `(rung_entry)${entryOf(unit)}`).join(', ')})\n`,
  ].join('');
}
