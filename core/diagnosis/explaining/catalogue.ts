/** The catalogue of beginners' mistakes: every YAML file in `core/hints/causes/`. `docs/causes.md` describes an entry. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../common/index.js';

const Wording = z
  .string()
  .min(1)
  .refine((words) => words.split('`').length % 2 === 1, 'a backtick is not closed');

const Cause = z.strictObject({
  name: z.string().min(1),
  /** For `location`: what happens there. It says nothing of the remedy. */
  seen: Wording.optional(),
  /** For `location`: what to ask oneself. */
  question: Wording,
  /** For `operation`: the idea behind the mistake, and the kind of change. Never the new text. */
  idea: Wording,
});
export type Cause = z.infer<typeof Cause>;

const CauseFile = z.record(z.string().regex(/^[a-z][a-z0-9-]*$/), Cause);

/** The entries by id, in the order of the files' names and then of their text. */
export function readCatalogue(folder: string): Record<string, Cause> {
  const causes: Record<string, Cause> = {};
  const files = readdirSync(folder).filter((name) => /\.ya?ml$/.test(name));
  for (const file of files.sort()) {
    const entries = CauseFile.safeParse(parse(readFileSync(join(folder, file), 'utf8')) ?? {});
    if (!entries.success) throw new InputError(`${file}: ${z.prettifyError(entries.error)}`);
    const repeated = Object.keys(entries.data).find((id) => Object.hasOwn(causes, id));
    if (repeated) throw new InputError(`${file}: another file has an entry called ${repeated}.`);
    Object.assign(causes, entries.data);
  }
  return causes;
}

const FOLDER = dirname(createRequire(import.meta.url).resolve('#root/core/hints/causes/facts.yaml'));

export const CAUSES = readCatalogue(FOLDER);
