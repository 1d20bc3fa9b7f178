/** Tests that cannot go the way that their author meant. */

import {
  type Body,
  clausesOf,
  contentOf,
  descendants,
  type Edit,
  editOf,
  indentAt,
  joined,
  leaves,
  type Node,
  type Program,
  piece,
  replaceNode,
  replaceRange,
  replaceStatements,
  type Statement,
  spelling,
  structural,
  textOf,
  together,
  withoutBrackets,
} from '../../../program/index.js';
import { lineOf } from '../clue.js';
import { type Comparison, comparisonOf, samplesFor, truthOf } from './comparisons.js';
import { expressionOf, isAlike, isPure, nextAfter } from './effects.js';
import type { Detector, Fact } from './fact.js';

/** How far back a chain of tests is followed. The work grows with the cube of this. */
const MAX_CHAIN = 16;
/** Tokens of a condition that is worked out. */
const MAX_CONDITION = 80;

const isLoneIf = (statement: Statement | undefined): statement is Statement =>
  statement?.kind === 'if' && statement.bodies.length === 1;

/** Both are named, since the hint may be shown under either. */
function linesOf(program: Program, test: Statement, earlier: Statement): Record<string, string> {
  return { line: String(lineOf(program, test)), earlierLine: String(lineOf(program, earlier)) };
}

export const straySemicolons: Detector = ({ program }) =>
  program.statements.flatMap((statement): Fact[] => {
    const [body, otherwise] = statement.bodies;
    const semicolon = body && body.last - body.first === 1 ? program.tokens[body.first] : undefined;
    if (semicolon?.text !== ';' || otherwise || statement.kind === 'other' || statement.node.type === 'do_statement')
      return [];
    const next = program.tokens[semicolon.last];
    if (!next || next.text === '}') return [];
    const isOnOwnLine = /\n\s*$/.test(program.source.slice(statement.start, semicolon.start));
    const looksInside =
      next.text === '{' || indentAt(program, next.start).length > indentAt(program, statement.start).length;
    // A loop may do all of its work in its header.
    if (isOnOwnLine || (statement.kind === 'loop' && !looksInside)) return [];
    const mends = [editOf(program, [structural(piece(semicolon.start, semicolon.end, ''))])];
    const name = program.tokens[statement.first]?.text ?? '';
    return [
      {
        at: semicolon,
        cause: 'stray-semicolon',
        names: { name },
        certain: statement.kind === 'if' || next.text === '{',
        mends,
      },
    ];
  });

/** The values that a body may leave in the thing that `subject` spells, by a plain assignment. */
function assignedIn(program: Program, body: Body | undefined, subject: Node): Node[] {
  if (!body || leaves(body)) return [];
  return body.statements.reduce<Node[]>((values, statement) => {
    const { type = '', children: [target, operator, value] = [] } = expressionOf(statement) ?? {};
    const isSet = program.grammar.assignments.includes(type) && operator?.text === '=';
    if (isSet && target && value && isAlike(target, subject)) return [value];
    const branches = statement.kind === 'if' ? statement.bodies : [];
    return values.concat(branches.flatMap((each) => assignedIn(program, each, subject)));
  }, []);
}

/** The equalities that must all hold for the condition to. */
function equalitiesIn(program: Program, condition: Node | null): Comparison[] {
  const [left, operator, right] = condition ? withoutBrackets(condition).children : [];
  if (left && right && operator?.text === program.grammar.words.and)
    return [left, right].flatMap((side) => equalitiesIn(program, side));
  const comparison = condition && comparisonOf(program, condition);
  return comparison?.operator === '==' ? [comparison] : [];
}

function retestOf(program: Program, run: Statement[], tests: Comparison[][], i: number, subject: Node): Fact[] {
  const first = run[i] as Statement;
  const values = assignedIn(program, first.bodies[0], subject);
  // With what is known once the first branch has run.
  const agrees = (test: Comparison): boolean =>
    (tests[i] ?? []).every(
      (each) =>
        !isAlike(each.subject, test.subject) ||
        (each.subject === subject ? values : [each.constant]).some((value) => isAlike(value, test.constant)),
    );
  const isOfSubject = (j: number): boolean => tests[j]?.some((each) => isAlike(each.subject, subject)) ?? false;
  const again = run.find((_, j) => j > i && isOfSubject(j) && tests[j]?.every(agrees));
  if (!again) return [];
  const link = program.grammar.braces ? 'else ' : 'el';
  const linked = run.filter((_, j) => isOfSubject(j) && isOfSubject(j - 1));
  const pieces = linked.map(({ start }) => structural(piece(start, start, link, 2)));
  const names = { name: textOf(program, subject), ...linesOf(program, again, first) };
  // A machine of states may mean to fall into its next state, but not to leave that at once too.
  const certain = assignedIn(program, again.bodies[0], subject).length > 0;
  return [
    { at: again, cause: 'retested', names, certain, mends: linked.includes(again) ? [editOf(program, pieces)] : [] },
  ];
}

function retestIn(program: Program, run: Statement[]): Fact[] {
  const tests = run.map(({ condition }) => equalitiesIn(program, condition));
  const facts = tests.flatMap((each, i) => each.flatMap(({ subject }) => retestOf(program, run, tests, i, subject)));
  return facts.slice(0, 1);
}

/** Separate `if`s, of which one sets a variable to the very value that a later one looks for. */
export const retests: Detector = ({ program }) =>
  program.statements.flatMap((first) => {
    const { statements } = first.parent;
    if (!isLoneIf(first) || isLoneIf(statements[statements.indexOf(first) - 1])) return [];
    const run = [first];
    for (let next = nextAfter(first); next?.kind === 'if' && isLoneIf(run.at(-1)); next = nextAfter(next))
      run.push(next);
    return retestIn(program, run.slice(0, MAX_CHAIN));
  });

/** The `if`s whose tests must all have failed for this one to be reached, the nearest first. */
export function failedBefore(statement: Statement, count = MAX_CHAIN): Statement[] {
  const { form, owner, statements } = statement.parent;
  const previous = statements[statements.indexOf(statement) - 1];
  const earlier = form === 'chain' ? owner : isLoneIf(previous) && leaves(previous.bodies[0] as Body) ? previous : null;
  return earlier?.condition && count > 0 ? [earlier, ...failedBefore(earlier, count - 1)] : [];
}

export function swapped(program: Program, a: Statement, b: Statement): Edit | null {
  const become = ({ condition, bodies: [body] }: Statement, other: Statement): (Edit | null)[] => {
    const [first, last] = [body?.statements[0], body?.statements.at(-1)];
    if (!condition || !other.condition || !first || !last) return [null];
    return [
      replaceRange(program, condition, textOf(program, other.condition)),
      replaceStatements(program, first, last, contentOf(program, other.bodies[0] as Body)),
    ];
  };
  return together([...become(a, b), ...become(b, a)]);
}

/** `n % 400 == 0`, as `n` and 400. */
const multipleIn = (test: Node): string[] =>
  /^(.+) % (\d+) == 0$/.exec(spelling(withoutBrackets(test)))?.slice(1) ?? [];

/** Whether the one test cannot hold without the other, as far as their form shows. */
function implies(program: Program, test: Node, other: Node): boolean {
  const [left, operator, right] = withoutBrackets(test).children;
  if (isAlike(test, other)) return true;
  if (left && right && operator?.text === program.grammar.words.and)
    return [left, right].some((side) => implies(program, side, other));
  const [[subject = '', multiple], [same, factor]] = [multipleIn(test), multipleIn(other)];
  return /^\w+$/.test(subject) && subject === same && Number(multiple) % Number(factor) === 0;
}

function coverOf(program: Program, condition: Node, earlier: Statement[]): Statement | undefined {
  const twin = earlier.find((each) => implies(program, condition, each.condition as Node));
  const subject = clausesOf(program, condition).flatMap((clause) => comparisonOf(program, clause) ?? [])[0]?.subject;
  if (twin || !subject) return twin;
  const values = samplesFor(program, subject, [condition, ...earlier.map((each) => each.condition as Node)]);
  const takers = values
    .filter((value) => truthOf(program, condition, subject, value) !== false)
    .map((value) => earlier.findLast((each) => truthOf(program, each.condition as Node, subject, value)));
  return takers.includes(undefined) ? undefined : takers[0];
}

export const deadBranches: Detector = ({ program }) =>
  program.statements.flatMap((statement): Fact[] => {
    const { kind, condition, bodies } = statement;
    const earlier = kind === 'if' ? failedBefore(statement) : [];
    const isPlain = ({ condition: test }: Statement): boolean =>
      test !== null && test.last - test.first <= MAX_CONDITION && isPure(program, test);
    if (!condition || ![statement, ...earlier].every(isPlain)) return [];
    const cover = coverOf(program, condition, earlier);
    const content = (body: Body | undefined): string => (body ? contentOf(program, body).replace(/\s/g, '') : '');
    // A branch that repeats the one that covers it is needless, and no bug.
    if (!cover || content(cover.bodies[0]) === content(bodies[0])) return [];
    const names = linesOf(program, statement, cover);
    return [
      { at: condition, cause: 'dead-branch', names, certain: true, guesses: [swapped(program, cover, statement)] },
    ];
  });

function isLogical({ grammar }: Program, node: Node | null): boolean {
  return node !== null && [grammar.words.and, grammar.words.or].includes(node.children[1]?.text ?? '');
}

/** The parts of `a || b || c`. */
function operandsOf(node: Node): Node[] {
  const [left, operator, right] = node.children as [Node, Node, Node];
  return [...(left.children[1]?.text === operator.text ? operandsOf(left) : [left]), right];
}

function settledTest(program: Program, node: Node): Fact[] {
  const operands = operandsOf(node);
  const subject = comparisonOf(program, operands[0] as Node)?.subject;
  const isOfSubject = (each: Node): boolean => isAlike(comparisonOf(program, each)?.subject ?? each, subject as Node);
  if (!subject || operands.length > MAX_CHAIN || !operands.every(isOfSubject)) return [];
  const [truth, ...others] = new Set(
    samplesFor(program, subject, [node]).map((value) => truthOf(program, node, subject, value)),
  );
  if (truth === undefined || others.length > 0) return [];
  const { and, or } = program.grammar.words;
  const flipped = operands
    .map((each) => textOf(program, each))
    .reduce((a, b) => joined(program, a, truth ? and : or, b));
  const names = { code: textOf(program, node), name: textOf(program, subject) };
  return [
    {
      at: node,
      cause: truth ? 'true-for-all' : 'true-for-none',
      names,
      certain: true,
      mends: [replaceNode(program, node, flipped)],
    },
  ];
}

/** `x == 1 or 2`. */
function bareAlternatives(program: Program, node: Node): Fact[] {
  const { numbers, strings, characters, words } = program.grammar;
  const [first, ...rest] = operandsOf(node).map(withoutBrackets);
  const [subject, operator] = first?.children ?? [];
  const bare = rest.filter(({ type }) => [...numbers, ...strings, ...characters, 'list', 'tuple'].includes(type));
  if (!subject || !bare[0] || operator?.text !== (node.children[1]?.text === words.or ? '==' : '!=')) return [];
  const compared = (each: Node) =>
    replaceRange(program, each, `${textOf(program, subject)} ${operator.text} ${textOf(program, each)}`);
  const names = { code: textOf(program, bare[0]), name: textOf(program, subject) };
  return [{ at: bare[0], cause: 'uncompared-value', names, certain: true, mends: [together(bare.map(compared))] }];
}

export const settledTests: Detector = ({ program }) =>
  descendants(program.root)
    .filter((node) => isLogical(program, node) && node.parent?.children[1]?.text !== node.children[1]?.text)
    .flatMap((node) => [...settledTest(program, node), ...bareAlternatives(program, node)]);
