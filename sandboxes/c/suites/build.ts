/** Builds a student's program with each test file. Sources are compiled one by one, so that most objects are reused. */

import { posix } from 'node:path';
import { filesOf } from '../../files.js';
import type { Diagnostic, Settings, SourceFile } from '../../sandbox.js';
import { type Compiler, startOf } from '../compiler.js';
import type { Jobs } from '../jobs.js';
import { withoutMark } from '../tree.js';
import { type Arranged, SOURCE_NAME } from './arrange.js';
import { diagnoseBuild, reported, type Submitted } from './errors.js';
import { flagsFor, prepareKit } from './kit.js';
import { link } from './link.js';
import { tamperingBy, tamperingIn } from './tampering.js';
import { includedBy, mainOf } from './text.js';
import { BuildFailure, compile, type ObjectFile } from './tools.js';

export interface Order {
  compiler: Compiler;
  jobs: Jobs;
  suite: Arranged;
  source: string;
  settings: Settings;
}

export type Built = { compiled: true; executables: Buffer[] } | { compiled: false; diagnostics: Diagnostic[] };

/** What a main that has been renamed may lack. */
const RENAMED_MAIN = ['-Wno-missing-declarations', '-Wno-missing-prototypes', '-Wno-return-type'];

/** The program's files, the diagnosed one first. None can take the place of one of the suite's. */
export function programFiles({ compiler, suite, source, settings }: Order): [SourceFile, ...SourceFile[]] {
  const { prelude, name = compiler.file } = settings;
  const text = prelude ? `${startOf('prelude')}${withoutMark(prelude)}${startOf(name)}${withoutMark(source)}` : source;
  const taken = new Set([...suite.programs, ...suite.helpers].map((file) => file.name));
  const others = filesOf(settings).filter((file) => !taken.has(file.name) && !suite.framework.ownFile.test(file.name));
  return [{ name, text }, ...others];
}

/** For compiling alone, and with the folder of every header, where a course's build would have named it. */
function compileFlags(flags: readonly string[], included: readonly SourceFile[]): string[] {
  const folders = new Set(['.', ...included.map(({ name }) => posix.dirname(name))]);
  const own = flags.filter((flag) => !/^-(l|L|Wl,|g|static$|flto)/.test(flag));
  return [...own, '-pipe', ...[...folders].flatMap((folder) => ['-iquote', folder, '-idirafter', folder])];
}

/** Tests may include a whole source, whose main must then make way for theirs. */
function withMainRenamed(file: SourceFile): SourceFile {
  if (!mainOf(file.text)) return file;
  return { ...file, text: `#define main program_main${startOf(file.name)}${withoutMark(file.text)}\n#undef main\n` };
}

function compileOwn({ compiler, jobs, settings }: Order, source: SourceFile, files: readonly SourceFile[]) {
  const included = includedBy(source, files);
  const flags = compileFlags(settings.flags, included);
  const faster = async () => (await compiler.accelerate?.(source.text, flags, jobs)) ?? [];
  return compile(jobs, { program: compiler.program, source, included, flags, hidesMain: true, faster });
}

function compileTests(
  { jobs, suite }: Order,
  kit: string,
  source: SourceFile,
  files: SourceFile[],
  hidesMain: boolean,
) {
  const isC = source.name.endsWith('.c') && suite.framework.driver.endsWith('.c');
  const found = includedBy(source, [...suite.helpers, ...files]);
  const renames = !/#\s*define\s+main\b/.test(source.text);
  const included = found.map((file) => (renames && files.includes(file) ? withMainRenamed(file) : file));
  const lenient = included.some((file) => !found.includes(file)) ? RENAMED_MAIN : [];
  const framework = [`-I${kit}`, '-include', `${kit}/precompiled.h`];
  const flags = [...framework, ...compileFlags(flagsFor(isC, [...suite.flags, ...lenient]), included)];
  return compile(jobs, { program: isC ? '/usr/bin/gcc' : '/usr/bin/g++', source, included, flags, hidesMain });
}

async function inTurn<T, R>(items: readonly T[], make: (item: T) => Promise<R>): Promise<R[]> {
  const made: R[] = [];
  for (const item of items) made.push(await make(item));
  return made;
}

/** The sources among `files` that none of `all` includes. */
function separateSources(files: readonly SourceFile[], all: readonly SourceFile[]): SourceFile[] {
  const sources = files.filter(({ name }) => SOURCE_NAME.test(name));
  const included = new Set(all.flatMap((file) => includedBy(file, sources)));
  return sources.filter((file) => !included.has(file));
}

async function buildOne(
  order: Order,
  kit: string,
  test: SourceFile,
  files: SourceFile[],
): Promise<Buffer | Diagnostic> {
  const { compiler, jobs, suite } = order;
  const all = [test, ...suite.helpers, ...files];
  const own = await inTurn(separateSources(files, all), (source) => compileOwn(order, source, files));
  const refused = own.map(({ name, defined, needed }) => tamperingBy(name, [...defined, ...needed], suite.framework));
  const refusal = refused.find(Boolean);
  if (refusal) return refusal;

  const tests: ObjectFile[] = [];
  for (const source of [test, ...separateSources(suite.helpers, all)]) {
    const hasMain = tests.some(({ defined }) => defined.includes('main'));
    tests.push(await compileTests(order, kit, source, files, hasMain));
  }
  const program = test.name.endsWith('.c') ? compiler.program : '/usr/bin/g++';
  return link(jobs, { program, kit, tests, own, flags: suite.flags, text: test.text });
}

/** An executable for each of `suite.programs`. */
export async function buildSuite(order: Order): Promise<Built> {
  const { jobs, suite, source } = order;
  const files = programFiles(order);
  const shared = [...suite.programs, ...suite.helpers].flatMap((file) => includedBy(file, files));
  const submitted: Submitted = { first: { name: files[0].name, text: source }, files, header: shared[0]?.name };
  const kit = await prepareKit(suite);
  const refusals = [...new Set(shared)].flatMap((file) => tamperingIn(file, suite.framework, kit) ?? []);
  if (refusals.length > 0) return { compiled: false, diagnostics: reported(refusals, submitted) };

  const mounted = await jobs.mount(kit.folder);
  const executables: Buffer[] = [];
  try {
    for (const test of suite.programs) {
      const built = await buildOne(order, mounted, test, files);
      if (!Buffer.isBuffer(built)) return { compiled: false, diagnostics: reported([built], submitted) };
      executables.push(built);
    }
    return { compiled: true, executables };
  } catch (error) {
    if (error instanceof BuildFailure) return { compiled: false, diagnostics: diagnoseBuild(error.build, submitted) };
    throw error;
  }
}
