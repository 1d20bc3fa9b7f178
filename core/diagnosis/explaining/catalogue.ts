/** The catalogue of beginners' mistakes: every YAML file in `core/hints/causes/`. `docs/causes.md` describes an entry. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../common/index.js';
import type { Finding } from '../diagnosis.js';
import type { Filled } from './explanation.js';
import { holesOf, type Pattern, readPattern } from './pattern.js';
import { ROLES, type RoleName } from './roles.js';

const Wording = z
  .string()
  .min(1)
  .refine((words) => words.split('`').length % 2 === 1, 'a backtick is not closed');

const Roles = z.enum(Object.keys(ROLES) as RoleName[]);

/** A step that an entry explains. With one side left out, it adds or removes a whole statement. */
export interface EditPattern {
  before: Pattern | null;
  after: Pattern | null;
  /** The code must play one of these parts, if any are given. */
  roles: RoleName[];
}

const Side = z.string().transform((text, context) => {
  try {
    return readPattern(text);
  } catch (error) {
    context.addIssue((error as SyntaxError).message);
    return z.NEVER;
  }
});

const Edit = z
  .strictObject({ before: Side.optional(), after: Side.optional(), in: z.union([Roles, Roles.array()]).optional() })
  .refine(({ before, after }) => before || after, 'give before, after or both')
  .transform(
    ({ before = null, after = null, in: roles = [] }): EditPattern => ({ before, after, roles: [roles].flat() }),
  );

const Entry = z.strictObject({
  name: z.string().min(1),
  /** For `location`: what happens there. It says nothing of the remedy. */
  seen: Wording.optional(),
  /** For `location`: what to ask oneself. */
  question: Wording,
  /** For `operation`: the idea behind the mistake, and the kind of change. Never the new text. */
  idea: Wording,
  edits: Edit.array().optional(),
  /** Entries for what this mistake leads to, such as a crash. It explains their steps better than they do. */
  behind: z.string().array().optional(),
});

/** The blanks that every edit can fill, besides the holes of its `before`. */
const EDIT_BLANKS = ['line', 'code', 'name', 'others'];

export const blanksIn = (wording: string): string[] => wording.match(/(?<=\{)\w+(?=\})/g) ?? [];

const Cause = Entry.superRefine(({ seen = '', question, idea, edits }, context) => {
  if (!edits) return;
  const known = [...EDIT_BLANKS, ...edits.flatMap(({ before }) => (before ? holesOf(before) : []))];
  for (const blank of [seen, question, idea].flatMap(blanksIn))
    if (!known.includes(blank)) context.addIssue(`{${blank}} is no hole of a before, so nothing can fill it`);
});
export type Cause = z.infer<typeof Cause>;

const CauseFile = z.record(z.string().regex(/^[a-z][a-z0-9-]*$/), Cause);

/** The entries by id, in the order of the files' names and then of their text. */
export function readCatalogue(folder: string): Record<string, Cause> {
  const causes: Record<string, Cause> = {};
  const files = readdirSync(folder).filter((name) => /\.ya?ml$/.test(name));
  for (const file of files.sort()) {
    const document = parseDocument(readFileSync(join(folder, file), 'utf8'));
    if (document.errors[0]) throw new InputError(`${file}: ${document.errors[0].message}`);
    const entries = CauseFile.safeParse(document.toJS() ?? {});
    if (!entries.success) throw new InputError(`${file}: ${z.prettifyError(entries.error)}`);
    const repeated = Object.keys(entries.data).find((id) => Object.hasOwn(causes, id));
    if (repeated) throw new InputError(`${file}: another file has an entry called ${repeated}.`);
    Object.assign(causes, entries.data);
  }
  return causes;
}

const FOLDER = dirname(createRequire(import.meta.url).resolve('#root/core/hints/causes/facts.yaml'));

const THREADS_KEY = 'causes';

let catalogue = getEnvironmentData(THREADS_KEY) as Record<string, Cause> | undefined;

/** Read on first use, since that takes a third of a second and most commands give no hint. Later threads get a copy. */
export function allCauses(): Record<string, Cause> {
  if (!catalogue) {
    catalogue = readCatalogue(FOLDER);
    setEnvironmentData(THREADS_KEY, catalogue);
  }
  return catalogue;
}

/** The entry that a finding names. The rule behind an edit has none. */
export function causeOf(finding: Finding | null): Filled | null {
  if (!finding?.cause || finding.evidence?.kind === 'step' || !Object.hasOwn(allCauses(), finding.cause)) return null;
  return { cause: finding.cause, blanks: finding.names ?? {} };
}
