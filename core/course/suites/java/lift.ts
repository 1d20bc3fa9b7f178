/** A test's assertions as calls. One that does not compile, or that the reference cannot answer, is dropped later. */

import type { Call, Settings } from '../../../../sandboxes/sandbox.js';
import { child, type Node } from '../../../program/index.js';
import type { Lifted } from '../reader.js';
import { casesOf, parametersOf } from './cases.js';
import { classOf } from './claims.js';
import { isTest, type Located, packageOf } from './located.js';
import { type Expression, withSetup } from './setup.js';
import { bodyWith, readStatements, type Stated } from './statements.js';
import { classesOf, declaration, type Scope, type Step, stepsOf } from './steps.js';
import {
  annotation,
  codeOf,
  declaredBy,
  element,
  isType,
  membersOf,
  nameOf,
  namesIn,
  partsOf,
  rootOf,
  stringOf,
  textOf,
} from './syntax.js';

/** Such a class's tests get values from elsewhere, or go on from where the last one stopped. */
const NOT_SELF_CONTAINED = /^(RunWith|FixMethodOrder|TestMethodOrder)$/;
const BEFORE = [/^Before(All|Class)$/, /^Before(Each)?$/];
const LIFECYCLE = /^((Before|After)(All|Class|Each)?|Rule|ClassRule|Nested)$/;
const FRAMEWORK = /^import (static )?(org\.(junit|assertj|hamcrest)|junit)\./;
/** Of sandboxes/java/runner/Checks.java. */
const CHECKS = ['passes', 'sizeOf', 'inAnyOrder', 'asSet'].map((name) => `import static rung.Checks.${name};`);

const isField = ({ type }: Node) => type === 'field_declaration';
const isSetUp = (member: Node, kind: RegExp) =>
  annotation(member, kind) !== undefined ||
  (nameOf(member) === 'setUp' && kind.test('Before') && !annotation(member, LIFECYCLE));

function withDefault({ code, declares }: Step): Step {
  if (!declares || declares.value) return { code, ...(declares && { declares }) };
  const value = declares.type === 'boolean' ? 'false' : /^[a-z]+$/.test(declares.type) ? '0' : 'null';
  return declaration({ ...declares, value });
}

/** The members that this code uses, directly or through each other, in the order of the file. */
function membersFor(code: string, all: readonly Node[]): Node[] {
  const names = namesIn(code);
  const used = new Set<Node>();
  for (let size = -1; size < used.size; ) {
    size = used.size;
    for (const member of all.filter((each) => !used.has(each) && declaredBy(each).some((name) => names.has(name)))) {
      used.add(member);
      for (const name of namesIn(textOf(member))) names.add(name);
    }
  }
  return all.filter((member) => used.has(member));
}

/** The fields become local variables, but for those that a helper method uses. */
function scopeOf(test: Located, body: readonly Node[], imports: readonly string[], settings: Settings) {
  const all = test.owners.flatMap(membersOf);
  const before = BEFORE.flatMap((kind) => all.filter((member) => isSetUp(member, kind)));
  const types = new Set([...test.file.root.children.filter(isType), ...test.aids]);
  const usable = [...all, ...types].filter(
    (each) => !isTest(each) && !before.includes(each) && !test.owners.includes(each) && !annotation(each, LIFECYCLE),
  );
  const statements = before.flatMap((method) => partsOf(child(method, 'body')));
  const used = membersFor([...statements, ...body].map(textOf).join('\n'), usable);
  const shared = membersFor(used.flatMap((each) => (isField(each) ? [] : textOf(each))).join('\n'), usable);
  const locals = new Set(
    [...statements, ...body].flatMap((each) => (/^local_var/.test(each.type) ? declaredBy(each) : [])),
  );
  const fields = used.filter((each) => !shared.includes(each)).flatMap(stepsOf);
  const members = new Map<string, Node[]>();
  for (const member of shared)
    for (const name of declaredBy(member)) members.set(name, [...(members.get(name) ?? []), member]);
  const scope: Scope = {
    steps: fields.filter(({ declares }) => !locals.has(declares?.name ?? '')).map(withDefault),
    fields: shared.filter(isField).flatMap(stepsOf),
    members,
    ...classesOf(imports, settings),
  };
  return { scope, shared, statements };
}

/** What replaces System.in or System.out becomes the call's own input or answer. */
function withStreams({ steps, text }: Expression, scope: Scope): Expression & Pick<Call, 'stdin' | 'prints'> {
  const typed = /^System\.setIn\(new ByteArrayInputStream\((".*")\.getBytes\([\w.]*\)\)\);$/;
  const [feed, ...feeds] = steps.filter(({ code }) => code.startsWith('System.setIn('));
  const stdin = feeds.length === 0 ? stringOf(typed.exec(feed?.code ?? '')?.[1] ?? '') : undefined;
  const rest = steps.filter((step) => stdin === undefined || step !== feed);
  const input = stdin === undefined ? {} : { stdin };
  const buffer = /^(\w+)\.toString\(\)$/.exec(text)?.[1];
  const capture = rest.findIndex(({ code }) => code.startsWith(`System.setOut(new PrintStream(${buffer}`));
  const [act, ...more] = rest.slice(capture + 1).filter(({ declares }) => !declares);
  if (capture < 0 || !act || more.length > 0 || act !== rest.at(-1) || !/^[\w.]+( \w+)?\(.*\);$/s.test(act.code))
    return { steps: rest, text, ...input };
  const others = rest.filter((step, at) => at !== capture && step !== act);
  return { ...withSetup(act.code.slice(0, -1), { ...scope, steps: others }, false), ...input, prints: true };
}

/** The imports of the files that these are in. */
function importsAround(nodes: readonly Node[]): string[] {
  const header = [...new Set(nodes.map(rootOf))].flatMap(({ children }) => children);
  return [...new Set(header.filter(({ type }) => type === 'import_declaration').map(codeOf))];
}

const importsAid = (line: string, { aids }: Located) => aids.some((each) => line.endsWith(`.${nameOf(each)};`));

/** The test's, unless it uses a class that is in the program's package, and may reach what only that package can. */
function packageFor(test: Located, used: readonly Node[], imports: readonly string[]): string {
  const homes = used.filter((each) => test.aids.includes(each)).map((each) => packageOf({ root: rootOf(each) }));
  const isImported = (home: string) => imports.some((line) => line.replace(/\.\w+;$/, '') === `import ${home}`);
  return homes.find(isImported) ?? test.packageName;
}

function importsFor(code: string, imports: readonly string[]): string[] {
  const names = namesIn(code);
  const asserts = /\b(assert[A-Z]\w*|fail)\(/.test(code);
  return [...imports, ...CHECKS].filter((line) => {
    const name = /([\w*]+);$/.exec(line)?.[1] ?? '';
    return name === '*' ? asserts || !FRAMEWORK.test(line) : names.has(name);
  });
}

/** `@Test(expected = …)`, which the last statement is taken to meet. */
function expectedOf(test: Located, scope: Scope): Stated[] {
  const type = classOf(element(annotation(test.node, /^Test$/), 'expected'));
  const last = scope.steps.at(-1);
  const text = last?.declares?.value ?? last?.code.replace(/;$/, '');
  return type && text ? [{ text, raises: { type }, steps: scope.steps.slice(0, -1) }] : [];
}

export function lift(test: Located, settings: Settings): Lifted[] {
  const parameters = parametersOf(test.node);
  const args = parameters.length > 0 ? (casesOf(test)?.[(test.invocation ?? 0) - 1]?.args ?? []) : [];
  const given = parameters.flatMap((_, at) => args[at] ?? []);
  if (given.length < parameters.length || test.owners.some((type) => annotation(type, NOT_SELF_CONTAINED))) return [];
  const imports = importsAround(test.owners);
  const isJupiter =
    !imports.some((line) => /org\.junit\.Assert\b|junit\.framework/.test(line)) &&
    imports.some((line) => line.includes('org.junit.jupiter'));
  const body = bodyWith(test.node, given);
  const { scope, shared, statements } = scopeOf(test, body, imports, settings);
  readStatements(statements, scope, isJupiter);
  const stated = [...readStatements(body, scope, isJupiter), ...expectedOf(test, scope)];

  return stated.map(({ text: claimed, steps: earlier, expect, compare, raises }) => {
    const own = {
      ...scope,
      steps: earlier.map((step) => (step.declares ? step : { code: step.code.replace(/^this\./, '') })),
    };
    const { steps, text, ...streams } = withStreams(withSetup(claimed, own, raises !== undefined), own);
    const setup = steps.map(({ code }) => code).join('\n');
    const expected =
      expect === undefined
        ? undefined
        : withSetup(expect, { ...own, steps: own.steps.filter((step) => step.declares) }, false);
    const isStandalone =
      expected?.steps.length === 0 && !own.steps.some((step) => !step.declares && step.code.startsWith(`${expect}.`));
    const code = [setup, text, raises?.type, isStandalone ? expected.text : ''].join('\n');
    const used = membersFor(code, shared);
    const members = used.map(textOf);
    const needed = importsAround([...test.owners, ...used]).filter((line) => !importsAid(line, test));
    const packageName = packageFor(test, used, needed);
    const helpers = [
      ...(packageName ? [`package ${packageName};`] : []),
      ...importsFor([code, ...members].join('\n'), needed),
      ...members,
    ];
    const call: Call = {
      kind: 'call',
      text,
      ...(setup && { setup }),
      ...(helpers.length > 0 && { helpers }),
      ...streams,
    };
    return {
      call: { ...call, ...(raises && { raises }) },
      ...(isStandalone && { expect: expected.text }),
      ...(compare && { compare }),
    };
  });
}
