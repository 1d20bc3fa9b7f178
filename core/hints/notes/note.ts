/** A hint that the course's staff wrote: what it holds, and what they may type. */
import { hashOf, InputError, LEVELS, type Level, showControls, unixLines } from '../../common/index.js';
import type { Test } from '../../problem/index.js';
import type { Wordings } from '../causes/wording.js';
import { describeMistake, usualKey } from '../mistakes.js';

/** With its link and one of Rung's own rungs, a note must fit Discord's 2,000 characters. */
export const MAX_NOTE_CHARS = 500;
export const MAX_LINK_CHARS = 200;
/** A phone's screenful. */
const MAX_NOTE_LINES = 15;
const MAX_MISTAKE_CHARS = 200;
const TEST_ID_CHARS = 12;

/** What a note is on. `subject` is a mistake's key, a test's id, or empty for how to begin. */
export interface NoteTarget {
  kind: 'mistake' | 'test' | 'begin';
  subject: string;
}

/** A problem has at most one for each target and rung. */
export interface Note extends NoteTarget {
  level: Level;
  text: string;
  link: string | null;
}

/** It stays the same when tests are renamed or reordered, and when the expected output is corrected. */
export function testId({ unit, input }: Pick<Test, 'unit' | 'input'>): string {
  // Each importer gives an input's fields in its own order.
  const fields = Object.entries(input).filter(([, value]) => value !== undefined);
  return hashOf(unit?.id ?? fields.sort(([a], [b]) => a.localeCompare(b, 'en'))).slice(0, TEST_ID_CHARS);
}

/** The place in the mask, from 0, of the test with that id. -1 if the problem has it no longer. */
export function placeOfTest(tests: readonly Test[], id: string): number {
  return tests.findIndex((test) => testId(test) === id);
}

/** For staff. It follows "a note on". */
export function describeTarget({ kind, subject }: NoteTarget, tests: readonly Test[], wordings?: Wordings): string {
  if (kind === 'begin') return 'how to begin';
  if (kind === 'mistake') return `the mistake "${describeMistake(subject, wordings)}"`;
  const test = tests[placeOfTest(tests, subject)];
  return test ? `test ${test.name}` : 'a test that is gone';
}

export function readNoteText(typed = ''): string {
  const lines = showControls(unixLines(typed)).replaceAll('\u00a0', ' ').trim().split('\n');
  const text = lines.map((line) => line.trimEnd()).join('\n');
  if (!/[^\s`]/.test(text)) throw new InputError('The note is empty. Write what the student should read.');
  const remedy = 'Shorten it, and link to the rest.';
  if (text.length > MAX_NOTE_CHARS)
    throw new InputError(`The note has ${text.length} characters, and may have ${MAX_NOTE_CHARS}. ${remedy}`);
  if (lines.length > MAX_NOTE_LINES)
    throw new InputError(`The note has ${lines.length} lines, and may have ${MAX_NOTE_LINES}. ${remedy}`);
  return text;
}

export function readLink(typed = ''): string | null {
  const address = typed.trim();
  if (address === '') return null;
  if (!/^https?:\/\/\S+$/i.test(address) || !URL.canParse(address))
    throw new InputError(
      'The link is not a web address. Give one that starts with https:// or http://, with no spaces.',
    );
  // This form of it has no character that could end a link in a chat message.
  const { href, username, password } = new URL(address);
  if (username || password) throw new InputError('The link holds a user name or a password. Leave those out.');
  if (href.length > MAX_LINK_CHARS)
    throw new InputError(`The link has ${href.length} characters, and may have ${MAX_LINK_CHARS}. Give a shorter one.`);
  return href;
}

export function readNoteLevel({ kind }: NoteTarget, typed = 'location'): Level {
  // A student who has sent no code climbs no ladder, so how to begin is told no higher than Rung's own way to.
  const levels: readonly Level[] = kind === 'begin' ? ['tests', 'location'] : LEVELS;
  const level = levels.find((each) => each === typed.toLowerCase());
  if (level) return level;
  const which = kind === 'begin' ? 'A note on how to begin' : 'A note';
  throw new InputError(`${which} goes on one of these rungs: ${levels.join(', ')}.`);
}

export function readMistake(typed: string): string {
  if (typed.length <= MAX_MISTAKE_CHARS && /^[a-z][a-z0-9-]*(\/\P{C}+)?$/u.test(typed)) return usualKey(typed);
  throw new InputError('That is not the key of a mistake. One looks like `loop-stops-early`.');
}

type TypedNote = Partial<Record<'rung' | 'text' | 'link', string | undefined>>;

/** Throws `InputError`, as do the readers of its fields. */
export function readNote(target: NoteTarget, { rung, text, link }: TypedNote): Note {
  const { kind, subject } = target;
  return { kind, subject, level: readNoteLevel(target, rung), text: readNoteText(text), link: readLink(link) };
}
