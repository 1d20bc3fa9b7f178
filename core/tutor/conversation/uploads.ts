/** Fetches the files that came with a request. */
import { InputError } from '../../common/index.js';
import { maxBytesOf, type Upload, UploadError } from '../../hints/index.js';
import { isSource } from '../files/names.js';
import { checkSizes, unpacked } from '../files/project.js';
import type { Attachment } from '../paste/message.js';
import type { Visit } from './visit.js';
import { fileTooLarge } from './wording.js';

type Fetcher = Pick<Visit, 'download'>;

async function fetchOne({ download }: Fetcher, upload: Upload, isAlone: boolean): Promise<Attachment[]> {
  const { name, size } = upload;
  if (size > maxBytesOf(upload)) {
    // A handout or a compiled program need not hold up the sources beside it.
    if (!isAlone && !isSource(name) && !/\.zip$/i.test(name)) return [{ name, bytes: null }];
    throw new UploadError(fileTooLarge(size, maxBytesOf(upload), isAlone ? '' : name));
  }
  if (!download) throw new Error('This way in sent a file that it cannot fetch.');
  return unpacked({ name, bytes: await download(upload) });
}

/** With the sources of any zip file in its place. Throws `UploadError`. */
export async function fetchUploads(visit: Fetcher, first: Upload | undefined): Promise<Attachment[]> {
  const uploads = first ? [first, ...(first.rest ?? [])] : [];
  const files: Attachment[] = [];
  try {
    for (const upload of uploads) {
      files.push(...(await fetchOne(visit, upload, uploads.length === 1)));
      // They are sorted out on the thread that acknowledges chat, so several zip files may hold no more than one.
      if (files.length > 1) checkSizes(files.map(({ bytes }) => bytes?.length ?? 0));
    }
  } catch (error) {
    throw error instanceof InputError ? new UploadError(error.message) : error;
  }
  return files;
}
