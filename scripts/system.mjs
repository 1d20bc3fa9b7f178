import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { run, SetupError } from './shell.mjs';

/** The sandbox sees /usr alone, so a Python or JDK under a home folder does not count. */
const SYSTEM_BIN = '/usr/bin';

/** What the sandbox runs. */
export const SANDBOX_TOOLS = ['bwrap', 'prlimit', 'gcc', 'g++', 'javac', 'python3'];

/**
 * What only the tests run, with the names that each goes by. These stay outside the sandbox, so may be anywhere on PATH.
 * @type {Record<string, string[]>}
 */
const TEST_PROGRAMS = {
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  'redis-server': ['redis-server', 'valkey-server'],
};

export const TEST_TOOLS = Object.keys(TEST_PROGRAMS);

/**
 * The test frameworks that a course may use, by their Debian packages, each with a file that it installs. Other systems
 * lay them out otherwise, and there a course names or brings its own.
 * @type {Record<string, string>}
 */
const FRAMEWORKS = {
  'python3-pytest': 'lib/python3/dist-packages/pytest',
  junit4: 'share/java/junit4.jar',
  junit5: 'share/java/junit-jupiter-engine.jar',
  'libassertj-core-java': 'share/java/assertj-core.jar',
  catch2: 'include/catch2',
  'doctest-dev': 'include/doctest',
  'libgtest-dev': 'include/gtest',
};

export const FRAMEWORK_PACKAGES = Object.keys(FRAMEWORKS);

/**
 * @typedef {object} Manager
 * @property {string[]} install
 * @property {string[]} [refresh] Needed first on a new machine, whose package lists are empty.
 * @property {Record<string, string[]>} packages For the tools whose package has another name.
 */

/** @type {Record<string, Manager>} */
const MANAGERS = {
  'apt-get': {
    refresh: ['apt-get', 'update'],
    install: ['apt-get', 'install', '-y', '--no-install-recommends'],
    packages: {
      bwrap: ['bubblewrap'],
      prlimit: ['util-linux'],
      gcc: ['gcc', 'libc6-dev'],
      javac: ['default-jdk-headless'],
    },
  },
  dnf: {
    install: ['dnf', 'install', '-y'],
    packages: {
      bwrap: ['bubblewrap'],
      prlimit: ['util-linux'],
      gcc: ['gcc', 'libasan', 'libubsan'],
      'g++': ['gcc-c++'],
      javac: ['java-devel'],
      'redis-server': ['valkey'],
    },
  },
  pacman: {
    install: ['pacman', '-S', '--needed', '--noconfirm'],
    packages: {
      bwrap: ['bubblewrap'],
      prlimit: ['util-linux'],
      'g++': ['gcc'],
      javac: ['jdk-openjdk'],
      python3: ['python'],
      'redis-server': ['valkey'],
    },
  },
};

/**
 * What to do on a system that cannot run the sandbox, or null on Linux.
 * @param {NodeJS.Platform} platform
 */
export function platformAdvice(platform) {
  if (platform === 'linux') return null;
  const remedy =
    platform === 'win32'
      ? 'Run `wsl --install` (WSL 2), open Ubuntu, install Node 20 or later there,'
      : 'Start a Linux virtual machine (on macOS, Lima or UTM), install Node 20 or later there,';
  return `Rung runs students' code in bubblewrap, which needs Linux.\n${remedy} and clone Rung inside it. See docs/sandbox.md.`;
}

/**
 * The path of one of `TEST_TOOLS`, if the machine has it.
 * @param {string} tool
 * @param {NodeJS.ProcessEnv} env
 */
export function findTestTool(tool, env) {
  if (tool === 'chromium' && env.RUNG_CHROMIUM) return env.RUNG_CHROMIUM;
  const folders = env.PATH?.split(delimiter) ?? [];
  return TEST_PROGRAMS[tool]?.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * The tools that `folder` lacks, and the commands that install them: none if its package manager is unknown.
 * @param {string[]} tools
 * @param {string} folder
 * @param {NodeJS.ProcessEnv} env
 */
export function planInstall(tools, folder, env = process.env) {
  const has = (/** @type {string} */ tool) => existsSync(join(folder, tool));
  const lacks = (/** @type {string} */ tool) =>
    tool in FRAMEWORKS ? has('apt-get') && !has(`../${FRAMEWORKS[tool]}`) : !has(tool) && !findTestTool(tool, env);
  const missing = tools.filter(lacks);
  const manager = Object.entries(MANAGERS).find(([name]) => has(name))?.[1];
  if (!manager || missing.length === 0) return { missing, commands: [] };
  const install = [...manager.install, ...new Set(missing.flatMap((tool) => manager.packages[tool] ?? tool))];
  return { missing, commands: manager.refresh ? [manager.refresh, install] : [install] };
}

/**
 * Installs the missing tools: at once as root, otherwise through sudo after asking.
 * @param {string[]} tools
 */
export async function ensureTools(tools) {
  const plan = planInstall(tools, SYSTEM_BIN);
  if (plan.missing.length === 0) return;
  for (const tool of plan.missing) {
    if (tool in FRAMEWORKS) console.error(`Rung needs ${tool} to run unit tests.`);
    else if (TEST_TOOLS.includes(tool)) console.error(`The tests need ${tool} on PATH.`);
    else console.error(`Rung needs ${tool} in ${SYSTEM_BIN}.`);
  }
  if (plan.commands.length === 0) throw new SetupError("Install that with your system's package manager.");

  const root = process.getuid?.() === 0;
  const commands = root ? plan.commands : plan.commands.map((command) => ['sudo', ...command]);
  const line = commands.map((command) => command.join(' ')).join(' && ');
  // A refresh fails if any one repository is unreachable, which need not stop the install: only the result counts.
  if (root || (await agrees(`Run \`${line}\` now?`))) commands.forEach(run);
  if (planInstall(tools, SYSTEM_BIN).missing.length > 0)
    throw new SetupError(`Run this, then try again:\n\n  ${line}\n`);
}

/** @param {string} question */
async function agrees(question) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject, and both mean no.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
