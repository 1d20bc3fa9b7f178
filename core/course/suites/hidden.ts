/** Which unit tests are kept from students, and a copy of the suite without them. */

import type { Language, Sandbox, Settings, SourceFile } from '../../../sandboxes/sandbox.js';
import type { Suite, UnitResult } from '../../../sandboxes/suite.js';
import { InputError } from '../../common/index.js';
import { runSuite } from '../../problem/index.js';
import { isCode } from '../imports/layouts/parts.js';
import { isNamedAsHidden } from '../imports/layouts/roles.js';
import { neededBy } from '../imports/layouts/uses.js';
import { MENTION, mentionOf } from './mentions.js';
import type { Reading, SuiteReader } from './reader.js';

const isSame = (typed: string, name: string): boolean =>
  typed.replaceAll('\\', '/').toLowerCase() === name.toLowerCase();

/** By its name, its id, or the last word of its id. */
function isCalled(typed: string, { id, name }: UnitResult): boolean {
  const last = /(\w+)(\(.*\)|\[.*\])*$/.exec(id)?.[1] ?? id;
  return [name, id, last].some((each) => isSame(typed, each));
}

/** A slip in the list would show a test that was meant to be hidden. */
export function requireKnown(hidden: readonly string[], results: UnitResult[], { tests }: Suite): void {
  const isKnown = (typed: string) =>
    results.some((result) => isCalled(typed, result)) || tests.some(({ name }) => isSame(typed, name));
  const unknown = hidden.find((typed) => !isKnown(typed));
  if (unknown === undefined) return;
  const names = [...tests, ...results].map(({ name }) => name).join(', ');
  throw new InputError(`hidden_tests: there is no test or file "${unknown}". There are ${names}.`);
}

function isHidden(listed: readonly string[], result: UnitResult, { hidden, file }: Reading): boolean {
  return hidden || listed.some((name) => isCalled(name, result) || isSame(name, file));
}

/** Public tests are read from the copy without the hidden ones, so that none shows their set-up, rows or data. */
export function readApart(
  reader: SuiteReader,
  all: Suite,
  results: readonly UnitResult[],
  listed: readonly string[],
  settings: Settings,
): { readings: Reading[]; shown?: Suite } {
  const ids = results.map(({ id }) => id);
  const readings = reader
    .read(all, ids, settings)
    .map((reading, at) => ({ ...reading, hidden: isHidden(listed, results[at] as UnitResult, reading) }));
  const idsOf = (hidden: boolean) => ids.filter((_, at) => readings[at]?.hidden === hidden);
  if (idsOf(true).length === 0) return { readings };
  const shown = reader.without(all, idsOf(true));
  const open = reader.read(shown, idsOf(false), settings);
  return { readings: readings.map((each) => (each.hidden ? each : (open.shift() as Reading))), shown };
}

/** The framework loads these itself. */
const isSetUp = ({ name }: SourceFile): boolean => /(^|\/)(conftest|__init__)\.py$/.test(name);

/** In C and C++, every source is linked, and the reader has cut out the functions that are no longer called. */
function withoutTheirCode(shown: Suite, all: Suite, programs: SourceFile[], language: Language): SourceFile[] {
  if (language === 'c' || language === 'cpp') return [...shown.support];
  const neededIn = ({ tests, support }: Suite) =>
    neededBy([...programs, ...tests, ...support.filter(isSetUp)], support, language).map(({ name }) => name);
  const [before, now] = [neededIn(all), neededIn(shown)];
  const isTheirs = ({ name }: SourceFile) => isCode(name) && before.includes(name) && !now.includes(name);
  return shown.support.filter((file) => isSetUp(file) || !isTheirs(file));
}

/** A program can print any file in its jail. So a file goes if the hidden tests name it more exactly than what is left. */
export function withoutTheirFiles(shown: Suite, all: Suite, programs: SourceFile[], language: Language): Suite {
  const support = withoutTheirCode(shown, all, programs, language);
  const codeOf = (files: SourceFile[]) => [
    ...programs.map(({ text }) => text),
    ...files.filter(({ name }) => isCode(name)).map(({ text }) => text),
  ];
  const before = [...codeOf([...all.support]), ...all.tests.map(({ text }) => text)];
  const now = [...codeOf(support), ...shown.tests.map(({ text }) => text)];
  const paths = all.support.map(({ name }) => name);
  const isKept = ({ name }: SourceFile) =>
    isCode(name) ||
    mentionOf(name, now, paths) >= Math.max(mentionOf(name, before, paths), isNamedAsHidden(name) ? MENTION.name : 0);
  return { ...shown, support: support.filter(isKept) };
}

/** Cutting a hidden test out may take a public one with it, as when both are rows of one computed table. */
export async function requireIntact(
  sandbox: Sandbox,
  program: string,
  shown: Suite,
  settings: Settings,
  expected: UnitResult[],
): Promise<void> {
  const execution = await runSuite(
    sandbox,
    program,
    shown,
    expected.map(({ id }) => id),
    settings,
  );
  const results = execution.compiled ? execution.results : [];
  const lost = expected.find(
    ({ id, ending }) => ending === 'passed' && !results.some((again) => again.id === id && again.ending === ending),
  );
  if (lost) {
    throw new InputError(
      `the test ${lost.name} does not pass without the hidden tests. Move those to a function or file of their own, and let it name the files that it reads.`,
    );
  }
}
