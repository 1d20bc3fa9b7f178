/** Takes hidden tests out of a suite, with all that only they use. */

import type { SourceFile, Splice } from '../../../../sandboxes/sandbox.js';
import { applySplices } from '../../../../sandboxes/splice.js';
import type { Suite } from '../../../../sandboxes/suite.js';
import { child, descendants, type Node } from '../../../program/index.js';
import { outline } from './doctests.js';
import { isTest } from './members.js';
import { definitionFor, Scope } from './scope.js';
import { boundBy, contentOf, definitionOf, flatten, isDefinition, nameOf, parse, partsOf, textOf } from './syntax.js';
import { elementsOf, parametrizationsOf } from './tables.js';
import { locate, membersOf, parseId, type TestId } from './test-file.js';

/** The framework calls these itself, though nothing names them. */
const CALLED_UNNAMED = /^(test|Test|set_?up|tear_?down|pytest|load_tests|__)/i;

const isClass = (node: Node): boolean => definitionOf(node).type === 'class_definition';
const replacing = ({ start, end }: Node, text = 'pass'): Splice => ({ start, end, text });
const applied = (text: string, splices: Splice[]): string =>
  applySplices(
    text,
    [...new Map(splices.map((each) => [each.start, each])).values()].sort((a, b) => a.start - b.start),
  );

/** A hidden row gives way to an empty one, so that the others keep their numbers. Null if the whole test must go. */
function blankRows(test: Node, numbers: number[], top: Node[]): Splice[] | null {
  const [mark, other] = parametrizationsOf([test]);
  const scope = new Scope(
    top.map((node) => definitionFor(node, [])),
    [],
  );
  const rows = mark && !other ? elementsOf(mark.table, (name) => scope.valueOf(name)) : null;
  if (!mark || !rows || rows.length <= numbers.length || numbers.some((number) => !rows[number])) return null;
  // A table under a name may be another test's too.
  if (
    mark.table.type === 'identifier' &&
    scope.definitions.flatMap(({ reads }) => reads).filter((name) => name === mark.table.text).length > 2
  )
    return [
      replacing(
        mark.table,
        `[${rows.map((row, at) => (numbers.includes(at) ? blank(mark.target) : textOf(row))).join(', ')}]`,
      ),
    ];
  return numbers.map((number) => replacing(rows[number] as Node, blank(mark.target)));
}

const blank = (target: string): string =>
  `__import__("pytest").param(${target.replace(/\w+/g, 'None')}, marks=__import__("pytest").mark.skip)`;

/** Comments go too, since one may quote a hidden test. */
function withoutTests(source: string, ids: readonly TestId[]): string {
  const text = flatten(source);
  const top = partsOf(parse(text));
  const found = ids.flatMap((id) => {
    const test = locate(top, id)?.test;
    return test ? { test, number: id.case } : [];
  });
  const splices = [...new Set(found.map(({ test }) => test))].flatMap((test) => {
    const numbers = found.flatMap((each) => (each.test === test ? (each.number ?? []) : []));
    return (numbers.length > 0 && blankRows(test, numbers, top)) || [replacing(test)];
  });
  const left = applied(text, splices);
  const hadTests = new Set(ids.map(({ classes }) => classes[0]));
  const emptied = partsOf(parse(left)).filter(
    (node) =>
      isClass(node) && hadTests.has(nameOf(node)) && !membersOf(node).some((each) => isTest(each) || isClass(each)),
  );
  const isBase = (node: Node) => left.split(new RegExp(`\\b${nameOf(node)}\\b`)).length > 2;
  const inherits = (node: Node) =>
    partsOf(child(definitionOf(node), 'superclasses')).some((base) =>
      top.some((each) => nameOf(each) === textOf(base) && membersOf(each).some(isTest)),
    );
  return applied(
    left,
    emptied.filter((node) => !isBase(node) && !inherits(node)).map((node) => replacing(node)),
  );
}

const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];

/** The names that a statement defines or fills, if it can go once they are unused. */
function namesOf(node: Node): string[] {
  if (isDefinition(node))
    return CALLED_UNNAMED.test(nameOf(node)) || /autouse|TestCase/.test(textOf(node)) ? [] : [nameOf(node)];
  if (node.type.startsWith('import')) return boundBy(node);
  const owner = /^(?:(?:self|cls)\.(\w+) ?=|(\w+)(?:\.(?:append|extend|update|add)\(|\[))/.exec(textOf(node));
  return owner ? [(owner[1] ?? owner[2]) as string] : contentOf(node).type === 'assignment' ? boundBy(node) : [];
}

/** Top-level statements, members of classes, and the statements of set-up methods. */
function partsIn(text: string): Node[] {
  const top = partsOf(parse(text));
  const members = top.filter(isClass).flatMap(membersOf);
  const setUp = members.filter((each) => isDefinition(each) && /^set_?up/i.test(nameOf(each))).flatMap(membersOf);
  return [...top, ...members, ...setUp.filter((each) => /^(self|cls)\.\w+ ?=/.test(textOf(each)))];
}

/** One round of taking out what was used before, and is not now. */
function withoutOrphans(files: SourceFile[], before: readonly string[]): SourceFile[] {
  const count = (words: readonly string[], name: string) => words.filter((word) => word === name).length;
  const words = files.flatMap(({ text }) => wordsIn(text));
  const parts = files.map(({ name, text }) => (name.endsWith('.py') ? partsIn(text) : []));
  const named = parts.flat().map((node) => ({ node, names: namesOf(node) }));
  const isOrphan = (name: string) => {
    const own = named.filter(({ names }) => names.includes(name)).flatMap(({ node }) => wordsIn(textOf(node)));
    return count(words, name) <= count(own, name) && count(before, name) > count(words, name);
  };
  const orphans = new Set(
    named.filter(({ names }) => names.length > 0 && names.every(isOrphan)).map(({ node }) => node),
  );
  return files.map((file, at) => {
    const gone = (parts[at] ?? []).filter((node) => orphans.has(node));
    const outermost = gone.filter((node) => !gone.some((other) => other !== node && descendants(other).includes(node)));
    return {
      ...file,
      text: applied(
        file.text,
        outermost.map((node) => replacing(node)),
      ),
    };
  });
}

/** A file that hidden tests named, and that no other does. */
function isOrphanFile({ name }: SourceFile, others: SourceFile[], before: readonly string[]): boolean {
  const stem = wordsIn(name.slice(name.lastIndexOf('/') + 1))[0] ?? '';
  const isNamed = others.some((other) => other.name !== name && wordsIn(other.text).includes(stem));
  return (
    !isNamed && !/^(conftest|__init__)$/.test(stem) && (before.includes(stem) || /hidden|secret|private/i.test(name))
  );
}

export function without(suite: Suite, hidden: readonly string[]): Suite {
  const ids = hidden.map(parseId);
  const before = [...suite.tests, ...suite.support].flatMap(({ text }) => wordsIn(text));
  const tests = suite.tests.flatMap((file) => {
    const own = ids.filter((id) => id.file === file.name);
    if (own.length === 0) return file;
    if (!file.name.endsWith('.py')) return [];
    const text =
      suite.framework === 'doctest'
        ? outline(
            file.text,
            own.map(({ name }) => name),
          )
        : withoutTests(file.text, own);
    return { ...file, text };
  });
  if (suite.framework === 'doctest') return { ...suite, tests: tests.filter(({ text }) => text.includes('>>>')) };

  const hasTests = ({ name, text }: SourceFile) =>
    !ids.some(({ file }) => file === name) || /^\s*(async )?(def test|class )/m.test(text);
  const isImported = ({ name }: SourceFile) =>
    tests.some(({ text }) => wordsIn(text).includes(wordsIn(name).at(-2) ?? ''));
  let files = [...tests.filter((file) => hasTests(file) || isImported(file)), ...suite.support];
  const isTests = ({ name }: SourceFile) => tests.some((file) => file.name === name);
  for (let last = ''; last !== JSON.stringify(files); ) {
    last = JSON.stringify(files);
    files = withoutOrphans(files, before).filter((file, _, all) => isTests(file) || !isOrphanFile(file, all, before));
  }
  return { ...suite, tests: files.filter(isTests), support: files.filter((file) => !isTests(file)) };
}
