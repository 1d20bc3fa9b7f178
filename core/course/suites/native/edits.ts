/** Changes to a suite's text: turning tests on, and taking them out. */

import { posix } from 'node:path';
import { CODE_NAME } from '../../../../sandboxes/c/includes.js';
import { SOURCE_NAME } from '../../../../sandboxes/c/suites/arrange.js';
import { nativeFramework, splitId } from '../../../../sandboxes/c/suites/frameworks.js';
import { masked, uncommented } from '../../../../sandboxes/c/suites/text.js';
import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Suite } from '../../../../sandboxes/suite.js';
import { ASSERTION } from './inline.js';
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
  // A macro may be there for a header that follows it, and the framework calls these functions.
  const isRoot = (item: Item) => !suspects.has(item) || item.names.some((name) => /^(setUp|tearDown)$/.test(name));
  const isIdle = ({ text, names }: Item) =>
    names.some((name) => hidden.some((test) => test.names[0] === name)) && text.endsWith(';');
  const roots = items.filter((item) => isRoot(item) && !isIdle(item));
  const used = new Set([...roots, ...reachedFrom(items, wordsIn(roots))]);
  return new Set(items.filter((item) => !used.has(item) || hidden.includes(item)));
}

export function without(suite: Suite, ids: readonly string[]): Suite {
  const { ownFile } = nativeFramework(suite.framework);
  const wanted = ids.map(splitId);
  const unrun = (text: string) =>
    text.replace(/\bRUN_TEST\s*\(\s*(\w+)[^;]*;/g, (line, test) =>
      wanted.some(({ name }) => name === test) ? '' : line,
    );
  const isCode = ({ name }: SourceFile) => CODE_NAME.test(name) && !ownFile.test(name);
  const outlines = [...suite.tests, ...suite.support].filter(isCode).map((file) => {
    const text = unrun(file.text);
    const items = outlineOf(text);
    const hidden = wanted.flatMap(({ file: path, name }) => (path === file.name && testNamed(items, name)) || []);
    return { name: file.name, text, items, hidden };
  });
  const shared = outlines.filter(({ name }) => !suite.tests.some((file) => file.name === name));
  // Each test file is a program of its own. What they share goes only if none of them still needs it.
  const traces = outlines
    .filter((each) => !shared.includes(each))
    .map(({ items, hidden }) => tracesOf(hidden, [...shared.flatMap((each) => each.items), ...items]));
  const stillUsed = new Set(
    reachedFrom(
      shared.flatMap(({ items }) => items),
      wordsIn(
        outlines
          .flatMap((each) => (shared.includes(each) ? [] : each.items))
          .filter((item) => !traces.some((set) => set.has(item))),
      ),
    ),
  );
  const isTrace = (item: Item) => traces.some((set) => set.has(item)) && !stillUsed.has(item);

  const shorten = (file: SourceFile): SourceFile[] => {
    const outline = outlines.find(({ name }) => name === file.name);
    if (!outline) return [file];
    const text = cut(outline.text, outline.items.filter(isTrace));
    const holdsTests =
      outline.items.some((item) => !isTrace(item) && (item.kind === 'test' || ASSERTION.test(item.text))) ||
      /\bRUN_TEST\b/.test(text);
    return outline.hidden.length > 0 && !holdsTests ? [] : [{ name: file.name, text }];
  };
  const [tests, support] = [suite.tests.flatMap(shorten), suite.support.flatMap(shorten)];
  const mentions = (files: readonly SourceFile[], { name }: SourceFile) =>
    files.some((file) => isCode(file) && file.name !== name && file.text.includes(posix.basename(name)));
  const isTheirs = (file: SourceFile) =>
    !ownFile.test(file.name) &&
    !SOURCE_NAME.test(file.name) &&
    mentions(suite.tests, file) &&
    !mentions([...tests, ...support], file);
  return { ...suite, tests, support: support.filter((file) => !isTheirs(file)) };
}
