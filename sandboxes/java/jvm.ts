/** Builds the runner for a JDK, and starts it in a jail. */

import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { jdkConfiguration, prepareAssets } from '../assets.js';
import type { Tally } from '../meter.js';
import { type Runner, startRunner } from '../runner.js';
import { frameworksVersion, LAUNCHER_JAR } from './frameworks.js';

const FOLDER = 'sandboxes/java';
const JAVAC_PACKAGES = ['api', 'code', 'comp', 'main', 'parser', 'tree', 'util'];

/** The JVM's own 14 or so, and a few dozen for a program. */
const THREADS = 64;
/** The heap, the JVM's own areas and thread stacks, what a program takes outside the heap, and any child processes. */
export const MEMORY_BYTES = 768 * 2 ** 20;

const JVM_FLAGS = [
  // The heap that a program and the compiler share.
  '-Xmx320m',
  '-Xms80m',
  '-Xmn24m',
  '-XX:MaxMetaspaceSize=128m',
  '-XX:MaxDirectMemorySize=32m',
  '-XX:ReservedCodeCacheSize=64m',
  // For javac, which recurses through long expressions. Programs get stacks of their own size.
  '-Xss4m',
  // A JVM lives for seconds, so the optimising compiler and parallel collection would never pay for themselves.
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-XX:+DisableAttachMechanism',
  // The JVM's own messages are no part of a program's output.
  '-XX:+DisplayVMOutputToStderr',
  '-Xlog:disable',
  // Enough to reach the student's frame from inside the library. Filling in a deep trace is slow.
  '-XX:MaxJavaStackTraceDepth=48',
  '-Dfile.encoding=UTF-8',
  '-Duser.language=en',
  '-Duser.country=US',
  '-Duser.timezone=UTC',
];

/**
 * Moves the frames to descriptors 3 and 4, and makes standard input and output nameless files, for programs that use
 * them directly.
 */
const REDIRECT = ['/bin/sh', '-c', 'exec 3<&0 4>&1 <>in >>out && rm in out && exec "$@"', 'sh'];
/** Holds those two files. */
const TMP_BYTES = 32 * 2 ** 20;

function buildAssets(bin: string): Promise<string> {
  const manifest = `${FOLDER}/runner/MANIFEST.MF`;
  const runnerFolder = dirname(createRequire(import.meta.url).resolve(`#root/${manifest}`));
  const isBuilt = (name: string) =>
    name.endsWith('.java') && (name !== 'JUnitPlatform.java' || existsSync(LAUNCHER_JAR));
  const sources = readdirSync(runnerFolder).filter(isBuilt);
  const options = ['-encoding', 'UTF-8', '-XDstringConcat=inline', '-cp', LAUNCHER_JAR, '-d', 'out'];
  const samples = ['Sample.java', 'SampleTest.java', 'Tour.java'].map((name) => `${FOLDER}/samples/${name}`);
  const exports = JAVAC_PACKAGES.map((name) => `--add-exports=jdk.compiler/com.sun.tools.javac.${name}=ALL-UNNAMED`);
  const quick = ['-J-XX:+UseSerialGC', '-J-XX:TieredStopAtLevel=1'];
  const java = [`${bin}/java`, ...JVM_FLAGS, `-Drung.frameworks=${frameworksVersion()}`];
  const archive = ['-XX:SharedClassListFile=classes.list', '-XX:SharedArchiveFile=runner.jsa'];
  return prepareAssets(
    'java',
    [manifest, ...samples, ...sources.map((name) => `${FOLDER}/runner/${name}`)],
    [
      [`${bin}/javac`, ...quick, ...exports, ...options, ...sources],
      [`${bin}/jar`, ...quick, '-c0fm', 'runner.jar', 'MANIFEST.MF', '-C', 'out', '.'],
      [...java, '-XX:DumpLoadedClassList=classes.list', '-jar', '/w/runner.jar', 'train'],
      [...java, '-Xshare:dump', ...archive, '-cp', '/w/runner.jar'],
    ],
  );
}

/** `libraries` is a folder of jars. */
export type StartJvm = (tally: Tally, libraries: string | null) => Runner;

/** Returns a function that starts a JVM of the JDK whose programs are in `bin`. */
export async function prepareJvm(bin: string): Promise<StartJvm> {
  const [assets, configuration] = await Promise.all([buildAssets(bin), jdkConfiguration()]);
  const java = [`${bin}/java`, ...JVM_FLAGS, '-XX:SharedArchiveFile=/w/runner.jsa', '-jar', '/w/runner.jar'];
  const command = [...REDIRECT, '/usr/bin/prlimit', `--data=${MEMORY_BYTES}`, ...java];
  const jail = { command, assets, env: { MALLOC_ARENA_MAX: '2' }, processes: THREADS, tmpBytes: TMP_BYTES };
  return (tally, libraries) =>
    startRunner({ ...jail, mounts: { ...configuration, ...(libraries && { '/libraries': libraries }) } }, tally);
}
