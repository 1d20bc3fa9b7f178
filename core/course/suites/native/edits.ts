/** Changes to a suite's text: turning tests on, and taking them out. */

import { CODE_NAME } from '../../../../sandboxes/c/includes.js';
import { uncommented } from '../../../../sandboxes/c/lexer.js';
import { namesRunBy, SOURCE_NAME, UNITY_TEST } from '../../../../sandboxes/c/suites/arrange.js';
import { nativeFramework, splitId } from '../../../../sandboxes/c/suites/frameworks.js';
import { masked } from '../../../../sandboxes/c/suites/text.js';
import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Suite } from '../../../../sandboxes/suite.js';
import { InputError } from '../../../common/index.js';
import { mentionsFile } from '../mentions.js';
import { type Item, outlineOf, reachedFrom, testNamed } from './outline.js';

/** One that is not a test's first statement may depend on the machine, and stays. */
const IGNORE = /(?<=\(\s*(?:void)?\s*\)\s*\{\s*)TEST_IGNORE\s*\(\s*\)\s*;/g;
const RUN_ALL =
  /^[ \t]*#[ \t]*(?:ifdef[ \t]+|if[ \t]+(?:defined[ \t]*\(?[ \t]*)?)EXERCISM_RUN_ALL_TESTS[ \t]*\)?(?=\s*$)/gm;
const DISABLED = /\bDISABLED_(?=\w)/g;

/** With what the pattern matches in code replaced. Comments and literals are left alone. */
function replacedInCode(text: string, pattern: RegExp, replacement: string): string {
  return [...masked(text).matchAll(pattern)].reduceRight(
    (rest, { 0: found, index }) => rest.slice(0, index) + replacement + rest.slice(index + found.length),
    text,
  );
}

export function enable(suite: Suite): Suite {
  const tests = suite.tests.map(({ name, text }) => {
    const running = replacedInCode(replacedInCode(text, IGNORE, ''), RUN_ALL, '#if 1');
    return { name, text: suite.framework === 'googletest' ? replacedInCode(running, DISABLED, '') : running };
  });
  return { ...suite, tests };
}

const wordsIn = (items: readonly Item[]): string[] => items.flatMap(({ text }) => masked(text).match(/\w+/g) ?? []);

function cut(text: string, items: readonly Item[]): string {
  return items.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), uncommented(text));
}

/** The hidden tests, and what is there for them alone. */
function tracesOf(hidden: readonly Item[], items: readonly Item[]): Set<Item> {
  const suites = (tests: readonly Item[]) => tests.flatMap(({ fixture }) => fixture ?? []);
  const staying = suites(items.filter((item) => item.kind === 'test' && !hidden.includes(item)));
  const emptied = suites(hidden).filter((name) => !staying.includes(name));
  const tables = items.filter(
    (item) =>
      /^(INSTANTIATE|TYPED)_TEST_[SC]/.test(item.text) && wordsIn([item]).some((word) => emptied.includes(word)),
  );
  const going = [...hidden, ...tables];
  const suspects = new Set([...going, ...reachedFrom(items, wordsIn(going))]);
  // The framework calls these functions itself.
  const isRoot = (item: Item) => !suspects.has(item) || item.names.some((name) => /^(setUp|tearDown)$/.test(name));
  const isIdle = ({ text, names }: Item) =>
    names.some((name) => hidden.some((test) => test.names[0] === name)) && text.endsWith(';');
  const roots = items.filter((item) => isRoot(item) && !isIdle(item));
  const used = new Set([...roots, ...reachedFrom(items, wordsIn(roots))]);
  return new Set(items.filter((item) => !used.has(item) || hidden.includes(item)));
}

interface Outlined extends SourceFile {
  items: Item[];
  hidden: Item[];
  /** The name of a hidden test that is not written out in the file, as one that a macro of the course's makes. */
  unfound: string | undefined;
}

/** With no line that runs a test of these names. */
function outlined({ name, text: whole }: SourceFile, names: readonly string[]): Outlined {
  const text = whole.replace(/\bRUN_TEST\s*\(\s*(\w+)[^;]*;/g, (line, test) => (names.includes(test) ? '' : line));
  const items = outlineOf(text);
  const hidden = names.flatMap((each) => testNamed(items, each) ?? []);
  return { name, text, items, hidden, unfound: names.find((each) => !testNamed(items, each)) };
}

/** Null if none of its tests is left. */
function shortened(
  { name, text: whole, items, hidden, unfound }: Outlined,
  traces: ReadonlySet<Item>,
): SourceFile | null {
  const text = cut(
    whole,
    items.filter((item) => traces.has(item)),
  );
  const isTest = ({ kind, names: [called = ''], parameters }: Item) =>
    kind === 'test' || (kind === 'function' && UNITY_TEST.test(called) && parameters?.length === 0);
  const holdsTests = items.some((item) => !traces.has(item) && isTest(item)) || namesRunBy(text).length > 0;
  if (unfound !== undefined && holdsTests) {
    throw new InputError(
      `the test ${unfound} cannot be taken out of ${name}. Put hidden tests in a file of their own.`,
    );
  }
  return holdsTests || (hidden.length === 0 && unfound === undefined) ? { name, text } : null;
}

export function without(suite: Suite, ids: readonly string[]): Suite {
  const { ownFile } = nativeFramework(suite.framework);
  const isCode = ({ name }: SourceFile) => CODE_NAME.test(name) && !ownFile.test(name);
  const wanted = ids.map(splitId);
  const namesIn = (path?: string) => wanted.flatMap(({ file, name }) => (!path || file === path ? name : []));
  const programs = suite.tests.map((file) => outlined(file, namesIn(file.name)));
  const helpers = suite.support.filter(isCode).map((file) => outlined(file, namesIn()));
  const shared = helpers.flatMap(({ items }) => items);

  // Each test file is a program of its own. What they share goes only if none of them still needs it.
  const traces = new Set(programs.flatMap(({ items, hidden }) => [...tracesOf(hidden, [...shared, ...items])]));
  const left = programs.flatMap(({ items }) => items).filter((item) => !traces.has(item));
  for (const item of reachedFrom(shared, wordsIn(left))) traces.delete(item);

  const tests = programs.flatMap((file) => shortened(file, traces) ?? []);
  const support = suite.support.map((file) => {
    const helper = helpers.find(({ name }) => name === file.name);
    return helper
      ? {
          name: file.name,
          text: cut(
            helper.text,
            helper.items.filter((item) => traces.has(item)),
          ),
        }
      : file;
  });
  const mentions = (files: readonly SourceFile[], { name }: SourceFile) =>
    files.some((file) => isCode(file) && file.name !== name && mentionsFile(file.text, name));
  const isTheirs = (file: SourceFile) =>
    !ownFile.test(file.name) &&
    !SOURCE_NAME.test(file.name) &&
    mentions(suite.tests, file) &&
    !mentions([...tests, ...support], file);
  return { ...suite, tests, support: support.filter((file) => !isTheirs(file)) };
}
