/** Takes hidden tests out of a suite. */

import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Suite } from '../../../../sandboxes/suite.js';
import { InputError } from '../../../common/index.js';
import type { Node } from '../../../program/index.js';
import { outline } from './doctests.js';
import { flatten } from './flatten.js';
import { isTest } from './members.js';
import { withoutOrphans } from './orphans.js';
import { definitionFor, Scope } from './scope.js';
import { isClass, nameOf, namesIn, replaceAll, textOf } from './syntax.js';
import { elementsOf, parametrizationsOf } from './tables.js';
import { basesOf, locate, membersOf, modulesOf, parseId, type TestId, withImported } from './test-file.js';

const PYTEST = '__import__("pytest")';

/** A hidden row gives way to an empty one, so that the others keep their numbers. Null if the whole test must go. */
function blankRows(test: Node, numbers: number[], scope: Scope): [Node, string] | null {
  const [mark, other] = parametrizationsOf([test]);
  const rows = mark && !other ? elementsOf(mark.table, (name) => scope.valueOf(name)) : null;
  if (!mark || !rows || rows.length <= numbers.length || numbers.some((number) => !rows[number])) return null;
  const blank = `${PYTEST}.param(${mark.target.replace(/\w+/g, 'None')}, marks=${PYTEST}.mark.skip)`;
  return [mark.table, `[${rows.map((row, at) => (numbers.includes(at) ? blank : textOf(row))).join(', ')}]`];
}

const holds = (node: Node, part: Node | null): boolean => part !== null && (part === node || holds(node, part.parent));

function holdsTests(node: Node, top: readonly Node[]): boolean {
  if (!isClass(node)) return isTest(node);
  const bases = top.slice(0, Math.max(0, top.indexOf(node))).filter((each) => basesOf(node).includes(nameOf(each)));
  return [...membersOf(node), ...bases].some((each) => holdsTests(each, top));
}

/** Each is cut where it is written, which may be a module that its file imports. `unfound` are made as the file runs. */
function withoutTests(given: readonly SourceFile[], ids: readonly TestId[]) {
  // Comments go too, since one may quote a hidden test.
  const files = given.map((file) => (file.name.endsWith('.py') ? { ...file, text: flatten(file.text) } : file));
  const modules = modulesOf(files);
  const tests = ids.map((id) => locate(withImported(modules, id.file), id)?.test);
  const cut = files.map((file) => {
    const top = modules.get(file.name) ?? [];
    const own = new Set(tests.flatMap((test) => (test && top.some((node) => holds(node, test)) ? test : [])));
    if (own.size === 0) return file;
    const scope = new Scope(
      top.map((node) => definitionFor(node, [])),
      [],
    );
    const changes = [...own].map((test): [Node, string] => {
      const numbers = ids.flatMap((id, at) => (tests[at] === test ? (id.case ?? []) : []));
      return (numbers.length > 0 && blankRows(test, numbers, scope)) || [test, 'pass'];
    });
    return { ...file, text: replaceAll(file.text, changes) };
  });
  return { cut, unfound: ids.filter((_, at) => !tests[at]) };
}

function withoutEmptied(file: SourceFile, own: readonly Node[], top: readonly Node[], ids: readonly TestId[]) {
  const isEmptied = (node: Node) =>
    ids.some(({ classes }) => classes[0] === nameOf(node)) &&
    !holdsTests(node, top) &&
    !own.some((other) => other !== node && namesIn(other).includes(nameOf(node)));
  const emptied = own.filter((node) => isClass(node) && isEmptied(node));
  const changes = emptied.map((node): [Node, string] => [node, 'pass']);
  return changes.length > 0 ? { ...file, text: replaceAll(file.text, changes) } : file;
}

function withoutDoctests(suite: Suite, ids: readonly TestId[]): Suite {
  const tests = suite.tests.flatMap((file) => {
    const names = ids.flatMap((id) => (id.file === file.name ? id.name : []));
    if (names.length === 0) return file;
    return file.name.endsWith('.py') ? { ...file, text: outline(file.text, names) } : [];
  });
  return { ...suite, tests: tests.filter(({ text }) => text.includes('>>>')) };
}

export function without(suite: Suite, hidden: readonly string[]): Suite {
  const ids = hidden.map(parseId);
  if (suite.framework === 'doctest') return withoutDoctests(suite, ids);
  const idsIn = ({ name }: SourceFile) => ids.filter(({ file }) => file === name);
  const original = [...suite.tests, ...suite.support];
  const { cut, unfound } = withoutTests(
    original.filter((file) => file.name.endsWith('.py') || idsIn(file).length === 0),
    ids,
  );
  const modules = modulesOf(cut);
  const ownOf = ({ name }: SourceFile) => modules.get(name) ?? [];
  const topOf = ({ name }: SourceFile) => withImported(modules, name);
  const hasTests = (file: SourceFile) => ownOf(file).some((node) => holdsTests(node, topOf(file)));
  const kept = suite.tests.filter((file) => idsIn(file).length === 0 || hasTests(file)).map(({ name }) => name);
  const left = cut.map((file) => withoutEmptied(file, ownOf(file), topOf(file), idsIn(file)));
  const files = withoutOrphans(left, kept, original);

  const stuck = unfound.find(({ file }) => files.some(({ name }) => name === file));
  if (stuck) {
    throw new InputError(
      `the test ${stuck.name} cannot be taken out of ${stuck.file}. Put hidden tests in a file of their own.`,
    );
  }
  const isKept = ({ name }: SourceFile) => kept.includes(name);
  return { ...suite, tests: files.filter(isKept), support: files.filter((file) => !isKept(file)) };
}
