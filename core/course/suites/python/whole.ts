/** A test that cannot be taken apart, as one call that says whether it passes. The search can use it, but it shows nothing. */

import { child, type Node } from '../../../program/index.js';
import type { Lifted } from '../reader.js';
import { isTest } from './members.js';
import type { Scope } from './scope.js';
import {
  block,
  boundBy,
  decoratorsOf,
  definitionOf,
  invocationOf,
  isDefinition,
  nameOf,
  namesIn,
  parametersOf,
  parse,
  textOf,
} from './syntax.js';
import { type Located, lastNamed, memberOf, membersOf } from './test-file.js';

/** Decorators that say something about a test, and change nothing in how it runs. */
export const LABEL = /(^|\.)(mark\.\w+|fixture|skip\w*|weight|number|visibility|hide_errors|tags|timeout)$/;

const PASSES = `def passes(test):
    try:
        test()
    except AssertionError:
        return False
    return True`;

function decorated(node: Node, definition = textOf(definitionOf(node))): string {
  const decorators = decoratorsOf(node).filter((each) => !LABEL.test(invocationOf(each).callee));
  return [...decorators.map((each) => `@${textOf(each)}`), definition].join('\n');
}

/** With this test alone, and the members that it needs. */
function classFor(owner: Node, { test, classes }: Located): string {
  const all = classes.flatMap(membersOf).filter((member) => isDefinition(member) && !isTest(member));
  const needed = new Set([test, ...all.filter((member) => /^(set_?up|tear_?down|__)/i.test(nameOf(member)))]);
  for (const member of needed)
    for (const other of all) if (textOf(member).includes(`.${nameOf(other)}`)) needed.add(other);
  const members = membersOf(owner).filter((member) => needed.has(member) || !isDefinition(member));
  const header = `class ${nameOf(owner)}${textOf(child(definitionOf(owner), 'superclasses'))}`;
  return decorated(
    owner,
    block(
      header,
      members.map((member) => decorated(member)),
    ),
  );
}

/** Adds the fixtures' definitions and a call of each, in an order that works. False if one is pytest's own. */
function provide(names: string[], scope: Scope, helpers: string[], setup: string[]): boolean {
  return names.every((name) => {
    if (boundBy(parse(setup.join('\n'))).includes(name)) return true;
    const fixture = lastNamed(
      scope.definitions.map(({ node }) => node),
      name,
    );
    const parameters = fixture ? parametersOf(fixture).map((each) => each.name) : [];
    if (!fixture || parameters.includes(name) || !provide(parameters, scope, helpers, setup)) return false;
    helpers.push(decorated(fixture));
    const call = `${name}(${parameters.join(', ')})`;
    return setup.push(`${name} = ${/^[ \t]+yield\b/m.test(textOf(fixture)) ? `next(${call})` : call}`) > 0;
  });
}

/** `values` are the statements that give a case's parameters. `scope` is the file's. */
export function wholeTest(located: Located, values: readonly string[], scope: Scope): Lifted[] {
  const { test, classes } = located;
  const [owner] = classes;
  const own = owner ? classes.toReversed().map((each) => classFor(each, located)) : [decorated(test)];
  const setup = [...values];
  const has = (name: string) => memberOf(classes, name) !== undefined;
  let text: string;
  if (owner && classes.some((each) => /TestCase/.test(textOf(child(definitionOf(each), 'superclasses'))))) {
    if (has('setUpClass')) setup.push(`${nameOf(owner)}.setUpClass()`);
    text = `${nameOf(owner)}("${nameOf(test)}").debug`;
  } else {
    const names = parametersOf(test)
      .map(({ name }) => name)
      .filter((name) => name !== 'self');
    if (!provide(names, scope, own, setup)) return [];
    if (owner) setup.push(`tests = ${nameOf(owner)}()`);
    if (has('setup_method')) setup.push('tests.setup_method(*[None][: tests.setup_method.__code__.co_argcount - 1])');
    text = `lambda: ${owner ? 'tests.' : ''}${nameOf(test)}(${names.join(', ')})`;
  }
  const defined = own.flatMap((each) => boundBy(parse(each)));
  const names = namesIn(parse([...own, ...setup].join('\n'))).filter((name) => !defined.includes(name));
  const helpers = [...scope.helpersFor(names), ...own, PASSES];
  const call = { kind: 'call', text: `passes(${text})`, helpers, whole: true } as const;
  return [{ call: { ...call, ...(setup.length > 0 && { setup: setup.join('\n') }) }, expect: 'True' }];
}
