import { distance } from 'fastest-levenshtein';
import { isCollection, isScalar, parseDocument, Scalar, visit } from 'yaml';
import { z } from 'zod';
import { LANGUAGES } from '../../sandboxes/sandbox.js';
import { InputError } from '../common/index.js';
import { COMPARISONS } from '../problem/index.js';
import { describeIssues, expecting, lowerKeys } from './faults.js';
import { Calls, listOf, Path, Runs, Seed, wholeNumber, words } from './test-schemas.js';

/** Every test of an endless loop takes this long, and a student waits for them all. */
export const MAX_CPU_MS = 5000;
/** A correct program may be this many times slower than the reference, and still pass. */
export const SLOWDOWN_ALLOWED = 3;
/** Below this, the kernel's accounting of CPU time is too coarse for a steady verdict. */
export const MIN_CPU_MS = 50;

const SPELLINGS: Record<string, string> = { 'c++': 'cpp', py: 'python', python3: 'python' };

function oneOf<const T extends readonly string[]>(choices: T) {
  const spell = (value: string) => SPELLINGS[value] ?? value;
  return z.preprocess(
    (value) => (typeof value === 'string' ? spell(value.trim().toLowerCase()) : value),
    z.enum(choices, expecting(`one of ${choices.join(', ')}`)),
  );
}

const timeLimit = `give the CPU time for one test in milliseconds, from ${MIN_CPU_MS} to ${MAX_CPU_MS}.`;
const tolerance = 'give how far a number may be from the expected one, such as 1e-6.';

const Manifest = z.object({
  title: words('a title'),
  language: oneOf(LANGUAGES),
  aliases: listOf('an id'),
  compare: oneOf(COMPARISONS).optional(),
  tolerance: z.coerce.number(tolerance).min(0, tolerance).optional(),
  strict_types: z.stringbool(expecting('true or false')).default(false),
  flags: listOf('a compiler flag', /,?\s+/),
  public: listOf("a test's name"),
  calls: Calls,
  runs: Runs,
  hidden_tests: listOf('a test or a file of tests'),
  student_file: Path.optional(),
  libraries: listOf('a library', /,?\s+|,(?=[A-Za-z])/),
  prompts: oneOf(['count', 'ignore']).optional(),
  leaks: oneOf(['allow', 'fail']).optional(),
  seed: Seed.optional(),
  forbid: listOf('a name'),
  time_limit_ms: wholeNumber(timeLimit, MIN_CPU_MS, MAX_CPU_MS).optional(),
});

/** What `problem.yaml` says. */
export type Manifest = z.infer<typeof Manifest>;

/** Every scalar stays the text that was typed, so that `01`, `1.0` and `True` reach the problem's language unchanged. */
export function parseYaml(typed: string, file: string): unknown {
  // A line copied from a web page may have a no-break space after its key, which nobody can see.
  const text = typed.replace(/^([ -]*\w+:)\u00a0/gm, '$1 ');
  const document = parseDocument(text, { schema: 'failsafe', merge: true });
  const [error] = document.errors;
  if (error) {
    const cause = error.message.split('\n')[0]?.replace(/:$/, '');
    throw new InputError(
      `${file}: not valid YAML: ${cause}. Indent with spaces, and quote values that hold ":" or ",".`,
    );
  }
  visit(document, {
    Pair(_, pair) {
      const expected = isScalar(pair.key) && String(pair.key.value).toLowerCase() === 'expect';
      if (expected && isCollection(pair.value) && pair.value.flow && pair.value.range) {
        pair.value = new Scalar(text.slice(pair.value.range[0], pair.value.range[1]));
      }
      const blank = isScalar(pair.value) && pair.value.type === 'PLAIN' && /^(~|null)?$/.test(String(pair.value.value));
      return blank && !expected ? visit.REMOVE : undefined;
    },
  });
  try {
    return document.toJS();
  } catch (cause) {
    throw new InputError(`${file}: not valid YAML: ${(cause as Error).message}. Quote a value that starts with "*".`);
  }
}

export interface Notes {
  faults: string[];
  warnings: string[];
}

/** Other words for a setting, which no slip of the fingers explains. */
const SYNONYMS: Record<string, RegExp> = {
  aliases: /^alias$/,
  compare: /^comparison$/,
  flags: /^(c|cpp|cxx|compiler?)_?flags$/,
  forbid: /^forbid/,
  language: /^lang$/,
  public: /^public_?tests$/,
  strict_types: /^strict$/,
  time_limit_ms: /^time_?(limit|out)/,
};

/** One letter from what a course may use for itself, such as `prompt` or `speed`. */
const NEAR_OTHER_WORDS = ['runs', 'seed', 'prompts', 'leaks'];

/** One slip in a short key, or two in a long one. Swapping two letters is one. */
function isSlipFor(name: string, key: string): boolean {
  const letters = (word: string) => [...word].sort().join('');
  const edits = distance(name, key);
  return edits <= (name.length > 6 ? 2 : 1) || (edits === 2 && letters(name) === letters(key));
}

/** A misspelt key would silently drop a setting, so it is a fault. A course's own keys, such as `tags`, are only mentioned. */
function noteUnknownKeys(keys: string[], file: string, { faults, warnings }: Notes): void {
  const known = Object.keys(Manifest.shape);
  for (const key of keys.filter((key) => !known.includes(key))) {
    const spelt = key.replace(/[- ]/g, '_');
    const meant = known.find(
      (name) => (isSlipFor(name, spelt) && !NEAR_OTHER_WORDS.includes(name)) || SYNONYMS[name]?.test(spelt),
    );
    if (meant) faults.push(`${file}: ${key}: unknown key. Did you mean ${meant}?`);
    else warnings.push(`${file}: ignored the key ${key}. Rung reads ${known.join(', ')}.`);
  }
}

export function parseManifest(text: string, file: string, notes: Notes): Manifest | undefined {
  const fields = lowerKeys(parseYaml(text, file));
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) {
    throw new InputError(`${file}: holds no keys. It needs at least the lines "title: …" and "language: …".`);
  }
  noteUnknownKeys(Object.keys(fields), file, notes);
  const manifest = Manifest.safeParse(fields);
  if (!manifest.success) notes.faults.push(...describeIssues(file, manifest.error));
  return manifest.data;
}
