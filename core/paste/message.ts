import { findProblem, idKey, keysOf } from '../course/ids.js';
import type { Listing } from '../course/listing.js';
import { unixLines } from '../text.js';
import { MAX_CODE_BYTES, readCodeFile, type Unreadable } from './file.js';
import { type Naming, namedByCode, nameProblem } from './naming.js';
import { splitMessage } from './split.js';

/** The longest program, and a full chat message of words around it. */
export const MAX_MESSAGE_BYTES = MAX_CODE_BYTES + 4096;

/** What a student handed in. Either half may be missing. */
export interface Paste<T> {
  naming: Naming<T>;
  code: string | null;
  unreadable?: Unreadable;
}

export function asksForMore(message: string): boolean {
  return /^[/!]?more( help)?(,? (please|pls))?[.!?]*$/i.test(message.trim());
}

function refusal(text: string, limit: number): Unreadable | undefined {
  if (Buffer.byteLength(text) > limit) return 'oversized';
  return text.includes('\0') ? 'binary' : undefined;
}

function tidy(text: string): string {
  return unixLines(text)
    .replace(/^\uFEFF/, '')
    .replace(/\p{Cs}/gu, '\uFFFD');
}

export function readMessage<T extends Listing>(message: string, problems: readonly T[]): Paste<T> {
  const refused = refusal(message, MAX_MESSAGE_BYTES);
  if (refused) return { naming: { kind: 'unnamed' }, code: null, unreadable: refused };
  const keys = new Set(problems.flatMap(keysOf));
  const { prose, code } = splitMessage(tidy(message), (words) => keys.has(idKey(words)));
  const naming = nameProblem(prose, code, problems);
  const unreadable = refusal(code ?? '', MAX_CODE_BYTES);
  return unreadable ? { naming, code: null, unreadable } : { naming, code };
}

/** A code box holds nothing but code, unless the student fenced it out of habit. */
function readCodeBox(typed: string): Pick<Paste<never>, 'code' | 'unreadable'> {
  const unreadable = refusal(typed, MAX_CODE_BYTES);
  if (unreadable) return { code: null, unreadable };
  const text = tidy(typed);
  const fenced = text.trimStart().startsWith('```');
  return { code: fenced ? splitMessage(text, () => false).code : text.trimEnd() || null };
}

export function readForm<T extends Listing>(
  form: { problem: string; code?: string | undefined; file?: Uint8Array | undefined },
  problems: readonly T[],
): Paste<T> {
  const content = form.file ? { code: null, ...readCodeFile(form.file) } : readCodeBox(form.code ?? '');
  const typed = form.problem.trim();
  if (typed === '') return { ...content, naming: namedByCode(content.code, problems) };
  const problem = findProblem(problems, typed);
  return { ...content, naming: problem ? { kind: 'named', problem } : { kind: 'unknown', typed } };
}
