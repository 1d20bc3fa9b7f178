import { isPicture, maxBytesOf, type Upload, UploadError } from '../../core/hints/index.js';
import { DOWNLOAD_FAILED } from './wording.js';

/** Ample for a zipped project, and the same as the chat libraries are allowed for their own requests. */
const TIMEOUT_MS = 15_000;
const MAX_REDIRECTS = 5;

/** A token, and the addresses that may see it. */
export interface Credential {
  token: string;
  isFor(url: URL): boolean;
}

/** An upload's bytes. Whatever size it declared, reading stops just past the limit, and the tutor then refuses it. */
export async function download(
  { name, url }: Pick<Upload, 'name' | 'url'>,
  credential?: Credential,
): Promise<Uint8Array> {
  try {
    const response = await follow(new URL(url), credential);
    await requireFile(response, name);
    return await readAtMost(response, maxBytesOf({ name }) + 1);
  } catch (cause) {
    throw new UploadError(DOWNLOAD_FAILED, { cause });
  }
}

/** `fetch` drops a token at any redirect to another host. This keeps it until a redirect leaves its owner's hosts. */
async function follow(first: URL, credential: Credential | undefined): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let [url, carried] = [first, credential];
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (!carried?.isFor(url)) carried = undefined;
    const headers = new Headers(carried && { authorization: `Bearer ${carried.token}` });
    const response = await fetch(url, { headers, signal, redirect: 'manual' });
    const location = response.headers.get('location');
    if (response.ok || location === null) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new Error('Too many redirects');
}

/** Slack answers a token that may not read the file with its sign-in page, and status 200. */
async function requireFile(response: Response, name: string): Promise<void> {
  const type = response.headers.get('content-type');
  const isSignInPage = type?.startsWith('text/html') && !/\.html?$/i.test(name);
  if (response.ok && !isSignInPage) return;
  await response.body?.cancel();
  throw new Error(`Status ${response.status}, ${type}`);
}

async function readAtMost(response: Response, limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= limit) break;
  }
  return Buffer.concat(chunks, Math.min(length, limit));
}

/** Both platforms allow this many files in a message or a form. */
export const MAX_UPLOADS = 10;

/** Students often send a picture of the error beside their program. It is kept only if there is nothing else. */
export function chooseFiles(files: readonly Upload[]): Upload | undefined {
  const [first, ...rest] = files.filter((file) => !isPicture(file));
  return first ? { ...first, rest } : files[0];
}
