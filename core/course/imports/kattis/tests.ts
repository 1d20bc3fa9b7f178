/** A Kattis package's data/ folder. */
import { z } from 'zod';
import { counted, hashOf, InputError } from '../../../common/index.js';
import type { Comparison, Test } from '../../../problem/index.js';
import { describeIssues } from '../../faults.js';
import type { Context } from '../format.js';
import { type Pair, readPairs } from '../tests.js';
import type { Tree } from '../tree.js';
import { type Manifest, readKeys, Words } from './manifest.js';
import { parseRules } from './validator.js';

const GROUP_FILES = ['test_group.yaml', 'testdata.yaml'];
const TEST_FILE = /^(sample|secret)\/.*\.(in|ans)$/i;

const Settings = z.object({
  output_validator_flags: Words.optional(),
  output_validator_args: Words.optional(),
  args: Words.optional(),
  full_feedback: z.stringbool().optional(),
});
type Settings = z.infer<typeof Settings>;

/** For a test's path without its extension: the settings of each folder above it and then its own, the nearest winning. */
function settingsReader(data: Tree): (stem: string) => Settings {
  const read = new Map<string, Settings>();
  function settingsIn(file: string | undefined): Settings {
    if (file !== undefined && !read.has(file)) {
      const parsed = Settings.safeParse(readKeys(data, file));
      if (!parsed.success) throw new InputError(describeIssues(data.label(file), parsed.error).join('\n  '));
      read.set(file, parsed.data);
    }
    return read.get(file ?? '') ?? {};
  }
  return (stem) => {
    const parts = stem.split('/');
    const groups = parts.map((_, depth) =>
      data.find(...GROUP_FILES.map((name) => [...parts.slice(0, depth), name].join('/'))),
    );
    return Object.assign({}, ...[...groups, data.find(`${stem}.yaml`)].map(settingsIn));
  };
}

function pairsIn(data: Tree, manifest: Manifest, custom: boolean, context: Context): Pair[] {
  const settingsOf = settingsReader(data);
  const needingFiles = new Set(data.files.flatMap((file) => /^(.*?)\.files\//.exec(file)?.[1] ?? []));
  const files = data.files.filter((file) => TEST_FILE.test(file) && !file.includes('.files/'));
  return files.flatMap((file) => {
    const name = file.replace(/\.\w+$/, '');
    const [input, output] = [data.find(`${name}.in`), data.find(`${name}.ans`)];
    if (!input || !output) {
      context.faults.push(
        `${data.label(name)}.${input ? 'ans' : 'in'}: missing. A test needs both its .in and its .ans.`,
      );
      return [];
    }
    if (file !== input) return [];
    const settings = settingsOf(name);
    if (settings.args?.length || needingFiles.has(name)) {
      context.skip(data.label(input), 'the test needs arguments or further files, and Rung gives standard input alone');
      return [];
    }
    const own = settings.output_validator_args ?? settings.output_validator_flags ?? [];
    const args = [...manifest.flags, ...own].map(manifest.fill);
    const compare = custom ? { args } : parseRules(args, `${data.label(name)}, the validator's flags`);
    return [{ name, public: settings.full_feedback ?? /^sample\//i.test(name), input, output, compare }];
  });
}

/** The problem's comparison is its last secret test's. A test keeps its own only where that differs. */
export function readTests(
  data: Tree,
  manifest: Manifest,
  custom: boolean,
  context: Context,
): { tests: Test[]; compare: Comparison } {
  const all = readPairs(data, pairsIn(data, manifest, custom, context), context);
  const usual = all.at(-1)?.compare ?? 'tokens';
  context.read(data.label(), counted(all.length, 'test'));
  return {
    compare: usual,
    tests: all.map(({ compare, ...test }) => (hashOf(compare) === hashOf(usual) ? test : { ...test, compare })),
  };
}
