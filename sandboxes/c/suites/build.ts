/** Builds a student's program with each test file. Sources are compiled one by one, so that most objects are reused. */

import type { Diagnostic, SourceFile } from '../../sandbox.js';
import { compileUnit, isForLinker } from '../build.js';
import { type Build, PLAIN_MESSAGES, startOf, type Workshop } from '../compiler.js';
import { closureOf } from '../includes.js';
import { withoutMark } from '../tree.js';
import { type Arranged, SOURCE_NAME } from './arrange.js';
import { diagnoseBuild, reported, type Submitted } from './errors.js';
import { flagsFor, NOT_FOR_TESTS, prepareKit } from './kit.js';
import { link } from './link.js';
import { tamperingBy, tamperingIn } from './tampering.js';
import { mainOf } from './text.js';
import { BuildFailure, compileOnce, type ObjectFile, objectOf } from './tools.js';

export interface Order {
  workshop: Workshop;
  suite: Arranged;
  /** The program's, with the one that is diagnosed first. */
  files: readonly SourceFile[];
  flags: readonly string[];
}

export type Built = { compiled: true; executables: Buffer[] } | { compiled: false; diagnostics: Diagnostic[] };

/** What a main that has been renamed may lack. */
const RENAMED_MAIN = ['-Wno-missing-declarations', '-Wno-missing-prototypes', '-Wno-return-type'];

/** Tests may include a whole source, whose main must then make way for theirs. */
function withMainRenamed(file: SourceFile): SourceFile {
  if (!mainOf(file.text)) return file;
  return { ...file, text: `#define main program_main${startOf(file.name)}${withoutMark(file.text)}\n#undef main\n` };
}

/** All that a file of the suite's includes, and the flags that find it. */
function includedBy(source: SourceFile, { suite, files }: Order) {
  const { read, flags } = closureOf(source, [...suite.helpers, ...files]);
  return { included: read.filter((file) => file !== source), flags };
}

function compileTests(order: Order, kit: string, source: SourceFile) {
  const { workshop, suite, files } = order;
  const isC = source.name.endsWith('.c') && suite.framework.driver.endsWith('.c');
  const { included, flags: finding } = includedBy(source, order);
  const renames = !/#\s*define\s+main\b/.test(source.text);
  const beside = included.map((file) => (renames && files.includes(file) ? withMainRenamed(file) : file));
  const lenient = beside.some((file) => !included.includes(file)) ? RENAMED_MAIN : [];
  const flags = [...order.flags, ...suite.defines, ...lenient].filter(
    (flag) => !isForLinker(flag) && !NOT_FOR_TESTS.test(flag),
  );
  const framework = [`-I${kit}`, '-include', `${kit}/precompiled.h`];
  const options = [...framework, ...flagsFor(isC, flags), ...finding, ...PLAIN_MESSAGES, '-pipe'];
  const command = [isC ? '/usr/bin/gcc' : '/usr/bin/g++', ...options, '-c', source.name, '-o', 'main'];
  return compileOnce(workshop.jobs, { file: { name: source.name, content: source.text }, beside, command });
}

async function buildOne(order: Order, kit: string, test: SourceFile): Promise<Buffer | Diagnostic> {
  const { workshop, suite, files, flags } = order;
  const { compiler, jobs } = workshop;
  const all = [test, ...suite.helpers, ...files];
  const included = new Set(
    all.flatMap((file) => (SOURCE_NAME.test(file.name) ? includedBy(file, order).included : [])),
  );
  const units = files.filter((file) => compiler.sourceName.test(file.name) && !included.has(file));
  const options = flags.filter((flag) => !isForLinker(flag));

  const sources = [test, ...suite.helpers.filter((file) => SOURCE_NAME.test(file.name) && !included.has(file))];
  const [testBuilds, ownBuilds] = await Promise.all([
    Promise.all(sources.map((source) => compileTests(order, kit, source))),
    Promise.all(units.map((unit) => compileUnit(workshop, { files, units }, unit, options))),
  ]);

  const own: ObjectFile[] = [];
  for (const [at, { name }] of units.entries()) {
    const object = await objectOf(jobs, name, ownBuilds[at] as Build, true);
    const refusal = tamperingBy(name, [...object.defined, ...object.needed], suite.framework);
    if (refusal) return refusal;
    own.push(object);
  }
  const tests: ObjectFile[] = [];
  for (const [at, { name }] of sources.entries()) {
    const hasMain = tests.some(({ defined }) => defined.includes('main'));
    tests.push(await objectOf(jobs, name, testBuilds[at] as Build, hasMain));
  }
  const program = tests.every(({ name }) => name.endsWith('.c')) ? compiler.program : '/usr/bin/g++';
  return link(jobs, { program, kit, tests, own, flags, text: test.text });
}

/** An executable for each of `suite.programs`. */
export async function buildSuite(order: Order): Promise<Built> {
  const { workshop, suite, files, flags } = order;
  const sources = [...suite.programs, ...suite.helpers].filter(({ name }) => SOURCE_NAME.test(name));
  const shared = new Set(
    sources.flatMap((file) => includedBy(file, order).included).filter((file) => files.includes(file)),
  );
  const submitted: Submitted = { files, header: [...shared][0]?.name };
  const kit = await prepareKit({ ...suite, flags: [...flags, ...suite.defines] });
  const tests = [...suite.programs, ...suite.helpers];
  const refusals = [...shared].flatMap((file) => tamperingIn(file, suite.framework, kit, tests) ?? []);
  if (refusals.length > 0) return { compiled: false, diagnostics: reported(refusals, submitted) };

  const mounted = await workshop.jobs.mount(kit.folder);
  const executables: Buffer[] = [];
  try {
    for (const test of suite.programs) {
      const built = await buildOne(order, mounted, test);
      if (!Buffer.isBuffer(built)) return { compiled: false, diagnostics: reported([built], submitted) };
      executables.push(built);
    }
    return { compiled: true, executables };
  } catch (error) {
    if (error instanceof BuildFailure) return { compiled: false, diagnostics: diagnoseBuild(error.build, submitted) };
    throw error;
  }
}
