/** Finds a test, and what it inherits, among the definitions of its file. */

import { posix } from 'node:path';
import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Suite } from '../../../../sandboxes/suite.js';
import { child, type Node } from '../../../program/index.js';
import { flatten } from './flatten.js';
import { bodyOf, definitionOf, nameOf, parse, partsOf, textOf } from './syntax.js';

/** As the sandbox writes it: `file::Class::function[number of the case]`. */
export interface TestId {
  file: string;
  classes: string[];
  name: string;
  case: number | null;
}

export function parseId(id: string): TestId {
  const [, path = '', number] = /^(.*?)(?:\[(\d+)\])?$/s.exec(id) ?? [];
  const [file = '', ...classes] = path.split('::');
  return { file, name: classes.pop() ?? '', classes, case: number ? Number(number) : null };
}

export interface Located {
  /** With its decorators. */
  test: Node;
  /** Its class and those that it inherits from, nearest first, each with its decorators. */
  classes: Node[];
}

export const lastNamed = (statements: readonly Node[], name: string): Node | undefined =>
  statements.findLast((each) => each.type.endsWith('_definition') && nameOf(each) === name);

export const membersOf = (owner: Node): Node[] => bodyOf(definitionOf(owner));

/** Without their modules. */
export const basesOf = (owner: Node): string[] =>
  partsOf(child(definitionOf(owner), 'superclasses')).map((base) => textOf(base).replace(/^[\w.]*\./, ''));

function lineageOf(owner: Node, top: readonly Node[]): Node[] {
  const earlier = top.slice(0, Math.max(0, top.indexOf(owner)));
  const bases = basesOf(owner).flatMap((base) => lastNamed(earlier, base) ?? []);
  return [owner, ...bases.flatMap((base) => lineageOf(base, top))];
}

export const memberOf = (classes: readonly Node[], name: string): Node | undefined =>
  classes.map((owner) => lastNamed(membersOf(owner), name)).find(Boolean);

export function locate(top: readonly Node[], { classes: path, name }: TestId): Located | undefined {
  let owner: Node | undefined;
  for (const each of path) {
    owner = lastNamed(owner ? membersOf(owner) : top, each);
    if (!owner) return undefined;
  }
  const classes = owner ? lineageOf(owner, top) : [];
  const test = owner ? memberOf(classes, name) : lastNamed(top, name);
  return test && { test, classes };
}

/** The paths that a dotted name may stand for end like this. */
export function isModule(dotted: string, path: string): boolean {
  const tail = dotted.replace(/^\.+/, '').replaceAll('.', '/');
  return tail !== '' && (`/${path}`.endsWith(`/${tail}.py`) || `/${path}`.includes(`/${tail}/`));
}

/** A file's path, and the statements at its top level. */
export type Modules = ReadonlyMap<string, Node[]>;

export function modulesOf(files: readonly SourceFile[]): Modules {
  const python = files.filter(({ name }) => name.endsWith('.py'));
  return new Map(python.map(({ name, text }) => [name, partsOf(parse(text))]));
}

/** A file's statements, after those of the modules that it imports in any way, from which it may inherit tests. */
export function withImported(modules: Modules, file: string, seen = new Set<string>()): Node[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const own = modules.get(file) ?? [];
  const words = own.flatMap((node) => (node.type.startsWith('import') ? (textOf(node).match(/\w+/g) ?? []) : []));
  const imported = [...modules.keys()].filter((path) => words.includes(posix.basename(path, '.py')));
  return [...imported.flatMap((path) => withImported(modules, path, seen)), ...own];
}

/**
 * A test file's top level, flattened. The statements of its conftest.py files come first, and those of a module that
 * it imports names from stand in place of the import, if the module is one that only the tests have.
 */
export function statementsOf(suite: Suite, file: string): Node[] {
  const all = [...suite.tests, ...suite.support].filter(({ name }) => name.endsWith('.py'));
  const seen = new Set<string>();

  function expand(path: string): Node[] {
    if (seen.has(path)) return [];
    seen.add(path);
    const statements = partsOf(parse(flatten(all.find(({ name }) => name === path)?.text ?? '')));
    return statements.flatMap((statement) => {
      // Of `import pytest, program`, a call needs only one.
      if (statement.type === 'import_statement') return partsOf(parse(textOf(statement).replace(/, ?/g, '\nimport ')));
      const from = textOf(child(statement, 'module_name'));
      const own = all.find(({ name }) => name.endsWith(`${from.split('.').at(-1)}.py`) && isModule(from, name));
      if (!own) return [statement];
      const aliases = statement.children.filter(({ type }) => type === 'aliased_import');
      const copies = aliases.map((alias) => `${textOf(child(alias, 'alias'))} = ${textOf(child(alias, 'name'))}`);
      return [...expand(own.name), ...partsOf(parse(copies.join('\n')))];
    });
  }

  const plugins = all.filter(
    ({ name }) => posix.basename(name) === 'conftest.py' && file.startsWith(name.slice(0, -11)),
  );
  return [...plugins.map(({ name }) => name).sort((a, b) => a.length - b.length), file].flatMap(expand);
}
