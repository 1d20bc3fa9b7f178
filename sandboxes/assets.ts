import { createHash } from 'node:crypto';
import * as fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { jailOwner, runInJail } from './jail.js';
import { SandboxError, type SourceFile } from './sandbox.js';

/** Not TMPDIR or a home folder, which the jail's user may be unable to enter. */
const CACHE_PARENT = '/tmp';
/** Lists a finished folder's files, so that one thinned out by a cleaner of /tmp is built again. */
const MANIFEST = '.manifest';
/** Builds run Rung's own sources, so these limits only catch a hang. A precompiled header takes 100 MB. */
const BUILD = { wallMs: 300_000, processes: 128, tmpBytes: 256 * 2 ** 20 };

const underway = new Map<string, Promise<string>>();
/** The project's own files, which every sandbox that opens would otherwise read again. */
const contents = new Map<string, Buffer>();

async function cacheFolder(): Promise<string> {
  const uid = process.getuid?.();
  const folder = join(CACHE_PARENT, `rung-assets-${uid}`);
  await fs.mkdir(folder, { recursive: true, mode: 0o711 });
  const found = await fs.lstat(folder);
  if (!found.isDirectory() || found.uid !== uid || found.mode & 0o022) {
    throw new SandboxError(`Another user owns or can change ${folder}, where Rung keeps its runners. Remove it.`);
  }
  await fs.chmod(folder, 0o711);
  return folder;
}

/** Changes when a program is upgraded, or the alternatives system points it elsewhere. */
async function programIdentity(program: string): Promise<string> {
  try {
    const path = await fs.realpath(resolve('/usr/bin', program));
    const { size, mtimeMs } = await fs.stat(path);
    return `${path} ${size} ${mtimeMs}`;
  } catch {
    // Made by an earlier command, or missing, in which case the build says so.
    return program;
  }
}

async function isComplete(folder: string): Promise<boolean> {
  try {
    const entries = (await fs.readFile(join(folder, MANIFEST), 'utf8')).split('\n');
    await Promise.all(entries.map((entry) => fs.access(join(folder, entry))));
    return true;
  } catch {
    return false;
  }
}

/** JDKs keep their configuration in /etc, and do not start without it. */
export async function jdkConfiguration(): Promise<Record<string, string>> {
  const paths = (await fs.readdir('/etc')).filter((name) => /^java(-|$)/.test(name)).map((name) => `/etc/${name}`);
  return Object.fromEntries(paths.map((path) => [path, path]));
}

async function runBuild(folder: string, commands: readonly string[][]): Promise<void> {
  const { wallMs, ...limits } = BUILD;
  const mounts = await jdkConfiguration();
  for (const command of commands) {
    const result = await runInJail({ ...limits, command, assets: folder, building: true, mounts }, wallMs);
    if (!result.ok) throw new SandboxError(`Could not build a runner with \`${command.join(' ')}\`: ${result.problem}`);
  }
}

/** Gives a tree to a user, readable by all and writable by that user alone. */
async function handOver(folder: string, owner: { uid: number; gid: number } | undefined): Promise<string[]> {
  const entries = ['.', ...(await fs.readdir(folder, { recursive: true }))];
  for (const path of entries.map((entry) => join(folder, entry))) {
    if (owner) await fs.lchown(path, owner.uid, owner.gid);
    if (!(await fs.lstat(path)).isSymbolicLink()) await fs.chmod(path, 0o755);
  }
  return entries;
}

async function create(folder: string, sources: Map<string, Buffer>, commands: readonly string[][]): Promise<string> {
  if (await isComplete(folder)) return folder;
  const staging = await fs.mkdtemp(`${folder}.`);
  try {
    for (const [name, content] of sources) {
      await fs.mkdir(dirname(join(staging, name)), { recursive: true });
      await fs.writeFile(join(staging, name), content);
    }
    if (commands.length > 0) {
      await handOver(staging, jailOwner());
      await runBuild(staging, commands);
    }
    const entries = await handOver(staging, jailOwner() && { uid: 0, gid: 0 });
    await fs.writeFile(join(staging, MANIFEST), entries.join('\n'));
    await publish(staging, folder);
    return folder;
  } finally {
    await fs.rm(staging, { recursive: true, force: true });
  }
}

async function publish(staging: string, folder: string): Promise<void> {
  try {
    await fs.rename(staging, folder);
  } catch {
    // Either another process finished first, or what is there has lost files.
    if (await isComplete(folder)) return;
    await fs.rm(folder, { recursive: true, force: true });
    await fs.rename(staging, folder);
  }
}

/**
 * A folder that a jail can read, holding the project's `files` under their base names, any `texts`, and whatever the
 * `build` commands make of them. It is built once for each version of the files and the tools, and shared between processes.
 */
export async function prepareAssets(
  name: string,
  files: readonly string[],
  build: readonly string[][] = [],
  texts: readonly SourceFile[] = [],
): Promise<string> {
  const require = createRequire(import.meta.url);
  const tools = await Promise.all(build.map(([program = '']) => programIdentity(program)));
  const hash = createHash('sha256').update(JSON.stringify([process.arch, files, build, tools]));
  const sources = new Map<string, Buffer>();
  for (const file of files) {
    const content = contents.get(file) ?? (await fs.readFile(require.resolve(`#root/${file.replace(/^#root\//, '')}`)));
    contents.set(file, content);
    sources.set(basename(file), content);
    hash.update(`${content.length}:`).update(content);
  }
  for (const { name: path, text } of texts) {
    sources.set(path, Buffer.from(text));
    hash.update(`${path}:${text.length}:${text}`);
  }

  const folder = join(await cacheFolder(), `${name}-${hash.digest('hex').slice(0, 20)}`);
  const creation = underway.get(folder) ?? create(folder, sources, build).finally(() => underway.delete(folder));
  underway.set(folder, creation);
  return creation;
}
