/** How a Kattis package judges an output: by the default validator's flags, or by a program of its own. */
import { isHeader } from '../../../../sandboxes/files.js';
import type { Validator } from '../../../../sandboxes/sandbox.js';
import { InputError } from '../../../common/index.js';
import { isFloat, type TokenRules } from '../../../problem/index.js';
import { type Context, Unsupported } from '../format.js';
import { stemOf, subtrees, type Tree } from '../tree.js';
import { kattisLanguageOf } from './language.js';
import type { Manifest } from './manifest.js';

/** Room for testlib.h several times over. The validator is stored with its problem, and sent to every worker. */
const MAX_VALIDATOR_BYTES = 2 ** 20;

const TOLERANCES: Record<string, ('absolute' | 'relative')[]> = {
  float_absolute_tolerance: ['absolute'],
  float_relative_tolerance: ['relative'],
  float_tolerance: ['absolute', 'relative'],
};

export function parseRules(args: readonly string[], place: string): TokenRules {
  const rules: TokenRules = { caseSensitive: false, spaceSensitive: false, absolute: null, relative: null };
  const rest = [...args];
  for (let flag = rest.shift(); flag !== undefined; flag = rest.shift()) {
    if (flag === 'case_sensitive') rules.caseSensitive = true;
    else if (flag === 'space_change_sensitive') rules.spaceSensitive = true;
    else if (Object.hasOwn(TOLERANCES, flag)) {
      const value = rest.shift() ?? '';
      if (!isFloat(value) || Number(value) < 0)
        throw new InputError(`${place}: ${flag} needs a number after it, such as 1e-6.`);
      for (const kind of TOLERANCES[flag] ?? []) {
        if (rules[kind] !== null)
          throw new InputError(`${place}: ${flag} sets a tolerance that is set already. Keep one.`);
        rules[kind] = Number(value);
      }
    } else {
      const known = ['case_sensitive', 'space_change_sensitive', ...Object.keys(TOLERANCES)].join(', ');
      throw new InputError(`${place}: the default validator has no flag "${flag}". Its flags are ${known}.`);
    }
  }
  return rules;
}

/** A legacy package has a folder of programs, each a file or a folder. A current one has the program's own folder. */
function findProgram(tree: Tree, manifest: Manifest, place: string, context: Context): Tree | undefined {
  const folder = tree.enter('output_validator') ?? tree.enter('output_validators');
  if (manifest.legacy && !manifest.custom) {
    if (folder) context.skip(folder.label(), 'problem.yaml does not say "validation: custom"');
    return undefined;
  }
  if (!folder && manifest.custom) {
    throw new InputError(
      `${place}: "validation: custom" needs a program in output_validators/. Add it, or remove the line.`,
    );
  }
  if (!folder || folder.name.toLowerCase() === 'output_validator') return folder;
  const inner = subtrees(folder);
  const loose = folder.files.filter((file) => !file.includes('/') && kattisLanguageOf(file));
  if (inner.length + loose.length > 1)
    throw new Unsupported(place, 'it has several output validators, and Rung runs one');
  return inner[0] ?? folder;
}

export function readValidator(tree: Tree, manifest: Manifest, place: string, context: Context): Validator | undefined {
  const folder = findProgram(tree, manifest, place, context);
  if (!folder) return undefined;
  const sources = folder.files.filter((file) => kattisLanguageOf(file));
  const language = (['cpp', 'c', 'python'] as const).find((each) =>
    sources.some((file) => kattisLanguageOf(file) === each),
  );
  if (!language) throw new Unsupported(place, 'its output validator is not in C, C++ or Python');

  const own = sources.filter((file) => kattisLanguageOf(file) === language);
  const entries =
    own.length > 1 && language === 'python' ? own.filter((file) => /^(__main__|main)$/.test(stemOf(file))) : own;
  if (entries.length === 0)
    throw new InputError(`${folder.label()}: has several scripts. Name the one to run __main__.py.`);
  const files = [...own, ...folder.files.filter(isHeader)];
  if (files.reduce((sum, file) => sum + folder.size(file), 0) > MAX_VALIDATOR_BYTES) {
    throw new Unsupported(place, `its output validator has over ${MAX_VALIDATOR_BYTES / 2 ** 20} MiB of source`);
  }
  for (const file of folder.files.filter((each) => !files.includes(each))) {
    context.skip(folder.label(file), 'Rung builds a validator from its source alone');
  }
  context.read(folder.label(), 'the output validator');
  return {
    language,
    main: entries,
    files: Object.fromEntries(files.map((file) => [file, manifest.fill(folder.read(file))])),
  };
}
