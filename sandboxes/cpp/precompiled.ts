import * as fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { prepareAssets } from '../assets.js';
import type { Precompiling } from '../c/compiler.js';
import type { Jobs } from '../c/jobs.js';
import { uncommented } from '../c/lexer.js';
import { SandboxError } from '../sandbox.js';

const HEADER = 'precompiled.h';
export const CACHE_NAME = 'cpp-header';
const CACHED_FOLDER = new RegExp(`^${CACHE_NAME}-[0-9a-f]+$`);
/** Students choose the include lists, and each takes 10 to 100 MB. The least recently used go first. */
const CACHE_BYTES = 2 ** 30;
/** Only such a name reaches the build, as an argument. */
const SYSTEM_INCLUDE = /^#\s*include\s*<([a-z_]+(?:\.h)?|bits\/stdc\+\+\.h)>$/;
/** Reading them all precompiled takes no longer than reading a few, and making a header for another list takes a second. */
const COMMON_HEADERS = `algorithm array cctype climits cstddef cstdint cstdio cstdlib cstring functional iomanip
  iterator limits map memory numeric set sstream stdexcept string unordered_map unordered_set utility vector`.split(
  /\s+/,
);
/** Each takes half a second or so to read, even after the common ones. */
const LARGE_HEADERS = ['bits/stdc++.h', 'filesystem', 'future', 'random', 'regex'];
/** gcc uses a precompiled header only if these are as they were when it was made, and is silent if it does not. */
export const SHAPING_FLAG =
  /^-(std=|ansi$|(W|Werror=)?pedantic|O(?!0)|[DU].|m|g1$|pthread$|f(?!instrument-|tabstop|trivial-auto|use-ld|syntax-only|visibility|max-errors|diagnostics))/;

/**
 * The system headers with which a text begins. Reading exactly these first cannot change its meaning, or hide a
 * missing include.
 */
export function leadingIncludes(text: string): string[] {
  const headers = new Set<string>();
  for (const line of uncommented(text).split('\n')) {
    const code = line.trim();
    if (code === '' || code.startsWith('#line ')) continue;
    const header = SYSTEM_INCLUDE.exec(code)?.[1];
    if (!header) break;
    headers.add(header);
  }
  return [...headers].sort();
}

export function headersToPrecompile(text: string, choice: Precompiling): string[] {
  const own = leadingIncludes(text);
  const large = own.filter((header) => LARGE_HEADERS.includes(header));
  // Even precompiled, it adds half to the time of a small unit.
  const maths = own.includes('cmath') ? ['cmath'] : [];
  if (choice === 'common') return own.length > 0 ? [...COMMON_HEADERS, ...maths, ...large] : [];
  return choice === 'own' || large.length > 0 || own.includes('iostream') ? own : [];
}

/** Marks a header as just used, and removes the stalest once there are too many. */
export async function trimCache(used: string): Promise<void> {
  const now = new Date();
  await fs.utimes(join(used, `${HEADER}.gch`), now, now);
  const folders = (await fs.readdir(dirname(used))).filter((name) => CACHED_FOLDER.test(name));
  const headers = await Promise.all(
    folders.map(async (name) => {
      const folder = join(dirname(used), name);
      // Another process may be trimming too.
      const { size, mtimeMs } = await fs.stat(join(folder, `${HEADER}.gch`)).catch(() => ({ size: 0, mtimeMs: 0 }));
      return { folder, size, mtimeMs };
    }),
  );
  let bytes = 0;
  for (const { folder, size } of headers.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
    bytes += size;
    if (bytes > CACHE_BYTES) await fs.rm(folder, { recursive: true, force: true });
  }
}

/**
 * Flags that have g++ read a text's leading headers precompiled, which takes a third of the time or less.
 * `standIns` are files of the project that take the place of the system's headers of their names.
 */
export async function precompiledFlags(
  text: string,
  flags: readonly string[],
  jobs: Jobs,
  choice: Precompiling = 'own',
  standIns: readonly string[] = [],
): Promise<string[]> {
  const headers = headersToPrecompile(text, choice);
  if (headers.length === 0) return [];
  const shaping = flags.filter((flag) => SHAPING_FLAG.test(flag));
  const includes = headers.flatMap((header) => ['-include', header]);
  const command = [
    'g++',
    ...shaping,
    '-w',
    '-I',
    '/w',
    ...includes,
    '-x',
    'c++-header',
    '/dev/null',
    '-o',
    `${HEADER}.gch`,
  ];
  let folder: string;
  try {
    folder = await prepareAssets(CACHE_NAME, standIns, [command]);
  } catch (error) {
    // Most likely a misspelt header, which the student's own build will report.
    if (error instanceof SandboxError) return [];
    throw error;
  }
  await trimCache(folder);
  const mounted = await jobs.mount(folder);
  return ['-iquote', mounted, '-iquote', '/w', ...(standIns.length > 0 ? ['-I', mounted] : []), '-include', HEADER];
}
