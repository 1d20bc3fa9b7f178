import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { embeddedText } from '../../common/index.js';
import { type Listing, MAX_CODE_BYTES, readCodeFile, type Unreadable } from '../../problem/index.js';
import { isSource } from '../files/names.js';
import { isErrorReport, isNoProgram, type Question, readQuestion, wordsIn } from '../words/question.js';
import { type Directory, directoryOf } from './directory.js';
import type { IsId } from './fences.js';
import type { Naming } from './named.js';
import { sectionsOf } from './named-blocks.js';
import { namedByFiles } from './named-by-code.js';
import { nameProblem, nameTyped } from './naming.js';
import { type Extraction, type Split, splitMessage } from './split.js';

/** The longest program, and a full chat message of words around it. */
export const MAX_MESSAGE_BYTES = MAX_CODE_BYTES + 4096;

/** Discord turns a paste that is too long into `message.txt`. One that was saved and sent again gains a number. */
const OVERFLOW_NAME = /^message[ _(-]*\d*\)?\.txt$/i;

export interface Attachment {
  name: string;
  /** Null for a file that was not worth fetching. */
  bytes: Uint8Array | null;
}

/** What was taken as the program, beside all that was sent. */
export type Selection =
  ({ from: 'text' } & Extraction) | { from: 'files'; names: string[]; unread: string[]; besideCode: boolean };

/** What a student handed in. Either half may be missing. */
export interface Paste<T> {
  naming: Naming<T>;
  /** Of files, the text of them all. */
  code: string | null;
  unreadable?: Unreadable;
  /** Those that were attached. A file is run as it stands: nothing happened to it on the way that a repair should undo. */
  files?: SourceFile[];
  /** The pasted code block by block, where it may be several files or has a file's name. */
  blocks?: SourceFile[];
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

type Content = Omit<Paste<never>, 'naming'>;

const namesOf = (files: readonly SourceFile[] = []): string[] => files.map(({ name }) => name);
const textOf = (files: readonly SourceFile[]): string => files.map(({ text }) => text).join('\n');

function ifFiles(blocks: SourceFile[]): Pick<Content, 'blocks'> {
  return blocks.length > 1 || blocks[0]?.name ? { blocks } : {};
}

function readText<T extends Listing>(text: string, directory: Directory<T>): Paste<T> {
  const { prose, code, extraction, blocks, question } = splitText(text, directory);
  const names = code === null ? [] : namesOf(blocks).filter(Boolean);
  const naming = nameProblem(prose, names.length > 1 ? textOf(blocks) : code, directory, { blocks: names });
  const unreadable = refusal(code ?? '', MAX_CODE_BYTES);
  if (unreadable) return { naming, code: null, unreadable };
  return { naming, code, ...ifFiles(blocks), selection: { from: 'text', ...extraction }, question };
}

/** What cannot be read is left out, unless nothing else can be. So is an error report beside a program. */
function readFiles(attached: readonly Attachment[], besideCode: boolean): Content {
  const read = attached.map(({ name, bytes }) => ({
    name,
    ...(bytes ? readCodeFile(bytes) : { unreadable: 'oversized' as const }),
  }));
  const texts = read.flatMap((file) => ('code' in file ? [{ name: file.name, text: file.code }] : []));
  const failed = read.flatMap((file) => ('unreadable' in file ? [file] : []));
  const unreadable = (failed.find(({ name }) => isSource(name)) ?? failed[0])?.unreadable;
  if (texts.length === 0 && unreadable) return { code: null, unreadable };
  const programs = texts.length > 1 ? texts.filter(({ name, text }) => isSource(name) || !isErrorReport(text)) : [];
  const files = programs.length > 0 ? programs : texts;
  const unread = failed.filter((file) => file.unreadable !== 'empty').map(({ name }) => name);
  return { code: textOf(files), files, selection: { from: 'files', names: namesOf(files), unread, besideCode } };
}

/** The files are the program, so any code in the message beside them is an excerpt. One that holds only an error is not. */
function readAttached<T extends Listing>(
  message: string,
  directory: Directory<T>,
  files: readonly Attachment[],
): Paste<T> {
  const { prose, code, question } = splitText(message, directory);
  const content = readFiles(files, code !== null);
  if (content.code && isErrorReport(content.code)) return readText(`${message}\n${content.code}`, directory);
  return {
    ...content,
    question,
    naming: nameProblem(prose, content.code, directory, { uploads: files.map(({ name }) => name) }),
  };
}

function readOverflow<T extends Listing>(message: string, directory: Directory<T>, bytes: Uint8Array): Paste<T> {
  const content = readCodeFile(bytes, MAX_MESSAGE_BYTES);
  if ('unreadable' in content) return { ...readText(message, directory), code: null, ...content };
  return readText(message.trim() === '' ? content.code : `${message}\n${content.code}`, directory);
}

export function readMessage<T extends Listing>(
  message: string,
  problems: readonly T[],
  files: readonly Attachment[] = [],
): Paste<T> {
  const unreadable = refusal(message, MAX_MESSAGE_BYTES);
  if (unreadable) return { naming: { kind: 'unnamed' }, code: null, unreadable };
  const directory = directoryOf(problems);
  const [first, ...others] = files;
  if (!first) return readText(message, directory);
  if (first.bytes && others.length === 0 && OVERFLOW_NAME.test(first.name))
    return readOverflow(message, directory, first.bytes);
  return readAttached(message, directory, files);
}

/** A code box holds nothing but code, unless the student fenced it out of habit. */
function readCodeBox(typed: string): Content {
  const unreadable = refusal(typed, MAX_CODE_BYTES);
  if (unreadable) return { code: null, unreadable };
  const text = tidy(typed);
  if (!/^\s*(.{0,100}\.[a-z]{1,4}\W{0,4}\n)?```/.test(text))
    return { code: text.trimEnd() || null, ...ifFiles(sectionsOf({ name: '', text })) };
  const { code, extraction, blocks } = splitMessage(text, () => false);
  return { code, ...ifFiles(blocks), selection: { from: 'text', ...extraction } };
}

/** Students put their words, or an error, in whichever box is at hand. */
function withQuestion(content: Content, asked: string): Content {
  const { code, files } = content;
  const isWords = code !== null && (files ? isErrorReport : isNoProgram)(code);
  const text = isWords ? `${asked}\n${code}` : asked;
  return { ...(isWords ? { code: null } : content), question: readQuestion(wordsIn(text), text) };
}

export function readForm<T extends Listing>(
  form: { problem: string; code?: string | undefined; question?: string | undefined },
  problems: readonly T[],
  files: readonly Attachment[] = [],
): Paste<T> {
  const { code = '' } = form;
  const given = files.length > 0 ? readFiles(files, code.trim() !== '') : readCodeBox(code);
  const content = withQuestion(given, tidy(form.question ?? ''));
  const typed = form.problem.trim();
  if (typed !== '') return { ...content, naming: nameTyped(typed, directoryOf(problems)) };
  return { ...content, naming: namedByFiles(content.code, namesOf(content.files ?? content.blocks), problems) };
}
