/** Takes hidden tests out of a suite, with all that only they use. */

import type { SourceFile, Splice } from '../../../../sandboxes/sandbox.js';
import { applySplices } from '../../../../sandboxes/splice.js';
import type { Suite } from '../../../../sandboxes/suite.js';
import { escapeRegExp, InputError } from '../../../common/index.js';
import { descendants, type Node } from '../../../program/index.js';
import { mentionsFile } from '../mentions.js';
import { casesOf } from './cases.js';
import { isJava, isTest, type Located, locate, type ParsedFile, parseFiles } from './located.js';
import { annotation, declaredBy, isType, membersOf, nameOf, rootOf, textOf } from './syntax.js';

/** The framework calls these, though nothing names them. */
const CALLED = /^((Before|After)(All|Class|Each)?|Rule|ClassRule|RegisterExtension|Parameters?|Override)$/;

const mentions = (text: string, name: string) => new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`).test(text);
const holdsTests = (node: Node) => descendants(node).some(isTest);

/** With the comments before it, and any on its last line. */
function removal(node: Node, text: string): Splice {
  const before = node.parent?.children[node.parent.children.indexOf(node) - 1];
  const comment = (from: number) => /^[ \t]*\/\/.*/.exec(text.slice(from))?.[0].length ?? 0;
  return { start: before ? before.end + comment(before.end) : 0, end: node.end + comment(node.end), text: '' };
}

/** A hidden case becomes a copy of a shown one, so that the others keep their numbers. */
function caseChanges(hidden: readonly Located[]): [Node, string][] | null {
  const [test] = hidden as [Located];
  if (!test.invocation || annotation(test.node, /^RepeatedTest$/)) return null;
  const cases = casesOf(test);
  const numbers = hidden.map(({ invocation }) => invocation);
  const shown = cases?.filter((_, at) => !numbers.includes(at + 1));
  // With no way to count them, the cases are taken to be all hidden if they run from the first.
  const isAll = shown ? shown.length === 0 : numbers.every((number) => (number ?? 0) <= numbers.length);
  if (isAll) return null;
  const copy = shown?.find(({ node }) => node)?.node;
  const rows = numbers.flatMap((number) => cases?.[(number ?? 0) - 1]?.node ?? []);
  if (copy && rows.length === numbers.length) return rows.map((row) => [row, textOf(copy)]);
  throw new InputError(
    `only some cases of ${test.method} are hidden. Hide them all, or give those a method of their own.`,
  );
}

function edited(files: readonly ParsedFile[], changes: readonly [Node, string | null][]): SourceFile[] {
  return files.map(({ name, text, root }) => {
    const splices = changes
      .filter(([node]) => rootOf(node) === root)
      .map(([node, replacement]) => (replacement === null ? removal(node, text) : { ...node, text: replacement }));
    return {
      name,
      text: applySplices(
        text,
        splices.toSorted((a, b) => a.start - b.start),
      ),
    };
  });
}

/** Members and types that no test needs. Only the outermost, so that no two overlap. */
function unused(node: Node, others: (node: Node) => string, wasUsed: (name: string) => boolean): Node[] {
  const members = node.type === 'program' ? node.children.filter(isType) : isType(node) ? membersOf(node) : [];
  return members.flatMap((member) => {
    const names = declaredBy(member);
    const isNeeded = holdsTests(member) || annotation(member, CALLED) || /^(setUp|tearDown)$/.test(nameOf(member));
    const isHeir = isType(member) && member.children.some(({ type }) => type === 'superclass');
    const isLeft = names.length > 0 && names.every((name) => !mentions(others(member), name)) && names.some(wasUsed);
    return isLeft && !isNeeded && !(isHeir && /Test/.test(nameOf(member))) ? member : unused(member, others, wasUsed);
  });
}

export function without(suite: Suite, ids: readonly string[]): Suite {
  const given = [...suite.tests, ...suite.support];
  let files = parseFiles(given);
  const byMethod = new Map<Node, Located[]>();
  for (const id of ids) {
    const test = locate(files, id);
    if (!test)
      throw new InputError(`the hidden test ${id} is not in the test files, so it cannot be kept from students.`);
    byMethod.set(test.node, [...(byMethod.get(test.node) ?? []), test]);
  }
  let changes = [...byMethod].flatMap(([node, tests]): [Node, string | null][] => caseChanges(tests) ?? [[node, null]]);
  /** All that has been taken out, and the classes that it was in. */
  let removed = [...byMethod.values()].flatMap(([test]) => test?.classes ?? []).join(' ');
  // A class that only lists others would still name them, and is never run.
  const lists = files.flatMap(({ root }) => root.children).filter((type) => annotation(type, /^SuiteClasses$/));
  changes.push(...lists.map((type): [Node, null] => [type, null]));
  while (changes.length > 0) {
    removed += changes.map(([node]) => textOf(node)).join('\n');
    const present = parseFiles(edited(files, changes));
    const others = (node: Node) =>
      present
        .map(({ text, root }) => (root === rootOf(node) ? text.slice(0, node.start) + text.slice(node.end) : text))
        .join('\n');
    files = present.filter(({ root }) => root.children.some((node) => isType(node) || /^annotation/.test(node.type)));
    changes = files
      .flatMap(({ root }) => unused(root, others, (name) => mentions(removed, name)))
      .map((node) => [node, null]);
  }

  const shown = files.map(({ text }) => text).join('\n');
  const keep = (file: SourceFile) => {
    if (isJava(file)) return files.flatMap(({ name, text }) => (name === file.name ? { name, text } : []));
    return mentionsFile(removed, file.name) && !mentionsFile(shown, file.name) ? [] : [file];
  };
  return { ...suite, tests: suite.tests.flatMap(keep), support: suite.support.flatMap(keep) };
}
