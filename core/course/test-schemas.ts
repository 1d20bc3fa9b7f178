/** The tests that problem.yaml lists: `calls` of functions, and `runs` of the whole program. */

import { z } from 'zod';
import { isPlainPath } from '../../sandboxes/files.js';
import { patternFault } from '../problem/index.js';
import { expecting, lowerKeys } from './faults.js';

export const words = (what: string) => z.string(expecting(what)).trim().min(1, `empty. Give ${what}.`);

/** A list may also be written without its brackets. */
export function listOf(what: string, separator = /,/) {
  return z
    .preprocess(
      (value) => (typeof value === 'string' ? value.split(separator).filter((item) => item.trim()) : value),
      z.array(words(what), expecting('a list such as [a, b]')),
    )
    .default([]);
}

export function wholeNumber(message: string, least: number, most: number) {
  return z.coerce.number(message).int(message).min(least, message).max(most, message);
}

export const Seed = wholeNumber('give a whole number that is not negative, such as 42.', 0, 2 ** 31 - 1);

export const Path = words("a file's name")
  .transform((name) => name.replaceAll('\\', '/').replace(/^\.\//, ''))
  .refine(isPlainPath, 'give a path inside the working folder, in letters, digits, dots, dashes and spaces.');

const text = z.string(expecting('text'));

const Files = z
  .record(z.string(), text, expecting('names with their text, such as {in.txt: "1 2"}'))
  .transform((files) => Object.entries(files).map(([name, content]) => ({ name, text: content })))
  .pipe(z.array(z.object({ name: Path, text: z.string() })));

const shared = {
  name: words('a name').optional(),
  public: z.stringbool(expecting('true or false')).default(false),
  stdin: text.optional(),
  files: Files.optional(),
  seed: Seed.optional(),
  prints: text.optional(),
  contains: z
    .preprocess(
      (value) => (typeof value === 'string' ? [value] : value),
      z.array(words('a text'), expecting('a text')).min(1, 'empty. Give a text.'),
    )
    .optional(),
  matches: words('a pattern')
    .superRefine((pattern, context) => {
      const fault = patternFault(pattern);
      if (fault) context.addIssue(`${fault}.`);
    })
    .optional(),
};

function testOf<Shape extends z.ZodRawShape>(shape: Shape, example: string) {
  const keys = Object.keys(shape).join(', ');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `unknown key ${issue.keys.join(', ')}. The keys are ${keys}; quote a value that holds a comma.`
        : `write a test as ${example}.`,
  });
}

const VALUE = `the value as the language writes it, such as '3' or '"yes"'`;
const TWO_OUTPUTS = '"prints" is the whole output, so it cannot go with "contains" or "matches". Keep one.';

const Call = testOf(
  {
    call: words("an expression such as 'f(1, 2)'"),
    expect: words(VALUE).optional(),
    setup: words('statements').optional(),
    after: words('an expression to look at after the call').optional(),
    raises: words("an exception's type")
      .regex(/^[\w.:$]+$/, 'give only the type, and the text under "message".')
      .optional(),
    message: text.optional(),
    ...shared,
  },
  "{call: 'f(1, 2)', expect: '3'}",
).superRefine(({ expect, raises, message, after, prints, contains, matches }, context) => {
  const fault = (key: string, said: string) => context.addIssue({ code: 'custom', path: [key], message: said });
  const given = [expect, raises, prints ?? contains ?? matches].filter((answer) => answer !== undefined);
  if (given.length === 0) fault('expect', `missing. Give ${VALUE}.`);
  if (given.length > 1) fault('call', 'a test looks at a value, an exception or output. Write a test for each.');
  if (message !== undefined && !raises) fault('message', 'this goes with "raises".');
  if (after && !expect) fault('after', 'this goes with "expect".');
  if (prints !== undefined && (contains || matches)) fault('prints', TWO_OUTPUTS);
});

/** As a shell splits them, but with no escapes. */
function argumentsIn(line: string): string[] {
  return (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

const Run = testOf(
  {
    args: z
      .preprocess(
        (value) => (typeof value === 'string' ? argumentsIn(value) : value),
        z.array(text, expecting('a list')),
      )
      .optional(),
    writes: Files.optional(),
    status: wholeNumber('give an exit status, from 0 to 255.', 0, 255).optional(),
    ...shared,
  },
  '{args: "-n 3", prints: "1 2 3"}',
).superRefine(({ prints, contains, matches, writes, status }, context) => {
  if (prints !== undefined && (contains || matches)) context.addIssue(TWO_OUTPUTS);
  if ((prints ?? contains ?? matches ?? writes ?? status) === undefined)
    context.addIssue('this test looks at nothing. Give "prints", "contains", "matches", "writes" or "status".');
});

export const Calls = z.array(z.preprocess(lowerKeys, Call), expecting('a list of {call, expect}')).default([]);
export const Runs = z.array(z.preprocess(lowerKeys, Run), expecting('a list of {stdin, prints}')).default([]);

export type ListedCall = z.infer<typeof Call>;
export type ListedRun = z.infer<typeof Run>;
