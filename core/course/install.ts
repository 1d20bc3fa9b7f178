/** Fetches the libraries that a course names. Nothing of theirs is run: wheels and jars are only unpacked or copied. */

import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { libraryFault, libraryFolder } from '../../sandboxes/libraries.js';
import { PYTHON } from '../../sandboxes/python/interpreter.js';
import type { Language } from '../../sandboxes/sandbox.js';
import { InputError } from '../common/index.js';

export interface Libraries {
  language: Language;
  names: readonly string[];
}

/** Of what the installer printed. */
const SHOWN_LINES = 6;

async function run(command: string[], cwd: string, debianPackage: string): Promise<void> {
  const [program = '', ...args] = command;
  const { failed, code, all = '' } = await execa(program, args, { cwd, all: true, reject: false });
  if (code === 'ENOENT' || /No module named pip/.test(all))
    throw new InputError(`Run "sudo apt install ${debianPackage}" first.`);
  if (!failed) return;
  const errors = all.split('\n').filter((line) => /ERROR/.test(line));
  throw new InputError(
    `${errors.slice(0, SHOWN_LINES).join('\n') || all}\nCheck the names and versions, and the network.`,
  );
}

/** With the sandbox's own Python, so that compiled modules fit it. A source package would run its set-up script. */
function fetchWheels(names: readonly string[], work: string, target: string): Promise<void> {
  return run(
    [PYTHON, '-m', 'pip', 'install', '--only-binary', ':all:', '--target', target, '--', ...names],
    work,
    'python3-pip',
  );
}

/** From a project file of Rung's own, since a course's could name plug-ins for Maven to run. */
async function fetchJars(names: readonly string[], work: string, target: string): Promise<void> {
  const coordinates = (name: string) => {
    const [group, artifact, version] = name.split(':');
    return `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
  };
  const dependencies = names.map((name) => `<dependency>${coordinates(name)}</dependency>`).join('');
  const project = `<modelVersion>4.0.0</modelVersion>${coordinates('rung:libraries:1')}<dependencies>${dependencies}</dependencies>`;
  await writeFile(join(work, 'pom.xml'), `<project>${project}</project>`);
  await run(
    ['mvn', '--batch-mode', '--quiet', 'dependency:copy-dependencies', `-DoutputDirectory=${target}`],
    work,
    'maven',
  );
}

/** False if they were there already. The folder appears whole or not at all. */
export async function installLibraries({ language, names }: Libraries): Promise<boolean> {
  const fault = names.map((name) => libraryFault(language, name)).find(Boolean);
  if (fault) throw new InputError(fault);
  const folder = libraryFolder(language, names);
  if (existsSync(folder)) return false;
  await mkdir(dirname(folder), { recursive: true });
  const work = await mkdtemp(`${folder}-`);
  try {
    const target = join(work, 'libraries');
    await (language === 'python' ? fetchWheels : fetchJars)(names, work, target);
    // Root's jails run as another user.
    await execa('chmod', ['--recursive', 'a+rX', target]);
    await rename(target, folder);
    return true;
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}
