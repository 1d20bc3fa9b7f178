/** Uploaded files, which may hold students' names and work. They lie in the data folder, where no backup looks. */
import { createWriteStream, existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { abandonedScratch, explainCopyFault, type Store } from '../../store/index.js';

/** File systems allow 255 bytes, and a character takes up to four. */
const MAX_NAME_CHARS = 60;
/** As `mkdtemp` makes them. Anything else there is the user's own. */
const UPLOAD_FOLDER = /^upload-[0-9A-Za-z]{6}$/;

/** One file, alone in its folder, so that the importer finds nothing beside it. */
export interface Upload {
  folder: string;
  name: string;
}

const uploadsIn = (data: string): string => resolve(data, 'uploads');
const uploadsOf = ({ folder, courseId }: Store): string => join(uploadsIn(folder), String(courseId));
const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

export const pathOf = ({ folder, name }: Upload): string => join(folder, name);

/** The name is kept as far as it is safe, since some formats take a problem's id from it. */
export function safeName(given: string): string {
  const name = (given.split(/[\\/]/).at(-1) ?? '').replace(/[\p{Cc}\p{Cf}]/gu, '').replace(/^[.\s]+/, '');
  const extension = extname(name).slice(0, 10);
  return name.length > MAX_NAME_CHARS ? name.slice(0, MAX_NAME_CHARS - extension.length) + extension : name || 'upload';
}

/** Writes it as it arrives. Nothing is left if it does not arrive whole. */
export async function saveUpload(store: Store, name: string, content: Readable): Promise<Upload> {
  await mkdir(uploadsOf(store), { recursive: true, mode: 0o700 });
  const upload = { folder: await mkdtemp(join(uploadsOf(store), 'upload-')), name: safeName(name) };
  try {
    await pipeline(content, createWriteStream(pathOf(upload), { mode: 0o600 }));
    return upload;
  } catch (error) {
    await deleteUpload(upload);
    throw explainCopyFault(error, 'the upload');
  }
}

export async function deleteUpload(upload: Upload | undefined): Promise<void> {
  if (upload) await remove(upload.folder);
}

/** What a process that was killed had unpacked. */
export const deleteUnpacked = (): Promise<void> => deleteFolders(abandonedScratch());

function foldersIn(parent: string, name: RegExp): string[] {
  if (!existsSync(parent) || !statSync(parent).isDirectory()) return [];
  return readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && name.test(entry.name))
    .map((entry) => join(parent, entry.name));
}

/** The folders of a course's uploads. */
export const findUploads = (store: Store): string[] => foldersIn(uploadsOf(store), UPLOAD_FOLDER);

export function findAllUploads(data: string): string[] {
  return foldersIn(uploadsIn(data), /^\d+$/).flatMap((course) => foldersIn(course, UPLOAD_FOLDER));
}

export async function deleteFolders(folders: readonly string[]): Promise<void> {
  await Promise.all(folders.map(remove));
}
