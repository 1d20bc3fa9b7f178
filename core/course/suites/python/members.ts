/** A test class taken apart: its methods as functions, and the attributes of `self` as variables. */

import { child, type Node } from '../../../program/index.js';
import { definitionFor, type Scope } from './scope.js';
import {
  block,
  bodyOf,
  boundBy,
  definitionOf,
  isDefinition,
  isFormatted,
  nameOf,
  namesIn,
  parse,
  partsOf,
  rewrite,
  textOf,
} from './syntax.js';
import { membersOf } from './test-file.js';

export const isTest = (member: Node): boolean => isDefinition(member) && /^test/.test(nameOf(member));

export interface Members {
  /** With the class's members in it. */
  scope: Scope;
  /** A method as a function, with its decorators. */
  functionOf(method: Node): Node;
}

export function takeApart(classes: readonly Node[], outer: Scope): Members {
  const members = classes.toReversed().flatMap(membersOf);
  const source = classes.map(textOf).join('\n');
  const assigned = [...source.matchAll(/\b(?:self|cls)\.(\w+)(?=(?:, [\w., ]+)?(?::.*?)? [-+*]?= ?|=[^=])/g)].map(
    ([, name]) => name,
  );
  const own = new Set([...members.flatMap(boundBy), ...assigned]);
  const used = new Set(
    members.flatMap((member) => (isDefinition(member) ? namesIn(child(definitionOf(member), 'body') as Node) : [])),
  );
  const variableFor = (name: string) => (used.has(name) || outer.lookUp(name) ? `self_${name}` : name);

  function withoutSelf(text: string): string {
    const change = (all: string, name: string) => (own.has(name) ? variableFor(name) : all);
    return rewrite(text, (node) => {
      if (isFormatted(node)) return node.text.replace(/\b(?:self|cls)\.(\w+)/g, change);
      const isOwn = node.type === 'attribute' && /^(self|cls)$/.test(child(node, 'object')?.text ?? '');
      return isOwn ? change(textOf(node), textOf(child(node, 'attribute'))) : undefined;
    });
  }

  function functionOf(method: Node): Node {
    const definition = definitionOf(method);
    const decorators = method.children.filter(({ type }) => type === 'decorator').map(textOf);
    const parameters = partsOf(child(definition, 'parameters'))
      .map(textOf)
      .filter((each) => !/^(self|cls)$/.test(each));
    const original = bodyOf(definition);
    const body = original.map((each) => withoutSelf(textOf(each)));
    const locals = original.flatMap(boundBy);
    const globals = new Set(boundBy(parse(body.join('\n'))).filter((name) => !locals.includes(name)));
    const lines = [...(globals.size > 0 ? [`global ${[...globals].join(', ')}`] : []), ...body];
    const header = `def ${variableFor(nameOf(method))}(${parameters.join(', ')})`;
    const kept = decorators.filter((each) => !/^@(static|class)method$/.test(each));
    return parse([...kept, block(header, lines)].join('\n')).children[0] as Node;
  }

  const definitions = members.flatMap((member) => {
    if (isTest(member)) return [];
    if (definitionOf(member).type === 'function_definition') return [functionOf(member)];
    return partsOf(parse(textOf(member).replace(/^(class )?(\w+)/, (_, word = '', name) => word + variableFor(name))));
  });
  return { scope: outer.with(definitions.map((node) => definitionFor(node, outer.programPaths))), functionOf };
}
