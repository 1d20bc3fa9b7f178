/** The compiler and binutils in a jail where no program has run yet. */

import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { SandboxError, type SourceFile } from '../../sandbox.js';
import { type Build, PLAIN_MESSAGES, runCompiler } from '../compiler.js';
import type { Jobs } from '../jobs.js';

export interface ObjectFile {
  /** Of its source. */
  name: string;
  content: Buffer;
  /** Those that it defines or needs, as the linker spells them. */
  defined: string[];
  needed: string[];
}

export interface Compilation {
  program: string;
  source: SourceFile;
  /** All other files that the compiler gets to see, so that they and the flags decide the object. */
  included: readonly SourceFile[];
  flags: readonly string[];
  /** A main that it defines is hidden from the linker. */
  hidesMain: boolean;
  /** Flags that change nothing but the time that it takes. */
  faster?: () => Promise<string[]>;
}

export class BuildFailure extends Error {
  constructor(readonly build: Build) {
    super('The build failed.');
  }
}

/** In Rung's own memory, since they hold hidden tests and students' code. A test file's object takes about 1 MB. */
const objects = new LRUCache<string, ObjectFile>({
  maxSize: 64 * 2 ** 20,
  sizeCalculation: ({ content }) => content.length + 1,
});

/** Runs a tool that should not fail, and gives what it printed and the file `main` as it left it. */
export async function runTool(jobs: Jobs, command: readonly string[], content: Buffer | string = '') {
  const [program, ...args] = command;
  const file = { name: 'main', content };
  const built = await runCompiler(jobs, { file, command: [`/usr/bin/${program}`, ...args] });
  if (!built.executable) throw new SandboxError(`${program} failed: ${built.messages}`);
  return { printed: built.messages, product: built.executable };
}

async function symbolsOf(jobs: Jobs, content: Buffer): Promise<Pick<ObjectFile, 'defined' | 'needed'>> {
  const { printed } = await runTool(jobs, ['nm', '--extern-only', '--portability', 'main'], content);
  const rows = printed.split('\n').map((row) => row.split(' '));
  const named = (isNeeded: boolean) =>
    rows.flatMap(([name, type]) => (name && (type === 'U') === isNeeded ? name : []));
  return { defined: named(false), needed: named(true) };
}

/** Throws a `BuildFailure`. */
export async function compile(jobs: Jobs, compilation: Compilation): Promise<ObjectFile> {
  const { program, source, included, flags, hidesMain, faster } = compilation;
  const key = createHash('sha256').update(JSON.stringify(compilation)).digest('hex');
  const known = objects.get(key);
  if (known) return known;
  const built = await runCompiler(jobs, {
    file: { name: source.name, content: source.text },
    beside: included,
    command: [program, ...flags, ...((await faster?.()) ?? []), ...PLAIN_MESSAGES, '-c', source.name, '-o', 'main'],
  });
  if (!built.executable) throw new BuildFailure(built);
  const symbols = await symbolsOf(jobs, built.executable);
  const content =
    hidesMain && symbols.defined.includes('main')
      ? (await runTool(jobs, ['objcopy', '--localize-symbol=main', 'main'], built.executable)).product
      : built.executable;
  const object = { name: source.name, content, ...symbols };
  objects.set(key, object);
  return object;
}
