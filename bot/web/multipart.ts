/** Reads a form with files as it arrives, so that no file is held in memory. */
import { once } from 'node:events';
import { Readable, type Writable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { Busboy } from '@fastify/busboy';
import { HTTPException } from 'hono/http-exception';
import { InputError } from '../../core/common/index.js';
import { ARCHIVE_LIMITS, deleteUpload, type Upload } from '../../core/course/index.js';
import type { Visit } from './site.js';

/** A zip file is no larger than what it holds, but for its own headers. */
export const MAX_UPLOAD_BYTES = ARCHIVE_LIMITS.bytes;
export const TOO_LARGE = `An upload may be up to ${MAX_UPLOAD_BYTES / 2 ** 30} GiB. Split it, or import it with \`rung import\`.`;
/** The form has two files, a few choices, and an answer for each problem in doubt. */
const LIMITS = { files: 2, fields: 500, parts: 502, fieldSize: 16_384 };

export interface SentForm {
  fields: Record<string, string>;
  /** By the name of their field. The caller must keep or delete each. */
  files: Map<string, Upload>;
}

function createParser(contentType: string): Writable {
  try {
    return new Busboy({ headers: { 'content-type': contentType }, limits: LIMITS });
  } catch {
    throw new InputError('That is not a form of these pages. Open the page and try again.');
  }
}

/** Fills `form`, so that the caller still has the fields that came before a fault. No file is left after one. */
export async function readForm(c: Visit, form: SentForm): Promise<void> {
  const { site, store } = c.var;
  const { body, headers } = c.req.raw;
  const tooLarge = new HTTPException(413, { message: TOO_LARGE });
  if (Number(headers.get('content-length')) > MAX_UPLOAD_BYTES) throw tooLarge;
  const parser = createParser(headers.get('content-type') ?? '');
  const source = body ? Readable.fromWeb(body as ReadableStream) : Readable.from([]);
  const saving = new Map<Readable, Promise<unknown>>();
  const stop = new AbortController();
  const brokenOff = () => stop.abort(new InputError('The upload did not arrive whole. Send it again.'));

  parser.on('error', brokenOff);
  parser.on('field', (name: string, value: string) => Object.assign(form.fields, { [name]: value }));
  parser.on('file', (field: string, content: Readable, name: string | undefined) => {
    content.on('error', brokenOff);
    // A browser sends a file with no name for a field that was left empty.
    if (!name || stop.signal.aborted) return void content.resume();
    const keep = (upload: Upload) =>
      form.files.has(field) ? deleteUpload(upload) : void form.files.set(field, upload);
    saving.set(
      content,
      site.drafts.receive(store, name, content).then(keep, (error) => stop.abort(error)),
    );
  });
  let bytes = 0;
  source.on('error', brokenOff).pipe(parser);
  source.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > MAX_UPLOAD_BYTES) stop.abort(tooLarge);
  });

  await once(parser, 'finish', { signal: stop.signal }).catch(() => {
    source.unpipe().pause();
    for (const content of saving.keys()) content.destroy();
  });
  await Promise.all(saving.values());
  if (!stop.signal.aborted) return;
  await Promise.all([...form.files.values()].map(deleteUpload));
  form.files.clear();
  throw stop.signal.reason;
}
