/** A Kattis package's problem.yaml. */
import { distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { InputError } from '../../../common/index.js';
import { describeIssues, expecting, lowerKeys } from '../../faults.js';
import { parseYaml } from '../../manifest.js';
import { Unsupported } from '../format.js';
import type { Tree } from '../tree.js';

/** The keys that change how a program is judged. Rung has no use for the others, such as credits. */
const JUDGING_KEYS = ['problem_format_version', 'type', 'validation', 'validator_flags', 'limits', 'constants'];
/** A tutor needs one program that reads an input and prints an answer. */
const UNSUPPORTED_TYPES = ['interactive', 'multi-pass', 'submit-answer'];

/** A list, or its items with spaces between them. */
export const Words = z.preprocess(
  (value) => (typeof value === 'string' ? value.split(/\s+/).filter(Boolean) : value),
  z.array(z.string(), expecting('a list of words')),
);

const Fields = z.object({
  problem_format_version: z
    .string()
    .regex(/^(legacy(-icpc)?|2023-07(-draft)?|2025-09)$/i, 'Rung reads legacy and 2025-09.')
    .default('legacy'),
  name: z
    .union([z.string(), z.record(z.string(), z.string())], expecting('a name, or one for each language'))
    .optional(),
  type: Words.default([]),
  validation: Words.default([]),
  validator_flags: Words.default([]),
  limits: z.preprocess(lowerKeys, z.object({ time_limit: z.string(expecting('seconds')).optional() })).optional(),
  constants: z.record(z.string(), z.union([z.string(), z.record(z.string(), z.string())])).default({}),
});

export interface Manifest {
  legacy: boolean;
  name: string | undefined;
  /** Whether a legacy package asks for its own validator. */
  custom: boolean;
  flags: string[];
  seconds: string | undefined;
  /** Puts the package's constants in place of their `{{names}}`. */
  fill(text: string): string;
}

export function readKeys(tree: Tree, file: string): object {
  const fields = lowerKeys(parseYaml(tree.read(file), tree.label(file))) || {};
  if (typeof fields === 'object' && !Array.isArray(fields)) return fields;
  throw new InputError(`${tree.label(file)}: holds no keys. Write one "key: value" on each line.`);
}

/** A misspelt key would otherwise change the verdicts without a word. */
function refuseMisspelt(keys: string[], file: string): void {
  for (const key of keys.filter((each) => !JUDGING_KEYS.includes(each))) {
    const near = JUDGING_KEYS.find((known) => distance(key, known) <= known.length / 4);
    const meant = near ?? (key.includes('validator') ? 'validator_flags' : undefined);
    if (meant) throw new InputError(`${file}: there is no key ${key}. Write ${meant}, or remove it.`);
  }
}

export function readManifest(tree: Tree, place: string): Manifest {
  const file = tree.find('problem.yaml') as string;
  const keys = readKeys(tree, file);
  refuseMisspelt(Object.keys(keys), tree.label(file));
  const parsed = Fields.safeParse(keys);
  if (!parsed.success) throw new InputError(describeIssues(tree.label(file), parsed.error).join('\n  '));
  const { problem_format_version: version, name, type, validation, validator_flags, limits, constants } = parsed.data;

  const kinds = [...type, ...validation].map((word) => word.toLowerCase());
  const unsupported = kinds.find((kind) => UNSUPPORTED_TYPES.includes(kind));
  if (unsupported) throw new Unsupported(place, `Rung cannot run ${unsupported} problems`);

  const values = new Map(Object.entries(constants));
  const constantOf = (constant: string, form = 'value') => {
    const value = values.get(constant);
    return typeof value === 'string' ? value : value?.[form];
  };
  return {
    legacy: /^legacy/i.test(version),
    name: typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name,
    custom: kinds.includes('custom'),
    flags: validator_flags,
    seconds: limits?.time_limit,
    fill: (text) =>
      text.replace(/\{\{(\w+)(?:\.(\w+))?\}\}/g, (whole, constant, form) => constantOf(constant, form) ?? whole),
  };
}
