import { z } from 'zod';
import { describeIssues, expecting, lowerKeys } from './faults.js';

/** Exports often write an id as a number. */
const name = (what: string) => z.union([z.string().trim().min(1, `empty. Give ${what}.`), z.number()], expecting(what));
const blankAsNull = (value: unknown) => (typeof value === 'string' && value.trim() === '' ? null : (value ?? null));

const problem = name("a problem's id").transform(String);
const code = z.string(expecting("the program's text, as a string"));

export const HistoryRow = z.object(
  {
    problem,
    code,
    student: z.preprocess(blankAsNull, name('a string or a number').transform(String).nullable()),
    order: z.preprocess(
      blankAsNull,
      z.coerce.number({ error: 'this is not a number. Number the attempts.' }).nullable(),
    ),
  },
  expecting('an object with "problem" and "code"'),
);
export type HistoryRow = z.infer<typeof HistoryRow>;

/** What a source knows a student by. `student` is an id, or whatever stands in for one. */
export interface Author {
  student: string | null;
  name?: string | null;
  email?: string | null;
  /** Everyone who handed the work in together. */
  group?: Author[];
}

/** A past submission as any format gives it. */
export type PastRow = HistoryRow & Author;

const files = z
  .array(
    z.object({ name: z.string(expecting("the file's name")), text: z.string(expecting("the file's text")) }),
    expecting('a list of {name, text}'),
  )
  .min(1, 'empty. Give at least one file.');

/** Whatever else a trial holds, such as its author's own fix, is dropped here. */
export const Trial = z.object(
  { id: name("the trial's id"), problem, code },
  expecting('an object with "id", "problem" and "code"'),
);
export type Trial = z.infer<typeof Trial>;

/** A trial that may give `files` in place of `code`. */
export const AnyTrial = Trial.extend({ code: code.optional(), files: files.optional() }).refine(
  (trial) => (trial.code === undefined) !== (trial.files === undefined),
  { path: ['code'], error: 'give either the program\'s text here, or "files" as a list of {name, text}.' },
);
export type AnyTrial = z.infer<typeof AnyTrial>;

/** The good rows of a JSON Lines file. Each bad one adds to `faults`. */
export function parseRows<T>(text: string, file: string, schema: z.ZodType<T>, faults: string[]): T[] {
  return text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const place = `${file}, line ${index + 1}`;
    try {
      const row = schema.safeParse(lowerKeys(JSON.parse(line.trim())));
      if (row.success) return [row.data];
      faults.push(...describeIssues(place, row.error));
    } catch (error) {
      faults.push(`${place}: not JSON (${(error as Error).message}). Write one whole JSON object on each line.`);
    }
    return [];
  });
}
