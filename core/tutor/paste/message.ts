import { embeddedText } from '../../common/index.js';
import { type Listing, MAX_CODE_BYTES, readCodeFile, type Unreadable } from '../../problem/index.js';
import { isErrorReport, isNoProgram, type Question, readQuestion, wordsIn } from '../words/question.js';
import { type Directory, directoryOf } from './directory.js';
import type { IsId } from './fences.js';
import { type Naming, namedByCode, nameProblem, nameTyped } from './naming.js';
import { type Extraction, type Split, splitMessage } from './split.js';

/** The longest program, and a full chat message of words around it. */
export const MAX_MESSAGE_BYTES = MAX_CODE_BYTES + 4096;

/** Discord turns a paste that is too long into `message.txt`. One that was saved and sent again gains a number. */
const OVERFLOW_NAME = /^message[ _(-]*\d*\)?\.txt$/i;

export interface Attachment {
  name: string;
  bytes: Uint8Array;
  /** How many further files came with it. */
  others?: number | undefined;
}

/** What was taken as the program, beside all that was sent. */
export type Selection =
  ({ from: 'text' } & Extraction) | { from: 'file'; name: string; others: number; besideCode: boolean };

/** What a student handed in. Either half may be missing. */
export interface Paste<T> {
  naming: Naming<T>;
  code: string | null;
  unreadable?: Unreadable;
  /** A file is run as it stands: nothing happened to it on the way that a repair should undo. */
  isFile?: boolean;
  selection?: Selection;
  question?: Question | undefined;
}

function refusal(text: string, limit: number): Unreadable | undefined {
  if (Buffer.byteLength(text) > limit) return 'oversized';
  return text.includes('\0') ? 'binary' : undefined;
}

function tidy(text: string): string {
  return embeddedText(text).replace(/\p{Cs}/gu, '\uFFFD');
}

/** The words, and all that is not the program: neither holds a line that only names the problem. */
function questionIn(text: string, { prose, code }: Pick<Split, 'prose' | 'code'>, isId: IsId): Question | undefined {
  const program = new Set(code?.split('\n'));
  const without = (some: string) =>
    some
      .replace(/`{3,}\w*/g, '\n')
      .split('\n')
      .filter((line) => !program.has(line) && !isId(line.trim()))
      .join('\n');
  return readQuestion(without(prose), without(text));
}

function splitText(typed: string, directory: Directory<Listing>): Split & Pick<Paste<never>, 'question'> {
  const text = tidy(typed);
  const isId: IsId = (words) => directory.loosely(words).length > 0;
  const split = splitMessage(text, isId);
  const { prose, code } = split;
  const read = code !== null && isNoProgram(code, text) ? { prose: `${prose}\n${wordsIn(code)}`, code: null } : split;
  return { ...split, ...read, question: questionIn(text, read, isId) };
}

function readText<T extends Listing>(text: string, directory: Directory<T>): Paste<T> {
  const { prose, code, extraction, question } = splitText(text, directory);
  const naming = nameProblem(prose, code, directory);
  const unreadable = refusal(code ?? '', MAX_CODE_BYTES);
  if (unreadable) return { naming, code: null, unreadable };
  return { naming, code, selection: { from: 'text', ...extraction }, question };
}

function readFile({ name, bytes, others = 0 }: Attachment, besideCode: boolean): Omit<Paste<never>, 'naming'> {
  return { code: null, ...readCodeFile(bytes), isFile: true, selection: { from: 'file', name, others, besideCode } };
}

/** The file is the program, so any code in the message beside it is an excerpt. One that holds only an error is not. */
function readAttached<T extends Listing>(message: string, directory: Directory<T>, file: Attachment): Paste<T> {
  const { prose, code, question } = splitText(message, directory);
  const content = readFile(file, code !== null);
  if (content.code && isErrorReport(content.code)) return readText(`${message}\n${content.code}`, directory);
  return { ...content, question, naming: nameProblem(prose, content.code, directory, file.name) };
}

function readOverflow<T extends Listing>(message: string, directory: Directory<T>, { bytes }: Attachment): Paste<T> {
  const content = readCodeFile(bytes, MAX_MESSAGE_BYTES);
  if ('unreadable' in content) return { ...readText(message, directory), code: null, ...content };
  return readText(message.trim() === '' ? content.code : `${message}\n${content.code}`, directory);
}

export function readMessage<T extends Listing>(message: string, problems: readonly T[], file?: Attachment): Paste<T> {
  const unreadable = refusal(message, MAX_MESSAGE_BYTES);
  if (unreadable) return { naming: { kind: 'unnamed' }, code: null, unreadable };
  const directory = directoryOf(problems);
  if (!file) return readText(message, directory);
  return (OVERFLOW_NAME.test(file.name) ? readOverflow : readAttached)(message, directory, file);
}

/** A code box holds nothing but code, unless the student fenced it out of habit. */
function readCodeBox(typed: string): Omit<Paste<never>, 'naming'> {
  const unreadable = refusal(typed, MAX_CODE_BYTES);
  if (unreadable) return { code: null, unreadable };
  const text = tidy(typed);
  if (!text.trimStart().startsWith('```')) return { code: text.trimEnd() || null };
  const { code, extraction } = splitMessage(text, () => false);
  return { code, selection: { from: 'text', ...extraction } };
}

/** Students put their words, or an error, in whichever box is at hand. */
function withQuestion(content: Omit<Paste<never>, 'naming'>, asked: string): Omit<Paste<never>, 'naming'> {
  const { code, isFile } = content;
  const isWords = code !== null && (isFile ? isErrorReport : isNoProgram)(code);
  const text = isWords ? `${asked}\n${code}` : asked;
  return { ...(isWords ? { code: null } : content), question: readQuestion(wordsIn(text), text) };
}

export function readForm<T extends Listing>(
  form: { problem: string; code?: string | undefined; file?: Uint8Array | undefined; question?: string | undefined },
  problems: readonly T[],
): Paste<T> {
  const { code = '', file } = form;
  const given = file ? readFile({ name: '', bytes: file }, code.trim() !== '') : readCodeBox(code);
  const content = withQuestion(given, tidy(form.question ?? ''));
  const typed = form.problem.trim();
  if (typed === '') return { ...content, naming: namedByCode(content.code, problems) };
  return { ...content, naming: nameTyped(typed, directoryOf(problems)) };
}
