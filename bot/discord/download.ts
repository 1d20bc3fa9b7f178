import { InputError, MAX_CODE_BYTES } from '../../core/tutor.js';
import { DOWNLOAD_FAILED, fileTooLarge } from './wording.js';

/** Ample for a source file, and the same as discord.js allows its own requests. */
const TIMEOUT_MS = 15_000;

/** An upload's bytes. Whatever size it declares, reading stops just past the limit, and the tutor then refuses it. */
export async function download(file: { url: string; size: number }): Promise<Uint8Array> {
  if (file.size > MAX_CODE_BYTES) throw new InputError(fileTooLarge(file.size, MAX_CODE_BYTES));
  try {
    return await readAtMost(file.url, MAX_CODE_BYTES + 1);
  } catch (cause) {
    throw new InputError(DOWNLOAD_FAILED, { cause });
  }
}

async function readAtMost(url: string, limit: number): Promise<Uint8Array> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`Status ${response.status}`);
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= limit) break;
  }
  return Buffer.concat(chunks, Math.min(length, limit));
}
