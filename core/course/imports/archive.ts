/** Unpacks a zip file that nobody has vouched for. */
import { copyFileSync, createWriteStream, mkdirSync, statSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { InputError } from '../../common/index.js';
import { isStray } from './tree.js';

/** A term of a large class is some hundreds of megabytes. */
export const ARCHIVE_LIMITS = { bytes: 2 ** 30, entries: 500_000 };
/** The longest path that Linux allows. */
const MAX_LINK_BYTES = 4096;
const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];

type Limits = typeof ARCHIVE_LIMITS;

/** What is left of the limits. The archives of one import share it. */
export interface Room extends Limits {
  limits: Limits;
}

export const roomFor = (limits = ARCHIVE_LIMITS): Room => ({ ...limits, limits });
export const isArchive = (file: string): boolean => /\.(zip|kpp)$/i.test(file);

const isLink = (entry: Entry): boolean => ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK;
const isWanted = ({ fileName }: Entry): boolean =>
  !fileName.endsWith('/') && !fileName.split('/').some((part) => part !== '.' && isStray(part));

function take(room: Room, what: keyof Limits, count: number): void {
  room[what] -= count;
  if (room[what] >= 0) return;
  const limit = what === 'bytes' ? `${room.limits.bytes / 2 ** 20} MiB` : `${room.limits.entries} entries`;
  throw new InputError(`it expands to over ${limit}. Unpack it yourself, and import the folder.`);
}

async function listEntries(zip: ZipFile, room: Room): Promise<Entry[]> {
  take(room, 'entries', zip.entryCount);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) if (isWanted(entry)) entries.push(entry);
  if (entries.some((entry) => entry.isEncrypted())) {
    throw new InputError('it has a password. Unpack it yourself, and import the folder.');
  }
  return entries;
}

/** The file of the archive that a link leads to, through other links too. */
function targetOf(link: string, links: Map<string, string>, files: Set<string>): string {
  const passed = new Set<string>();
  let name = link;
  for (let next = links.get(name); next !== undefined && !passed.has(name); next = links.get(name)) {
    passed.add(name);
    name = posix.isAbsolute(next) ? next : posix.join(posix.dirname(name), next);
  }
  if (files.has(name)) return name;
  throw new InputError(`${link} is a link to something that is no file of the archive. Put a copy in its place.`);
}

async function unpack(zip: ZipFile, folder: string, room: Room): Promise<void> {
  const entries = await listEntries(zip, room);
  // yauzl stops an entry that holds more than it declares, and refuses a name that is absolute or has "..".
  for (const entry of entries) take(room, 'bytes', entry.uncompressedSize);

  const [links, files] = [new Map<string, string>(), new Set<string>()];
  for (const entry of entries) {
    const name = posix.normalize(entry.fileName);
    if (files.has(name) || links.has(name)) throw new InputError(`it holds ${name} twice. Zip the folder again.`);
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const content = await zip.openReadStreamPromise(entry);
    if (isLink(entry) && entry.uncompressedSize <= MAX_LINK_BYTES) links.set(name, await text(content));
    else {
      await pipeline(content, createWriteStream(join(folder, name)));
      files.add(name);
    }
  }

  // Kattis packages share tests through links. Each becomes a copy, so that nothing can be written or read through one.
  const copies = [...links.keys()].map(
    (link) => [join(folder, targetOf(link, links, files)), join(folder, link)] as const,
  );
  for (const [from] of copies) take(room, 'bytes', statSync(from).size);
  for (const [from, to] of copies) copyFileSync(from, to);
}

/** Writes plain files under `folder`, and nothing else. An `InputError` gives the cause alone, and the caller names the file. */
export async function extractArchive(path: string, folder: string, room: Room): Promise<void> {
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { autoClose: false });
    mkdirSync(folder, { recursive: true });
    await unpack(zip, folder, room);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`it cannot be unpacked (${(error as Error).message}). Zip the folder again.`, {
      cause: error,
    });
  } finally {
    zip?.close();
  }
}
