/** The compiler and binutils in a jail where no program has run yet. */

import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { SandboxError } from '../../sandbox.js';
import { type Build, runCompiler } from '../compiler.js';
import type { Job, Jobs } from '../jobs.js';

export interface ObjectFile {
  /** Of its source. */
  name: string;
  content: Buffer;
  /** Those that it defines or needs, as the linker spells them. */
  defined: string[];
  needed: string[];
}

export class BuildFailure extends Error {
  constructor(readonly build: Build) {
    super('The build failed.');
  }
}

/**
 * In Rung's own memory, where no jail can reach them: they hold hidden tests, and students' headers. Each takes up to
 * about 1 MB.
 */
const testObjects = new LRUCache<string, Buffer>({
  maxSize: 64 * 2 ** 20,
  sizeCalculation: ({ length }) => length + 1,
});

/** Runs a tool that should not fail, and gives what it printed and the file `main` as it left it. */
export async function runTool(jobs: Jobs, command: readonly string[], content: Buffer | string = '') {
  const [program, ...args] = command;
  const file = { name: 'main', content };
  const built = await runCompiler(jobs, { file, beside: [], command: [`/usr/bin/${program}`, ...args] });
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

/** The job holds all that the compiler gets to see, so the same job gives the same object. */
export async function compileOnce(jobs: Jobs, job: Required<Pick<Job, 'file' | 'beside' | 'command'>>): Promise<Build> {
  const key = createHash('sha256').update(JSON.stringify(job)).digest('hex');
  const executable = testObjects.get(key);
  if (executable) return { executable, messages: '', stopped: false };
  const built = await runCompiler(jobs, job);
  if (built.executable) testObjects.set(key, built.executable);
  return built;
}

/** Throws a `BuildFailure` if there is no object. With `hidesMain`, the linker does not see a main that it defines. */
export async function objectOf(jobs: Jobs, name: string, built: Build, hidesMain: boolean): Promise<ObjectFile> {
  if (!built.executable) throw new BuildFailure(built);
  const symbols = await symbolsOf(jobs, built.executable);
  if (!hidesMain || !symbols.defined.includes('main')) return { name, content: built.executable, ...symbols };
  const { product } = await runTool(jobs, ['objcopy', '--localize-symbol=main', 'main'], built.executable);
  return { name, content: product, ...symbols };
}
