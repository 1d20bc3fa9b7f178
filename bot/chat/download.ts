import { UploadError } from '../../core/conversation/exchange.js';
import { MAX_CODE_BYTES } from '../../core/paste/file.js';
import { DOWNLOAD_FAILED } from './wording.js';

/** Ample for a source file, and the same as the chat libraries are allowed for their own requests. */
const TIMEOUT_MS = 15_000;

/** An upload's bytes. Whatever size it declared, reading stops just past the limit, and the tutor then refuses it. */
export async function download(url: string, headers: Record<string, string> = {}): Promise<Uint8Array> {
  try {
    return await readAtMost(await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) }), MAX_CODE_BYTES + 1);
  } catch (cause) {
    throw new UploadError(DOWNLOAD_FAILED, { cause });
  }
}

async function readAtMost(response: Response, limit: number): Promise<Uint8Array> {
  // Slack answers a token that may not read the file with its sign-in page, and status 200.
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) {
    await response.body?.cancel();
    throw new Error(`Status ${response.status}, ${response.headers.get('content-type')}`);
  }
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= limit) break;
  }
  return Buffer.concat(chunks, Math.min(length, limit));
}

/** Students often send a picture of the error beside their program. */
export function chooseFile<T>(files: readonly T[], typeOf: (file: T) => string | null | undefined): T | undefined {
  return files.find((file) => !typeOf(file)?.startsWith('image/')) ?? files[0];
}
