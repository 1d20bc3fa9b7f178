/** Plain folders of inputs and outputs, each with a solution. */
import { posix } from 'node:path';
import { toolchainOf } from '../../../sandboxes/index.js';
import type { Language } from '../../../sandboxes/sandbox.js';
import { counted, InputError } from '../../common/index.js';
import { definedFunctions, type Test } from '../../problem/index.js';
import { type Context, type Format, type Offer, PROBLEM_DEFAULTS } from './format.js';
import { givenReference, type Pair, type Reference, readPairs } from './tests.js';
import { isWrittenIn, languageOf, stemOf, subtrees, type Tree } from './tree.js';

/** `x.in` and `x.out` or `x.ans`; `input_1.txt` and `output_1.txt`; `input/1.txt` and `output/1.txt`. */
const INPUT = /\.in(?:\.txt)?$|(?<=^|\/)input(?=[^/]*\.txt$|[-_]?\d+$)|(?<=^|\/)in(?:puts?)?\/(?=[^/]*\.txt$)/gi;
const OUTPUT =
  /\.(?:out|ans)(?:\.txt)?$|(?<=^|\/)(?:output|expected)(?=[^/]*\.txt$|[-_]?\d+$)|(?<=^|\/)(?:out(?:puts?)?|expected)\/(?=[^/]*\.txt$)/gi;
const SIDE_FOLDER = /(?<=^|\/)(?:in|out|inputs?|outputs?|expected)\//gi;
const TEST_FOLDER =
  /^(tests?|test[-_ ]?(cases|data)|cases|data|io|ans|samples?|examples?|public|secret|hidden|private|in|out|inputs?|outputs?|expected)$/i;
const SAMPLE = /(?<![a-z])(samples?|examples?|public)(?![a-z])/i;
const SOLUTION = /^(solution|reference|ref|sol|model|answer)$/i;
const STATEMENT = /^(statement|description|problem|readme)\.(md|txt)$/i;

const matches = (file: string, side: RegExp): boolean => file.search(side) >= 0;
const nameOf = (file: string, side: RegExp): string =>
  file
    .replace(side, '')
    .replace(SIDE_FOLDER, '')
    .replace(/\.txt$/i, '')
    .replace(/(?<=^|\/)[-_ ]+/, '') || '1';

export function pairsIn(tree: Tree): Pair[] {
  const outputs = new Map<string, string>();
  // Where there are both, the .ans is the answer and the .out is what some program printed.
  for (const file of tree.files.filter((each) => matches(each, OUTPUT))) {
    const key = nameOf(file, OUTPUT).toLowerCase();
    if (!/\.ans$/i.test(outputs.get(key) ?? '')) outputs.set(key, file);
  }
  return tree.files
    .filter((file) => matches(file, INPUT))
    .flatMap((input) => {
      const name = nameOf(input, INPUT);
      const output = outputs.get(name.toLowerCase());
      return output && output !== input ? [{ name, public: SAMPLE.test(name), input, output }] : [];
    })
    .sort((a, b) => Number(b.public) - Number(a.public) || a.name.localeCompare(b.name, 'en', { numeric: true }));
}

export const hasPairs = (tree: Tree): boolean => pairsIn(tree).length > 0;

function findReference(tree: Tree, { options: { language } }: Context): Reference {
  const sources = tree.files.filter((file) => languageOf(file) && (!language || isWrittenIn(file, language)));
  const programs = sources.filter((file) => stemOf(file).toLowerCase() !== 'prelude');
  const named = programs.filter((file) => SOLUTION.test(stemOf(file)));
  const [file, ...others] = named.length > 0 ? named : programs;
  if (file && others.length === 0)
    return { label: tree.label(file), language: language ?? (languageOf(file) as Language), code: tree.read(file) };
  const cause = file
    ? `it is not clear which of ${[file, ...others].slice(0, 5).join(', ')} is`
    : 'there is no file for';
  throw new InputError(
    `${tree.label() === '.' ? tree.name : tree.label()}: ${cause} the reference solution. ` +
      'Put one there as solution.c, .cpp, .java or .py, or name it with --reference FILE.',
  );
}

/** Where every input is a call of one of the reference's functions, the tests are calls and the outputs are values. */
function asCalls(tests: Test[], reference: string): Test[] | undefined {
  const functions = definedFunctions(reference);
  const isCall = ({ input }: Test) => functions.includes(/^\s*(\w+)\(.*\)\s*$/.exec(input.text)?.[1] ?? '');
  if (!tests.every(isCall)) return undefined;
  return tests.map((test) => ({
    ...test,
    input: { kind: 'call', text: test.input.text.trim() },
    expected: test.expected.trim(),
  }));
}

function readProblem(id: string, tree: Tree, context: Context): ReturnType<Offer['read']> {
  const reference = givenReference(context) ?? findReference(tree, context);
  const { language } = reference;
  const pairs = pairsIn(tree);
  const statement = tree.files.find((file) => STATEMENT.test(file));
  const prelude = tree.find(`prelude.${toolchainOf(language).extension}`);

  const used = new Set([statement, prelude, ...pairs.flatMap(({ input, output }) => [input, output])]);
  for (const file of tree.files.filter((each) => !used.has(each) && tree.label(each) !== reference.label)) {
    const orphan = matches(file, INPUT)
      ? 'an input with no output'
      : matches(file, OUTPUT) && 'an output that no input needs';
    context.skip(tree.label(file), orphan || 'not a test, the statement or the reference solution');
  }
  const folder = posix.dirname(pairs[0]?.name ?? '');
  const shorten = (name: string) =>
    pairs.every((pair) => posix.dirname(pair.name) === folder) ? posix.basename(name) : name;
  const stdin = readPairs(
    tree,
    pairs.map((pair) => ({ ...pair, name: shorten(pair.name) })),
    context,
  );
  const calls = asCalls(stdin, reference.code);
  context.read(reference.label, `the reference solution of ${id}`);
  context.read(tree.label(), `${counted(stdin.length, 'test')} of ${id}, as ${calls ? 'calls' : 'standard input'}`);

  const text = statement ? tree.read(statement) : '';
  const problem = {
    ...PROBLEM_DEFAULTS,
    id,
    place: id,
    title: /^# +(.+)/.exec(text.trimStart())?.[1]?.trim() ?? id,
    language,
    statement: text,
    reference: reference.code,
    prelude: prelude ? tree.read(prelude) : '',
    tests: calls ?? stdin,
  };
  return { problem, programs: [] };
}

/** One problem, unless its tests are all in folders that are named for something else. */
function problemFolders(tree: Tree): Tree[] {
  const inner = subtrees(tree).filter((folder) => pairsIn(folder).length > 0);
  const hasSolution = tree.files.some((file) => !file.includes('/') && SOLUTION.test(stemOf(file)) && languageOf(file));
  const hasOwnTests = pairsIn(tree).some(
    ({ input }) => !input.includes('/') || TEST_FOLDER.test(input.split('/')[0] ?? ''),
  );
  return hasSolution || hasOwnTests || inner.length === 0 ? [tree] : inner.flatMap(problemFolders);
}

function offers(tree: Tree, context: Context): Offer[] {
  const folders = problemFolders(tree);
  const [typed, ...more] = context.options.problems;
  const inside = new Set(folders.flatMap((folder) => folder.files.map((file) => folder.label(file))));
  const outside = tree.files.filter((file) => !inside.has(tree.label(file)));
  // Some students hand in their own trial inputs, and must not become problems that bear their names.
  if (!context.options.format && context.known.length > 0 && outside.filter(languageOf).length > folders.length) {
    throw new InputError(
      'Most of the programs here have no tests beside them, so these may be past submissions. ' +
        'Say which they are with --format submissions or --format tests.',
    );
  }
  for (const file of outside) context.skip(tree.label(file), 'not in a folder that has tests');
  return folders.map((folder) => {
    const id = folders.length === 1 && typed !== undefined && more.length === 0 ? typed : folder.name;
    return { id, aliases: [], read: () => readProblem(id, folder, context) };
  });
}

export const testFolder: Format = {
  id: 'tests',
  name: 'plain folders of tests',
  recognises: hasPairs,
  offers,
};
