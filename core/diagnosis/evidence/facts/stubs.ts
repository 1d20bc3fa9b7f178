/** Functions that have not been written yet. */

import { lineAt, type Routine, type Statement, spelling } from '../../../program/index.js';
import { codeOf, otherSources } from '../../files/context.js';
import type { Clue } from '../clue.js';
import { printsOutput, readsInput } from './effects.js';
import type { Subject } from './fact.js';

const NOTHING = /^(pass|\.\.\.|;|[rf]?["'][\s\S]*["']|raise NotImplemented.*|throw (new )?.*|\( void \) \w+ ;)$/;
const PLACEHOLDER = /^return( (None|null|NULL|nullptr|0|0\.0|-1|- 1|[Ff]alse|[Tt]rue|""|''|\[ \]|\( \)|\{ \}))?( ;)?$/;

/** Empty, or with only what a template holds so that it compiles. */
export function isStub({ body }: Routine): boolean {
  const [first, ...rest] = body.statements.map(({ node }) => spelling(node)).filter((text) => !NOTHING.test(text));
  return first === undefined || (rest.length === 0 && PLACEHOLDER.test(first));
}

export const isConstructor = ({ name, owner }: Routine): boolean =>
  owner !== '' && (name === owner || name === '__init__');

function isNamedIn(text: string, name: string): boolean {
  return text.split(/\W+/).includes(name);
}

/** The functions that the tests call and the program lacks. Only those that the student has been told of. */
export function missingFunctions({ program, problem, reference }: Subject): string[] {
  const calls = problem.tests.filter(({ input }) => input.kind !== 'stdin');
  const told = [problem.statement, ...calls.map((test) => (test.public ? codeOf(test) : ''))].join('\n');
  const given = [problem.settings.prelude, ...otherSources(problem)].join('\n');
  const isDefined = (name: string): boolean =>
    program.tokens.some(({ text, field }) => text === name && field !== 'function');
  return (program.grammar.typed ? [] : [...new Set(reference.routines.flatMap(({ owner, name }) => [owner, name]))])
    .filter((name) => name !== '' && !isDefined(name) && !isNamedIn(given, name))
    .filter((name) => isNamedIn(told, name) && calls.some((test) => isNamedIn(codeOf(test), name)));
}

function isNeeded({ program, reference }: Subject, routine: Routine): boolean {
  const { name, returnType, body } = routine;
  if (name === '' || name === 'main' || (program.grammar.typed && returnType === '')) return false;
  const model = reference.routines.find((each) => each.name === name);
  if (model) return !isStub(model);
  // A helper of the student's own may rightly return a constant.
  const isCalled = program.tokens.some(
    ({ text, field, parent }) => text === name && (field === 'function' || parent?.type === 'method_invocation'),
  );
  return isCalled && !body.statements.some(({ kind }) => kind === 'return');
}

/** A whole program that at most reads its input. */
function isBlank({ program, problem }: Subject): boolean {
  const isSetUp = ({ kind, node, bodies }: Statement): boolean =>
    kind === 'declaration' ||
    /import/.test(node.type) ||
    (bodies.length === 0 && readsInput(node)) ||
    [NOTHING, PLACEHOLDER].some((form) => form.test(spelling(node)));
  const isWhole = problem.tests[0]?.input.kind === 'stdin' && !problem.settings.entry;
  const callsOthers =
    problem.settings.files !== undefined &&
    program.statements.some(({ node }) => spelling(node).includes('(') && !readsInput(node));
  return isWhole && !callsOthers && !printsOutput(program.root) && program.statements.every(isSetUp);
}

function notStarted(line: number, within: string | null): Clue {
  const names = { name: within ?? 'main' };
  return { place: { line, within }, cause: 'not-started', names, evidence: { kind: 'fact' }, certain: true, mends: [] };
}

export function stubsIn(subject: Subject): Routine[] {
  return subject.program.routines.filter((routine) => isStub(routine) && isNeeded(subject, routine));
}

/** `stubs` are in the order in which to write them. */
export function unwrittenParts(subject: Subject, stubs = stubsIn(subject)): Clue[] {
  const { source, routines, tokens } = subject.program;
  const lastLine = lineAt(source, source.trimEnd().length);
  const firstUseOf = (name: string): number => {
    const use = tokens.find(({ text }) => text === name);
    return use ? lineAt(source, use.start) : lastLine;
  };
  const parts = [
    ...stubs.map(({ name, node }) => notStarted(lineAt(source, node.start), name)),
    ...missingFunctions(subject).map((name) => notStarted(firstUseOf(name), name)),
  ];
  if (parts.length > 0 || !isBlank(subject)) return parts;
  const main = routines.find(({ name }) => name === 'main');
  return [notStarted(main ? lineAt(source, main.node.start) : lastLine, null)];
}
