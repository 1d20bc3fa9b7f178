/** Compiles and links the units of a program. */
import { existsSync } from 'node:fs';
import type { SourceFile } from '../sandbox.js';
import {
  type Build,
  type Builds,
  meaningFlags,
  PLAIN_MESSAGES,
  type Precompiling,
  runCompiler,
  type Workshop,
} from './compiler.js';
import { closureOf, flatten } from './includes.js';
import type { Job } from './jobs.js';
import { includeLines, movableIncludes } from './outline.js';
import type { Tree } from './tree.js';

/** Enough for each of a dozen files in every kind of build. */
export const KEPT_BUILDS = 64;
/** Besides those that `meaningFlags` leaves out. */
const CHECKING_FLAG = /^-([wc]$|fno-sanitize|ftrivial-auto|ftabstop)/;
/** gold links C in two thirds of the time, and C++ in a quarter. Newer binutils leave it out. */
const FAST_LINKER = existsSync('/usr/bin/ld.gold') ? ['-fuse-ld=gold'] : [];
/** What gcc says when a header that the program does not include has one of its names. */
const NAME_CLASH = /error: .*(is ambiguous|redeclared as different|conflicts with|ambiguating)/;

/** The build under a key of a cache that keeps the `most` that were used last. One that is under way is shared too. */
export async function cached(kept: Builds, most: number, key: string, make: () => Promise<Build>): Promise<Build> {
  const building = kept.get(key) ?? make();
  kept.delete(key);
  kept.set(key, building);
  for (const stale of [...kept.keys()].slice(0, -most)) kept.delete(stale);
  const built = await building.catch((error) => {
    kept.delete(key);
    throw error;
  });
  if (built.stopped) kept.delete(key);
  return built;
}

/** Libraries go after the sources, where the linker needs them. */
export const isForLinker = (flag: string) => /^-(l|Wl,|fuse-ld|no-pie$)|^\/w\/.*\.(o|a|so)$/.test(flag);

const plainFlags = (flags: readonly string[]) => meaningFlags(flags.filter((flag) => !CHECKING_FLAG.test(flag)));

/** If linking fails in a build whose errors a student may read, it is done again by the course's own linker. */
export async function build(workshop: Workshop, tree: Tree, flags: readonly string[]): Promise<Build> {
  const linker = tree.isLenient || workshop.compiler.isSlow ? FAST_LINKER : [];
  const built = await buildUnits(workshop, tree, [...linker, ...flags]);
  const isDoubted = !built.executable && !tree.isLenient && linker.length > 0 && built.messages.includes('collect2');
  return isDoubted ? buildUnits(workshop, tree, flags) : built;
}

/** Several units are compiled apart, and none again while it and all that it includes are unchanged. */
async function buildUnits(workshop: Workshop, tree: Tree, flags: readonly string[]): Promise<Build> {
  const options = flags.filter((flag) => !isForLinker(flag));
  const linking = [...flags.filter(isForLinker), '-lm'];
  const [only, ...others] = tree.units;
  if (only && others.length === 0) return compile(workshop, tree, only, [options, linking]);

  const built = await Promise.all(
    tree.units.map((unit) =>
      unit === tree.plain
        ? compileUnit(workshop, { ...tree, isLenient: true }, unit, plainFlags(options))
        : compileUnit(workshop, tree, unit, options),
    ),
  );
  const objects: { name: string; text: Buffer }[] = [];
  let last: Build = { executable: null, messages: '', stopped: false };
  for (const object of built) {
    last = { ...object, messages: last.messages + object.messages };
    if (!object.executable) return last;
    objects.push({ name: `rung@${objects.length}.o`, text: object.executable });
  }
  const [first, ...beside] = objects;
  if (!first || flags.includes('-c')) return last;
  const args = [...options, ...objects.map(({ name }) => name), ...linking];
  const linked = await runGcc(workshop, { file: { name: first.name, content: first.text }, beside }, args);
  return { ...linked, messages: last.messages + linked.messages };
}

/** The object file of one unit. `options` are the flags that are not for the linker. */
export function compileUnit(
  workshop: Workshop,
  tree: Tree,
  unit: SourceFile,
  options: readonly string[],
): Promise<Build> {
  const key = JSON.stringify([options, tree.isLenient ?? false, closureOf(unit, tree.files).read]);
  return cached(workshop.objects, KEPT_BUILDS, key, () => compile(workshop, tree, unit, [options, ['-c']]));
}

async function compile(
  workshop: Workshop,
  { files, isLenient }: Tree,
  unit: SourceFile,
  [before, after]: [readonly string[], readonly string[]],
): Promise<Build> {
  const { compiler, jobs } = workshop;
  const text = () => {
    const whole = flatten([unit], files);
    return (isLenient ? includeLines(movableIncludes(whole)) : '') + whole;
  };
  const beside = files.filter(({ name }) => name !== unit.name);
  const run = (program: string, faster: string[], linking: string[] = []) => {
    // A precompiled header is used only if it is included before any other.
    const args = [...faster, ...before, ...closureOf(unit, files).flags, unit.name, ...linking, ...after];
    return runGcc(workshop, { file: { name: unit.name, content: unit.text }, beside }, args, program);
  };
  const attempt = async (headers: Precompiling) =>
    run(compiler.program, (await compiler.accelerate?.(text(), before, jobs, headers)) ?? []);
  // In a program of one file, the same list serves every build.
  if (workshop.files.length === 0 || !compiler.accelerate)
    return (isLenient && (await compiler.buildLightly?.(text(), before, jobs, run))) || attempt('own');
  const built = isLenient ? await attempt('common') : null;
  return built && !NAME_CLASH.test(built.messages) ? built : attempt('own-if-large');
}

function runGcc(
  { compiler, jobs }: Workshop,
  files: Pick<Job, 'file' | 'beside'>,
  args: readonly string[],
  program = compiler.program,
) {
  const command = [program, ...PLAIN_MESSAGES, '-pipe', '-o', 'main', ...args];
  return runCompiler(jobs, { ...files, command });
}
