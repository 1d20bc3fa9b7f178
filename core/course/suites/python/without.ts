/** Takes hidden tests out of a suite. */

import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Suite } from '../../../../sandboxes/suite.js';
import { child, type Node } from '../../../program/index.js';
import { outline } from './doctests.js';
import { flatten } from './flatten.js';
import { isTest } from './members.js';
import { withoutOrphans } from './orphans.js';
import { definitionFor, Scope } from './scope.js';
import { definitionOf, isClass, nameOf, namesIn, parse, partsOf, replaceAll, textOf } from './syntax.js';
import { elementsOf, parametrizationsOf } from './tables.js';
import { locate, membersOf, parseId, type TestId } from './test-file.js';

const PYTEST = '__import__("pytest")';

/** A hidden row gives way to an empty one, so that the others keep their numbers. Null if the whole test must go. */
function blankRows(test: Node, numbers: number[], scope: Scope): [Node, string] | null {
  const [mark, other] = parametrizationsOf([test]);
  const rows = mark && !other ? elementsOf(mark.table, (name) => scope.valueOf(name)) : null;
  if (!mark || !rows || rows.length <= numbers.length || numbers.some((number) => !rows[number])) return null;
  const blank = `${PYTEST}.param(${mark.target.replace(/\w+/g, 'None')}, marks=${PYTEST}.mark.skip)`;
  return [mark.table, `[${rows.map((row, at) => (numbers.includes(at) ? blank : textOf(row))).join(', ')}]`];
}

const basesOf = (owner: Node): string[] => partsOf(child(definitionOf(owner), 'superclasses')).map(textOf);

function holdsTests(node: Node, top: readonly Node[]): boolean {
  if (!isClass(node)) return isTest(node);
  const bases = top.slice(0, Math.max(0, top.indexOf(node))).filter((each) => basesOf(node).includes(nameOf(each)));
  return [...membersOf(node), ...bases].some((each) => holdsTests(each, top));
}

function withoutTests(source: string, ids: readonly TestId[]): string {
  // Comments go too, since one may quote a hidden test.
  const text = flatten(source);
  const top = partsOf(parse(text));
  const scope = new Scope(
    top.map((node) => definitionFor(node, [])),
    [],
  );
  const tests = ids.map((id) => locate(top, id)?.test);
  const changes = [...new Set(tests)].flatMap((test): [Node, string][] => {
    const numbers = ids.flatMap((id, at) => (tests[at] === test ? (id.case ?? []) : []));
    return test ? [(numbers.length > 0 && blankRows(test, numbers, scope)) || [test, 'pass']] : [];
  });

  const left = replaceAll(text, changes);
  const rest = partsOf(parse(left));
  const isEmptied = (node: Node) =>
    ids.some(({ classes }) => classes[0] === nameOf(node)) &&
    !holdsTests(node, rest) &&
    !rest.some((other) => other !== node && namesIn(other).includes(nameOf(node)));
  return replaceAll(
    left,
    rest.filter((node) => isClass(node) && isEmptied(node)).map((node) => [node, 'pass']),
  );
}

export function without(suite: Suite, hidden: readonly string[]): Suite {
  const ids = hidden.map(parseId);
  const idsIn = ({ name }: SourceFile) => ids.filter(({ file }) => file === name);
  const isDoctest = suite.framework === 'doctest';
  const tests = suite.tests.flatMap((file) => {
    const own = idsIn(file);
    if (own.length === 0) return file;
    if (!file.name.endsWith('.py')) return [];
    const names = own.map(({ name }) => name);
    return { ...file, text: isDoctest ? outline(file.text, names) : withoutTests(file.text, own) };
  });
  if (isDoctest) return { ...suite, tests: tests.filter(({ text }) => text.includes('>>>')) };

  const hasTests = (file: SourceFile) => partsOf(parse(file.text)).some((node, _, top) => holdsTests(node, top));
  const kept = tests.filter((file) => idsIn(file).length === 0 || hasTests(file)).map(({ name }) => name);
  const files = withoutOrphans([...tests, ...suite.support], kept, [...suite.tests, ...suite.support]);
  const isKept = ({ name }: SourceFile) => kept.includes(name);
  return { ...suite, tests: files.filter(isKept), support: files.filter((file) => !isKept(file)) };
}
