/** What a test can name outside itself, and which of that a call must bring with it. */

import { child, descendants, type Node } from '../../../program/index.js';
import {
  bodyOf,
  boundBy,
  contentOf,
  definitionOf,
  isData,
  isDefinition,
  namesIn,
  parametersOf,
  textOf,
} from './syntax.js';
import { isModule } from './test-file.js';

export interface Definition {
  node: Node;
  text: string;
  binds: string[];
  reads: string[];
  /** It imports from the student's files. */
  isProgram: boolean;
}

/** The modules that a statement imports from, with those that `from package import name` may mean. */
function modulesIn(statement: Node): string[] {
  return descendants(statement).flatMap((node) => {
    if (!/^import(_from)?_statement$/.test(node.type)) return [];
    const from = textOf(child(node, 'module_name'));
    const names = node.children
      .filter(({ field }) => field === 'name')
      .map((name) => textOf(child(name, 'name') ?? name));
    return from ? [from, ...names.map((name) => `${from}.${name}`)] : names;
  });
}

function localsOf(node: Node): string[] {
  if (definitionOf(node).type !== 'function_definition') return [];
  const body = bodyOf(definitionOf(node));
  const globals = body.filter(({ type }) => type === 'global_statement').flatMap(namesIn);
  const parameters = parametersOf(node)
    .filter(({ name, fallback }) => name !== fallback)
    .map(({ name }) => name);
  return [...parameters, ...body.flatMap(boundBy)].filter((name) => !globals.includes(name));
}

export function definitionFor(node: Node, programPaths: readonly string[]): Definition {
  const imports = isDefinition(node) ? [] : modulesIn(node);
  const isProgram = imports.some((name) => programPaths.some((path) => isModule(name, path)));
  const own = localsOf(node);
  const reads = node.type.startsWith('import') ? [] : namesIn(node).filter((name) => !own.includes(name));
  // A call has no package for a relative import to start from.
  return { node, text: textOf(node).replace(/^from \.+(?=\w)/, 'from '), binds: boundBy(node), reads, isProgram };
}

/** Python's own, which a test uses and which no `import *` is taken to bring. */
const BUILTINS = new Set(
  `abs all any bool chr dict divmod enumerate filter float frozenset int isinstance iter len list map max min next ord
  print range repr reversed round set sorted str sum tuple type zip`.split(/\s+/),
);

export class Scope {
  private readonly byName = new Map<string, Definition[]>();
  private readonly hasWildcard: boolean;

  constructor(
    readonly definitions: readonly Definition[],
    readonly programPaths: readonly string[],
  ) {
    const variables = new Set(
      definitions.flatMap(({ node, binds }) => (/import|_definition/.test(node.type) ? [] : binds)),
    );
    for (const definition of definitions) {
      // Such as `CASES.append(…)`, or a loop that fills a table.
      const mayChange = /^(for_statement|call)$/.test(contentOf(definition.node).type) || definition.binds.length === 0;
      const isGuard = definition.node.type === 'if_statement' && definition.reads.includes('__name__');
      const changed = mayChange ? definition.reads.filter((name) => variables.has(name)) : [];
      for (const name of isGuard ? [] : new Set([...definition.binds, ...changed]))
        this.byName.set(name, [...(this.byName.get(name) ?? []), definition]);
    }
    this.hasWildcard = definitions.some(({ isProgram, text }) => isProgram && text.endsWith('*'));
  }

  with(more: readonly Definition[]): Scope {
    return new Scope([...this.definitions, ...more], this.programPaths);
  }

  lookUp(name: string): Node | undefined {
    return this.byName.get(name)?.at(-1)?.node;
  }

  /** What the name is assigned, if that happens once. */
  valueOf(name: string): Node | null {
    const [only, other] = this.byName.get(name) ?? [];
    const assignment = only && !other ? contentOf(only.node) : null;
    return textOf(child(assignment, 'left')) === name ? child(assignment, 'right') : null;
  }

  constant(name: string): string | undefined {
    const value = this.valueOf(name);
    return value && isData(value) ? textOf(value) : undefined;
  }

  /** The definitions that these names need, directly or not, in the file's order. */
  neededBy(names: Iterable<string>): Definition[] {
    const needed = new Set<Definition>();
    const pending = new Set(names);
    for (const name of pending) {
      for (const definition of this.byName.get(name) ?? []) {
        needed.add(definition);
        for (const read of definition.reads) pending.add(read);
      }
    }
    return this.definitions.filter((each) => needed.has(each));
  }

  /** Whether the name is the program's, or leads to it. `locals` are a test's own variables. */
  reachesProgram(name: string, locals: ReadonlySet<string>): boolean {
    if (locals.has(name)) return false;
    if (!this.byName.has(name)) return this.hasWildcard && !BUILTINS.has(name);
    return this.neededBy([name]).some(({ isProgram, node }) => isProgram || (this.hasWildcard && isDefinition(node)));
  }

  /** All the imports of the program come too, since a name that is missing from one fails every test of the file. */
  helpersFor(names: Iterable<string>): string[] {
    const needed = new Set(this.neededBy(names));
    const wanted = this.definitions.filter(
      (each) => needed.has(each) || each.isProgram || /^from .* import \*$/.test(each.text),
    );
    return [...new Set(wanted.map(({ text }) => text))].filter((text) => !text.includes('gradescope_utils'));
  }
}
