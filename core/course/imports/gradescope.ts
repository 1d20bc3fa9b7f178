/** A Gradescope export: a folder for each final submission, and a list of who made it. */
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { counted, InputError } from '../../common/index.js';
import { describeIssues, expecting } from '../faults.js';
import type { Context, Format, Submission } from './format.js';
import { timeOf } from './order.js';
import { identifier, programsAmong } from './programs.js';
import { subtrees, type Tree } from './tree.js';

export const GRADESCOPE_LISTS = ['submission_metadata.yml', 'submission_metadata.yaml'];

/** Keys are Ruby symbols, such as `:name`. */
function unsymbol(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.trim().replace(/^:/, '').toLowerCase(), item]),
  );
}

const word = z
  .string(expecting('text'))
  .nullish()
  .transform((text) => identifier(text === '~' ? '' : (text ?? '')));
const Entry = z.preprocess(
  unsymbol,
  z.object(
    {
      submitters: z.array(
        z.preprocess(unsymbol, z.object({ name: word, sid: word, email: word })),
        expecting('a list of submitters'),
      ),
      created_at: word,
    },
    expecting('an entry with :submitters'),
  ),
);

/** Deeper than any key in the list. A quoted string ignores the indentation of its later lines. */
const DEEP_INDENT = ' '.repeat(80);

/** Ruby closes a string that ends in a line break with a quote in column 0, which YAML 1.2 does not allow. */
const indentClosingQuotes = (yaml: string): string => yaml.replace(/^'$/gm, `${DEEP_INDENT}'`);

/** By folder. A stray `...` between entries ends a document, so every document counts. */
function readEntries(tree: Tree, file: string): Map<string, unknown> {
  const text = indentClosingQuotes(tree.read(file));
  // Checking for repeated keys takes quadratic time, and the results of every test make the file large.
  const documents = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' });
  return new Map(
    documents.flatMap((document) => {
      try {
        if (document.errors[0]) throw document.errors[0];
        const entries: unknown = document.toJS({ maxAliasCount: -1 });
        return typeof entries === 'object' ? Object.entries(unsymbol(entries) ?? {}) : [];
      } catch (error) {
        const cause = (error as Error).message.split('\n')[0]?.replace(/:$/, '');
        throw new InputError(`${tree.label(file)}: not valid YAML: ${cause}. Export the submissions again.`);
      }
    }),
  );
}

function submissions(tree: Tree, context: Context): Submission[] {
  const file = tree.find(...GRADESCOPE_LISTS) as string;
  const entries = readEntries(tree, file);
  context.read(tree.label(file), `the authors of ${counted(entries.size, 'submission')}`);
  const folders = new Set(tree.folders.map((folder) => folder.toLowerCase()));
  for (const name of entries.keys())
    if (!folders.has(name)) context.skip(tree.label(name), 'listed, but it has no folder of files');

  return subtrees(tree).flatMap((folder) => {
    const listed = entries.get(folder.name.toLowerCase());
    // With no author, it could be the work of a student who has been erased.
    if (listed === undefined) context.skip(folder.label(), `not listed in ${file}`);
    const entry = listed === undefined ? undefined : Entry.safeParse(listed);
    if (entry?.error) context.faults.push(...describeIssues(`${tree.label(file)}, ${folder.name}`, entry.error));
    if (!entry?.data) return [];
    const { submitters, created_at } = entry.data;
    if (submitters.length === 0) context.skip(folder.label(), 'it has no submitter');
    const order = created_at ? timeOf(created_at) : null;
    const group = submitters.map(({ name, sid, email }) => ({ student: sid, name, email }));
    // A group's work is each member's.
    return programsAmong(folder, folder.files, null, context).flatMap((program) =>
      group.map((author) => ({ ...program, ...author, group, order })),
    );
  });
}

export const gradescope: Format = {
  id: 'gradescope',
  name: 'a Gradescope export',
  recognises: (tree) => tree.find(...GRADESCOPE_LISTS) !== undefined,
  submissions,
};
