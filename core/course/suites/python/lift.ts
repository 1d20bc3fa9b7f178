/** One test of unittest's or pytest's as calls. */

import type { Node } from '../../../program/index.js';
import { type Lifted, MAX_CHECKS } from '../reader.js';
import type { Members } from './members.js';
import { Recorder, Unliftable } from './recorder.js';
import { block, bodyOf, decoratorsOf, definitionOf, invocationOf, nameOf, parametersOf, textOf } from './syntax.js';
import { caseOf, parametrizationsOf } from './tables.js';
import { type Located, memberOf, type TestId } from './test-file.js';
import { Walker } from './walk.js';
import { LABEL, wholeTest } from './whole.js';

const MODULE_SET_UP = ['setUpModule', 'setup_module'];
const CLASS_SET_UP = ['setUpClass', 'setup_class', 'setUp', 'setup_method', 'setup'];

function fixtureOf(node: Node | undefined) {
  return (node ? decoratorsOf(node) : []).map(invocationOf).find(({ callee }) => /(^|\.)fixture$/.test(callee));
}

/** Runs what the framework runs before the test: set-up methods, and fixtures. */
function prepare(walker: Walker, recorder: Recorder, { classes }: Located, members: Members, wanted: string[]): void {
  const { scope } = recorder;
  const done = new Set([...recorder.locals, 'capsys', 'capfd', 'monkeypatch']);

  function provide(name: string): void {
    if (done.has(name)) return;
    done.add(name);
    const node = scope.lookUp(`self_${name}`) ?? scope.lookUp(name);
    const fixture = fixtureOf(node);
    if (!node && name === 'tmp_path') recorder.add('tmp_path = Path(".")');
    else if (!node || !fixture || fixture.keywords.params) throw new Unliftable();
    else {
      const args = parametersOf(node).map((each) => each.name);
      args.forEach(provide);
      walker.inline(node, { args, keywords: {} }, fixture.keywords.autouse ? undefined : name);
    }
  }

  const methods = CLASS_SET_UP.flatMap((name) => memberOf(classes, name) ?? []).map(members.functionOf);
  for (const setUp of [...MODULE_SET_UP.flatMap((name) => scope.lookUp(name) ?? []), ...methods])
    walker.inline(setUp, { args: parametersOf(setUp).map(({ name }) => name), keywords: {} });
  const automatic = scope.definitions.filter(({ node }) => fixtureOf(node)?.keywords.autouse === 'True');
  for (const name of [...automatic.map(({ node }) => nameOf(node)), ...wanted]) provide(name);
}

/** `@patch(…)` as `with patch(…) as parameter`. The nearest gives the first parameter. */
function patchesOf(decorators: Node[], parameters: string[]): string[] {
  return decorators.flatMap((decorator) => {
    const { callee, args, keywords } = invocationOf(decorator);
    if (LABEL.test(callee)) return [];
    if (!/(^|\.)patch(\.object|\.dict)?$/.test(callee)) throw new Unliftable();
    const hasValue = callee.endsWith('.dict') || keywords.new || args.length > (callee.endsWith('.object') ? 2 : 1);
    return hasValue ? textOf(decorator) : `${textOf(decorator)} as ${parameters.shift()}`;
  });
}

export function lift(located: Located, id: TestId, members: Members, outer: Members['scope']): Lifted[] {
  const recorder = new Recorder(members.scope);
  const walker = new Walker(recorder);
  const test = located.classes.length > 0 ? members.functionOf(located.test) : located.test;
  const owners = [test, ...located.classes.slice(0, 1)];
  const values = caseOf(parametrizationsOf(owners), id.case ?? 0, recorder.valueOf);
  if (!values) return [];
  try {
    const parameters = parametersOf(test).map(({ name }) => name);
    const patches = patchesOf(
      owners.flatMap((owner) => decoratorsOf(owner).reverse()),
      parameters,
    );
    walker.walk(values);
    prepare(walker, recorder, located, members, parameters);
    const body = bodyOf(definitionOf(test))
      .filter(({ type }) => type !== 'global_statement')
      .map(textOf);
    walker.walk(patches.length > 0 ? [block(`with ${patches.join(', ')}`, body)] : body);
    if (recorder.lifted.length > 0 && recorder.lifted.length <= MAX_CHECKS) return recorder.lifted;
  } catch (error) {
    if (!(error instanceof Unliftable)) throw error;
  }
  // A longer table's other rows are left to the whole test.
  return [...recorder.lifted.slice(0, MAX_CHECKS - 1), ...wholeTest(located, values, outer)];
}
