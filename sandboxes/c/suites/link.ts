/** Links a test program. A function that only the tests call, and that the program lacks, gets a stand-in. */

import { isForLinker } from '../build.js';
import { runCompiler } from '../compiler.js';
import { undefinedSymbols } from '../diagnostics.js';
import type { Jobs } from '../jobs.js';
import { BuildFailure, type ObjectFile, runTool } from './tools.js';

export interface Linking {
  program: string;
  /** The kit's folder, as the jail sees it. */
  kit: string;
  tests: readonly ObjectFile[];
  own: readonly ObjectFile[];
  flags: readonly string[];
  /** The test file's text. */
  text: string;
}

function run(jobs: Jobs, { program, kit, tests, own, flags }: Linking, more: readonly string[], standIns = '') {
  // The tests' objects come first, so that their copy of an inline function is the one that is kept.
  const beside = [...tests, ...own].map(({ content }, at) => ({ name: `${at}.o`, text: content }));
  const inputs = [...beside.map(({ name }) => name), ...(standIns ? ['-w', '-x', 'c', 'missing.c', '-x', 'none'] : [])];
  const framework = [
    `-L${kit}`,
    '-lframework',
    `-Wl,-rpath,${kit},--export-dynamic,--version-script,${kit}/exports.map`,
  ];
  const linking = flags.filter((flag) => isForLinker(flag) || /^-(L|pthread|fsanitize|fopenmp|m)/.test(flag));
  return runCompiler(jobs, {
    file: { name: 'missing.c', content: `#include "${kit}/missing.h"\n${standIns}` },
    beside,
    command: [program, ...inputs, '-o', 'main', ...framework, ...linking, ...more, '-lm'],
  });
}

/** Empty unless all that is missing is functions that the program itself never calls. */
async function standInsFor(jobs: Jobs, { own, text }: Linking, messages: string): Promise<string> {
  const symbols = undefinedSymbols(messages).filter((symbol) => /^\w+$/.test(symbol));
  if (symbols.length === 0 || own.some(({ needed }) => symbols.some((symbol) => needed.includes(symbol)))) return '';
  const names = (await runTool(jobs, ['c++filt', ...symbols])).printed.trim().split('\n');
  if (!names.every((name) => (/^\w+$/.test(name) ? new RegExp(`\\b${name}\\s*\\(`).test(text) : name.includes('('))))
    return '';
  const rows = symbols.map((symbol, at) => {
    const name = names[at]?.replace(/\[abi:\w+\]|\(.*/g, '');
    return `MISSING(${at}, "${symbol}", ${JSON.stringify(`The test calls ${name}, which the program does not define`)})\n`;
  });
  return rows.join('');
}

/** Throws a `BuildFailure`. */
export async function link(jobs: Jobs, linking: Linking): Promise<Buffer> {
  // Not with gold, which exports a program's own `write` to the framework whatever the version script says.
  const first = await run(jobs, linking, ['-Wl,--no-demangle']);
  if (first.executable) return first.executable;
  // With no stand-ins, the second try only words the errors as the source does.
  const second = await run(jobs, linking, [], await standInsFor(jobs, linking, first.messages));
  if (second.executable) return second.executable;
  throw new BuildFailure(second);
}
