/** Writes a stored problem as the files of a course folder. */
import { stringify } from 'yaml';
import { toolchainOf } from '../../../sandboxes/index.js';
import { splitOutcome } from '../../../sandboxes/outcome.js';
import type { Call, SourceFile } from '../../../sandboxes/sandbox.js';
import { type Comparison, isMatch, type Problem, printedBy, type Test } from '../../problem/index.js';
import { filesOf, hiddenTestsOf, kindOf } from './edit.js';
import { asExpression } from './expressions.js';

/** Holds the tests that a course folder would grade wrongly. With none in tests/, importing it is refused. */
const NOT_IMPORTED = 'tests-not-imported';

const byName = (files: readonly SourceFile[]) => Object.fromEntries(files.map(({ name, text }) => [name, text]));
const listed = <T>(items: readonly T[] | undefined) => (items?.length ? items : undefined);

/** The nearest that problem.yaml can say, and whether that is the same. */
function comparisonKeys(compare: Comparison): [keys: object, isSame: boolean] {
  if (typeof compare === 'string')
    return [compare === 'exact' || compare === 'tokens' ? { compare } : {}, compare !== 'near'];
  if (!('caseSensitive' in compare)) return [{}, false];
  const { caseSensitive, spaceSensitive, absolute, relative } = compare;
  const tolerance = absolute ?? relative;
  const isSame = caseSensitive && !spaceSensitive && absolute === relative;
  return [tolerance === null ? { compare: 'tokens' } : { tolerance }, isSame];
}

/** Why a course folder cannot hold the problem's tests, if it cannot. */
export function whyNotImportable(problem: Problem): string | undefined {
  if (problem.validator) return 'A course folder cannot hold a custom validator.';
  return kindOf(problem) === 'snippet' ? "A course folder cannot hold CodeRunner's test code." : undefined;
}

/** What would differ once the folder was imported, a sentence each. */
export function differencesInFolder({ compare, tests, suites, reference }: Problem): string[] {
  const hasOwnRules = !suites && tests.some((test) => test.compare && !isMatch(test.compare));
  return [
    (hasOwnRules || !comparisonKeys(compare)[1]) &&
      'Output is compared by rules that a course folder does not have, such as ignoring case. The folder has the nearest.',
    tests.some((test) => test.shownAfter) &&
      'Tests that are shown once earlier ones pass are always hidden in the folder.',
    reference === '' && 'A course folder needs a reference solution, and this problem has none.',
  ].filter((line) => typeof line === 'string');
}

function sharedKeys({ name, public: isPublic, input, compare }: Test, place: number) {
  return {
    name: name === String(place) ? undefined : name,
    public: isPublic || undefined,
    files: input.files && byName(input.files),
    seed: input.seed,
    ...(isMatch(compare) && { contains: compare.contains, matches: compare.pattern }),
  };
}

function callKeys({ language }: Problem, test: Test, at: number) {
  const { text, setup, stdin, raises, prints } = test.input as Call;
  const message = raises?.message && test.expected.slice(`raises ${raises.type}: `.length);
  const printed = isMatch(test.compare) ? undefined : printedBy(test.expected);
  const answer = raises
    ? { raises: raises.type, message }
    : prints
      ? { prints: printed }
      : { expect: asExpression(language, test.expected) };
  return { setup, call: text, stdin, ...answer, ...sharedKeys(test, at + 1) };
}

function runKeys(test: Test, at: number) {
  const { text, args, written, status } = test.input;
  const { printed, parts } = splitOutcome(test.expected);
  const files = written?.map((name, place) => ({ name, text: parts[place]?.replace(/^.*\n/, '') ?? '' }));
  return {
    args,
    stdin: text || undefined,
    prints: isMatch(test.compare) ? undefined : printed,
    writes: files && byName(files),
    status: status && Number(/\d+/.exec(parts.at(-1) ?? '')),
    ...sharedKeys(test, at + 1),
  };
}

/** Files are read in the order of their names, so tests whose names would not keep their order are numbered. */
function fileNames(tests: readonly Test[]): string[] {
  const names = tests.map(({ name }) => name);
  const isSafe = names.every((name, at) => /^\w[\w.-]*$/.test(name) && name > (names[at - 1] ?? ''));
  if (isSafe && new Set(names.map((name) => name.toLowerCase())).size === names.length) return names;
  return names.map((name, at) => {
    const number = String(at + 1).padStart(String(names.length).length, '0');
    return /^\d+$/.test(name) ? number : `${number}-${name.replace(/[^\w-]+/g, '-')}`;
  });
}

function asPairs(tests: readonly Test[], folder: string) {
  const names = fileNames(tests);
  const files = tests.flatMap(({ input, expected, answer }, at) => [
    { name: `${folder}/${names[at]}.in`, text: input.text },
    ...(input.kind === 'snippet' && input.stdin ? [{ name: `${folder}/${names[at]}.stdin`, text: input.stdin }] : []),
    { name: `${folder}/${names[at]}.out`, text: answer ?? expected },
  ]);
  return { keys: { public: listed(names.filter((_, at) => tests[at]?.public)) }, files };
}

function writtenTests(problem: Problem): { keys: object; files: SourceFile[] } {
  const { tests } = problem;
  if (whyNotImportable(problem)) return asPairs(tests, NOT_IMPORTED);
  if (problem.suites) return { keys: { hidden_tests: listed(hiddenTestsOf(problem)) }, files: [] };
  if (kindOf(problem) === 'call')
    return { keys: { calls: tests.map((test, at) => callKeys(problem, test, at)) }, files: [] };
  const isPair = ({ input: { kind: _kind, text: _text, ...more }, compare }: Test) =>
    Object.keys(more).length === 0 && !isMatch(compare);
  return tests.every(isPair) ? asPairs(tests, 'tests') : { keys: { runs: tests.map(runKeys) }, files: [] };
}

function manifestOf(problem: Problem, testKeys: object): string {
  const { title, language, aliases, forbid, strictTypes, settings } = problem;
  const notes = [whyNotImportable(problem) ?? [], differencesInFolder(problem)].flat();
  const keys = {
    ...{ title, language, aliases: listed(aliases), forbid: listed(forbid), flags: listed(settings.flags) },
    ...comparisonKeys(problem.compare)[0],
    strict_types: strictTypes,
    student_file: settings.name,
    libraries: settings.libraries,
    prompts: settings.quietPrompts && 'ignore',
    leaks: settings.leaks && 'fail',
    time_limit_ms: settings.cpuMs,
    ...testKeys,
  };
  return notes.map((line) => `# ${line}\n`).join('') + stringify(keys, { lineWidth: 0, aliasDuplicateObjects: false });
}

/** Text by path, from the course's root. */
export function courseFolderOf(problem: Problem): Record<string, string> {
  const { id, statement, reference, referenceFiles, settings, language } = problem;
  const { extension } = toolchainOf(language);
  const tests = writtenTests(problem);
  const files = [
    { name: 'problem.yaml', text: manifestOf(problem, tests.keys) },
    { name: 'statement.md', text: statement },
    ...(reference
      ? [{ name: referenceFiles ? `solution/${settings.name}` : `solution.${extension}`, text: reference }]
      : []),
    ...(settings.prelude ? [{ name: `prelude.${extension}`, text: settings.prelude }] : []),
    ...filesOf(problem).map(({ role, name, text }) => ({ name: `${role}/${name}`, text })),
    ...tests.files,
  ];
  return byName(files.map(({ name, text }) => ({ name: `problems/${id.replaceAll('/', '-')}/${name}`, text })));
}

/** Stored, and not compressed, which would hold up the thread. */
export async function zipFiles(files: Record<string, string>): Promise<Uint8Array<ArrayBuffer>> {
  const { zipSync } = await import('fflate');
  const entries = Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]);
  return zipSync(Object.fromEntries(entries), { level: 0 }) as Uint8Array<ArrayBuffer>;
}
