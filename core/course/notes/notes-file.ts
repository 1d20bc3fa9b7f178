/** `notes.yaml` in a course folder: the staff's notes, and the course's wording of causes. docs/notes.md describes it. */
import { stringify } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../common/index.js';
import { type Note, readMistake, readNote, readWording, WORDING_FIELDS, type Wordings } from '../../hints/index.js';
import { describeIssues, expecting, lowerKeys, noting } from '../faults.js';
import { parseYaml } from '../manifest.js';

export const NOTES_FILE = 'notes.yaml';
/** Some thousands of notes. */
const MAX_FILE_CHARS = 2 ** 20;

/** A note as the file gives it. On a test, `subject` is empty unless the file gives the test's id. */
export interface WrittenNote extends Note {
  problem: string;
  /** The test's name, or its call. */
  test?: string | undefined;
}

export interface NotesFile {
  notes: WrittenNote[];
  /** Undefined if the file says nothing of causes. */
  wordings: Wordings | undefined;
}

/** A misspelt key would silently drop what it holds. */
function keys<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape).join(', ');
  const error = (issue: z.core.$ZodRawIssue) =>
    issue.code === 'unrecognized_keys'
      ? `unknown key ${issue.keys.join(', ')}. The keys are ${known}.`
      : `give some of the keys ${known}, each on its own line.`;
  return z.preprocess(lowerKeys, z.strictObject(shape, { error }));
}

const words = (what: string) => z.string(expecting(what));
const TEXT = 'text. Write "|" after the key, and the text on the lines below';

const Entry = keys({
  problem: words("the problem's id"),
  mistake: words("a mistake's key").optional(),
  test: words("a test's name or call").optional(),
  test_id: words("a test's id").optional(),
  begin: z.stringbool(expecting('true or false')).optional(),
  rung: words('a rung').optional(),
  text: words(TEXT),
  link: words('a web address').optional(),
});

const CauseEntry = keys(Object.fromEntries(WORDING_FIELDS.map((field) => [field, words(TEXT).optional()])));

const Content = keys({
  notes: z.array(z.unknown(), expecting('a list. Start each note with "- problem:"')).default([]),
  causes: z.record(z.string(), z.unknown(), expecting("a cause's id with its wording below it")).optional(),
});

function noteOf({ problem, mistake, test, test_id: id, begin, ...typed }: z.infer<typeof Entry>): WrittenNote {
  if ([mistake, test ?? id, begin].filter(Boolean).length !== 1)
    throw new InputError('say what it is on with just one of "mistake", "test" and "begin: true".');
  if (mistake) return { problem, ...readNote({ kind: 'mistake', subject: readMistake(mistake) }, typed) };
  return { problem, test, ...readNote({ kind: begin ? 'begin' : 'test', subject: id ?? '' }, typed) };
}

/** Undefined, with its faults noted, unless the value has the shape and `read` takes it. */
function readPart<Shape, T>(
  place: string,
  faults: string[],
  schema: z.ZodType<Shape>,
  value: unknown,
  read: (shape: Shape) => T,
) {
  const { data, error } = schema.safeParse(value);
  if (error) faults.push(...describeIssues(place, error));
  const own: string[] = [];
  const result = error ? undefined : noting(own, () => read(data));
  faults.push(...own.map((fault) => `${place}: ${fault}`));
  return result;
}

/** What messages call the note at that index. */
export const placeOfNote = (index: number): string => `${NOTES_FILE}: note ${index + 1}`;

/** Notes every fault that it can find. The result is sound only if there were none. */
export function parseNotesFile(text: string, faults: string[]): NotesFile {
  if (text.length > MAX_FILE_CHARS)
    faults.push(`${NOTES_FILE}: over 1 MiB. Remove the notes that are no longer needed.`);
  const parsed = text.length > MAX_FILE_CHARS ? undefined : noting(faults, () => parseYaml(text, NOTES_FILE));
  const { notes = [], causes } = readPart(NOTES_FILE, faults, Content, parsed || {}, (content) => content) ?? {};
  const wordings = Object.entries(causes ?? {}).map(([cause, fields]) => [
    cause,
    readPart(`${NOTES_FILE}: causes, ${cause}`, faults, CauseEntry, fields, (typed) => readWording(cause, typed)),
  ]);
  return {
    notes: notes.flatMap((entry, index) => readPart(placeOfNote(index), faults, Entry, entry, noteOf) ?? []),
    wordings: causes && Object.fromEntries(wordings),
  };
}

function entryOf({ problem, kind, subject, test, level, text, link }: WrittenNote) {
  const target = { mistake: { mistake: subject }, test: { test, test_id: subject }, begin: { begin: true } }[kind];
  return { problem, ...target, rung: level, text, link: link ?? undefined };
}

export function formatNotesFile({ notes, wordings = {} }: NotesFile): string {
  const heading = "# The staff's notes, and the course's wording of causes. `rung import` reads this file.\n";
  return heading + stringify({ notes: notes.map(entryOf), causes: wordings }, { lineWidth: 0 });
}
