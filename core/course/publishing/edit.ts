/** What the browser's editor holds of a problem. Whatever it leaves out stays as it is stored: see apply-edit.ts. */
import { splitOutcome } from '../../../sandboxes/outcome.js';
import type { Language, SourceFile } from '../../../sandboxes/sandbox.js';
import { hashOf } from '../../common/index.js';
import { isMatch, type Problem, printedBy, type Test } from '../../problem/index.js';
import { isHiddenFile } from '../imports/layouts/roles.js';

/** Only an import makes a `snippet` problem. */
export const TEST_KINDS = ['stdin', 'call', 'unit', 'snippet'] as const;
export type TestKind = (typeof TEST_KINDS)[number];

/** `solution` is a further file of the reference, and `tests` a file of unit tests or one that only they need. */
export const FILE_ROLES = ['starter', 'support', 'solution', 'tests'] as const;
export type FileRole = (typeof FILE_ROLES)[number];

/** A longer text is not shown. Nor is any, once those before it have filled the form. */
const MAX_FIELD_CHARS = 64_000;
const MAX_FORM_CHARS = 400_000;
/** Later tests are not listed. */
const MAX_LISTED_TESTS = 300;

/** In both kinds of row, a text that is absent was not shown, and stays. */
export interface TestEdit {
  /** The `testKey` of the stored test. Empty for a new one. */
  key: string;
  input?: string | undefined;
  expected?: string | undefined;
  public: boolean;
  removed: boolean;
}

export interface FileEdit {
  /** The `fileKey` of the stored file. Empty for a new one. */
  key: string;
  role: FileRole;
  name: string;
  text?: string | undefined;
  removed: boolean;
}

export interface Edit {
  /** The `versionOf` the problem when the editor was opened. Empty for a new problem. */
  version: string;
  id: string;
  language: Language;
  kind: TestKind;
  title: string;
  statement?: string | undefined;
  reference?: string | undefined;
  /** The name of the student's main file, where the problem has files. */
  mainFile: string;
  /** In milliseconds. Empty to have it measured. */
  timeLimit: string;
  /** Of unit tests: their names or their files', one to a line. */
  hiddenTests: string;
  tests: TestEdit[];
  files: FileEdit[];
}

export type RoleFile = SourceFile & { role: FileRole };

export const blankTest = (): TestEdit => ({ key: '', input: '', expected: '', public: false, removed: false });
export const blankFile = (role: FileRole): FileEdit => ({ key: '', role, name: '', text: '', removed: false });

export const versionOf = (problem: Problem): string => hashOf(problem);

/** By content and not by place, so that an edit still finds its test after another has been added or removed. */
export const testKey = ({ name, input, expected }: Test): string => hashOf(name, input, expected).slice(0, 16);
export const fileKey = ({ role, name }: RoleFile): string => `${role}/${name}`;

export const kindOf = ({ suites, tests }: Problem): TestKind => (suites ? 'unit' : (tests[0]?.input.kind ?? 'stdin'));

export function filesOf({ starter, settings, referenceFiles, suites }: Problem): RoleFile[] {
  const byRole = {
    starter,
    support: settings.files,
    solution: referenceFiles,
    tests: suites && [...suites.all.tests, ...suites.all.support],
  };
  return FILE_ROLES.flatMap((role) => (byRole[role] ?? []).map((file) => ({ ...file, role })));
}

/** As an instructor would type it. Undefined where the output need only hold some text, or fit a pattern. */
export function expectedText({ input, expected, answer, compare }: Test): string | undefined {
  if (isMatch(compare)) return undefined;
  if (input.kind === 'call') return input.prints ? printedBy(expected) : expected;
  return splitOutcome(answer ?? expected).printed;
}

/** As `hidden_tests` would list them. A file whose name marks it as hidden is listed whole, so that a test added to it is hidden too. */
export function hiddenTestsOf({ tests, suites, settings }: Problem): string[] {
  const hidden = tests.filter((test) => !test.public);
  const isMarked = ({ name, text }: SourceFile) =>
    isHiddenFile(name, settings.name ?? '') &&
    !tests.some((test) => test.public && test.unit?.source && text.includes(test.unit.source));
  const files = hidden.length > 0 ? (suites?.all.tests ?? []).filter(isMarked) : [];
  const isShared = ({ name }: Test) => tests.some((other) => other.public && other.name === name);
  const names = hidden.map((test) => (isShared(test) ? (test.unit?.id ?? test.name) : test.name));
  return [...new Set([...files.map(({ name }) => name), ...names])];
}

export function editOf(problem: Problem): Edit {
  const { id, language, title, settings, suites } = problem;
  let room = MAX_FORM_CHARS;
  function shown(text: string | undefined): string | undefined {
    if (text === undefined || text.length > Math.min(room, MAX_FIELD_CHARS)) return undefined;
    room -= text.length;
    return text;
  }
  return {
    ...{ version: versionOf(problem), id, language, kind: kindOf(problem), title },
    statement: shown(problem.statement),
    reference: shown(problem.reference),
    mainFile: settings.name ?? '',
    timeLimit: String(settings.cpuMs),
    hiddenTests: suites ? hiddenTestsOf(problem).join('\n') : '',
    files: filesOf(problem).map((file) => ({ ...file, key: fileKey(file), text: shown(file.text), removed: false })),
    tests: (suites ? [] : problem.tests.slice(0, MAX_LISTED_TESTS)).map((test) => ({
      key: testKey(test),
      input: shown(test.input.text),
      expected: shown(expectedText(test)),
      public: test.public,
      removed: false,
    })),
  };
}

export function blankEdit(language: Language, kind: TestKind): Edit {
  const isUnit = kind === 'unit';
  return {
    ...{ version: '', id: '', language, kind, title: '', statement: '', reference: '' },
    ...{ mainFile: '', timeLimit: '', hiddenTests: '' },
    tests: isUnit ? [] : [{ ...blankTest(), public: true }, blankTest(), blankTest()],
    files: isUnit ? [blankFile('tests')] : [],
  };
}
