/** Takes the source files out of a student's whole project: a zip file that nobody has vouched for, or a folder. */
import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry } from 'yauzl';
import { InputError, readBytes } from '../../common/index.js';
import { MAX_CODE_BYTES, MAX_ZIP_BYTES } from '../../problem/index.js';
import { isSource } from './names.js';

export interface RawFile {
  name: string;
  bytes: Uint8Array;
}

/** A virtual environment has some thousands of files, and a term's exercises a few hundred sources. */
export const PROJECT_LIMITS = { entries: 20_000, sources: 300, bytes: 2 ** 19, ratio: 200 };

/** What editors, systems and build tools put in a project. */
const CLUTTER =
  /^(\..*|__macosx|__pycache__|node_modules|site-packages|v?env|build|cmake-build.*|cmakefiles|target|out|dist|bin|obj)$/i;

/** Windows allows 260. */
const MAX_PATH_CHARS = 400;

const REMEDY = 'Send only the source files that you wrote, or a zip file of just those.';

function isWanted(path: string, bytes: number): boolean {
  if (path.length > MAX_PATH_CHARS) return false;
  // A larger source is a library's, such as a test framework.
  return (
    isSource(path) && bytes <= MAX_CODE_BYTES && !path.split('/').some((part) => part !== '.' && CLUTTER.test(part))
  );
}

/** Throws `InputError`, worded for a student. */
export function checkSizes(sizes: readonly number[], packedBytes = Number.POSITIVE_INFINITY): void {
  const { sources, bytes, ratio } = PROJECT_LIMITS;
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length === 0)
    throw new InputError(`I found no source file of up to ${MAX_CODE_BYTES / 1024} KB in that. ${REMEDY}`);
  if (sizes.length > sources) throw new InputError(`That holds over ${sources} source files. ${REMEDY}`);
  if (total > bytes) throw new InputError(`That holds over ${bytes / 1024} KB of source code. ${REMEDY}`);
  if (total > ratio * packedBytes) throw new InputError(`That zip file expands over ${ratio} times. ${REMEDY}`);
}

/** Without a name, it is known by its first bytes. A document is a zip file too, so those alone are not enough. */
function isZip({ name, bytes }: RawFile): boolean {
  return name === '' ? Buffer.from(bytes.subarray(0, 4)).equals(Buffer.from('PK\x03\x04')) : /\.zip$/i.test(name);
}

async function sourcesInZip(bytes: Uint8Array): Promise<RawFile[]> {
  const zip = await yauzl.fromBufferPromise(Buffer.from(bytes));
  if (zip.entryCount > PROJECT_LIMITS.entries)
    throw new InputError(`That zip file holds over ${PROJECT_LIMITS.entries} files. ${REMEDY}`);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) if (isWanted(entry.fileName, entry.uncompressedSize)) entries.push(entry);
  if (entries.some((entry) => entry.isEncrypted()))
    throw new InputError('That zip file has a password. Zip it without one.');
  // yauzl stops an entry that holds more than it declares.
  checkSizes(
    entries.map((entry) => entry.uncompressedSize),
    bytes.length,
  );
  const files: RawFile[] = [];
  for (const entry of entries)
    files.push({ name: entry.fileName, bytes: await buffer(await zip.openReadStreamPromise(entry)) });
  return files;
}

/** A zip file's sources, or else the file itself. Nothing is written to disk. Throws `InputError`, worded for a student. */
export async function unpacked(file: RawFile): Promise<RawFile[]> {
  if (!isZip(file)) return [file];
  if (file.bytes.length > MAX_ZIP_BYTES)
    throw new InputError(`That zip file is over ${MAX_ZIP_BYTES / 2 ** 20} MB. ${REMEDY}`);
  return sourcesInZip(file.bytes).catch((cause) => {
    if (cause instanceof InputError) throw cause;
    throw new InputError('I cannot open that zip file. Zip your folder again, or send the source files themselves.', {
      cause,
    });
  });
}

function sourcesInFolder(root: string): RawFile[] {
  const sizes = new Map<string, number>();
  const folders = [''];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (++seen > PROJECT_LIMITS.entries)
        throw new InputError(`That holds over ${PROJECT_LIMITS.entries} files. ${REMEDY}`);
      const path = folder + entry.name;
      if (entry.isDirectory() && !CLUTTER.test(entry.name)) folders.push(`${path}/`);
      const size = entry.isFile() ? statSync(join(root, path)).size : Number.POSITIVE_INFINITY;
      if (isWanted(path, size)) sizes.set(path, size);
    }
  }
  checkSizes([...sizes.values()]);
  return [...sizes.keys()].sort().map((name) => ({ name, bytes: readBytes(join(root, name)) }));
}

/** Enough to tell that a file is too large, even one that never ends. */
function readStart(path: string): Promise<Buffer> {
  return buffer(createReadStream(path, { end: MAX_ZIP_BYTES })).catch(() => readBytes(path));
}

/** For those at this machine's terminal: a file, a zip file or a folder. Throws `InputError`. */
export async function filesAt(path: string): Promise<RawFile[]> {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? undefined : { name: basename(path), bytes: await readStart(path) };
  try {
    return file ? await unpacked(file) : sourcesInFolder(path);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
