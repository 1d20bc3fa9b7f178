import type { Splice } from '../../../sandboxes/sandbox.js';
import {
  argumentsOf,
  child,
  clausesOf,
  compose,
  contains,
  contentOf,
  deleteElse,
  deleteStatement,
  descendants,
  type Edit,
  type Node,
  type Program,
  parse,
  parsesCleanly,
  piece,
  render,
  replaceNode,
  replaceStatement,
  spelling,
  statementAt,
  structural,
  textOf,
  withoutBrackets,
} from '../../program/index.js';
import { isChanged, type Revision, revisionOf } from '../ranking/revision.js';
import { withNamesTraded, withOwnNames } from '../ranking/tidy.js';
import { applyHunks, editBetween, hunksBetween } from './hunks.js';
import { inOwnLayout, tokenChanges } from './own-layout.js';
import { Screener } from './screener.js';
import type { RepairTask } from './task.js';

const MAX_ROUNDS = 3;
/** Simplifications screened in one round, those that save most first. */
const MAX_TRIED = 60;
const MAX_CLAUSES = 4;

export interface Version {
  edits: Edit[];
  code: string;
  cost: number;
}

/**
 * Brings a passing program nearer to the student's, by undoing changes that it does not need and dropping what it
 * added to no purpose. Edits borrowed from a peer or made in several passes often carry such things.
 */
export async function polish(task: RepairTask, own: Program, fix: string): Promise<string> {
  let code = inOwnLayout(task.grammar, task.code, fix);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const simpler = await simplified(task, own, code);
    if (!simpler) break;
    code = inOwnLayout(task.grammar, task.code, simpler);
  }
  return code;
}

async function simplified(task: RepairTask, own: Program, code: string): Promise<string | null> {
  const program = parse(task.problem.language, code);
  const screener = new Screener(task, program);
  const current = task.costOf(code);
  const cheaper = (selections: Edit[][]): Version[] =>
    selections
      .map((edits) => {
        const text = render(code, compose(edits) ?? []);
        return { edits, code: text, cost: task.costOf(text) };
      })
      .filter((version) => version.cost < current && parsesCleanly(program.grammar, version.code))
      .sort((a, b) => a.cost - b.cost);

  const revision = revisionOf(own, program);
  const renamings = [...withOwnNames(revision), ...withNamesTraded(revision)].map((text) => editBetween(code, text));
  const edits = [
    ...renamings,
    ...undoings(program, task.code),
    ...droppings(program),
    ...unwrappings(revision),
    ...ownClauses(revision),
  ];
  const versions = cheaper(edits.map((edit) => [edit])).slice(0, MAX_TRIED);
  const singly = await asGood(screener, versions);
  const jointly: Edit[][] = [];
  for (const { edits } of singly) {
    const more = [...(jointly.at(-1) ?? []), ...edits];
    if (compose(more)) jointly.push(more);
  }
  const all = [...singly, ...(await asGood(screener, cheaper(jointly.slice(1))))];
  return all.sort((a, b) => a.cost - b.cost)[0]?.code ?? null;
}

/** The versions that pass every test that the program itself does. */
export async function asGood<T extends Version>(screener: Screener, versions: T[]): Promise<T[]> {
  const { task } = screener;
  let left = versions;
  for (const tests of [task.active, task.everyTest.filter((test) => !task.active.includes(test))]) {
    if (left.length === 0 || tests.length === 0) break;
    const [own, ...results] = await screener.screen([[], ...left.map(({ edits }) => edits)], tests);
    const passed = (runs: typeof own, i: number): boolean => {
      const run = runs?.[i];
      return run !== undefined && task.credit(tests[i] as number, run) === 1;
    };
    left = left.filter(
      (_, version) => own && tests.every((_test, i) => passed(results[version], i) || !passed(own, i)),
    );
  }
  return left;
}

/** Edits that each put back one changed run of lines, or of tokens. */
function undoings(program: Program, original: string): Edit[] {
  const { source, grammar } = program;
  const edits = hunksBetween(source, original).map((hunk) => editBetween(source, applyHunks(source, [hunk])));
  const splices = tokenChanges(grammar, source, original);
  // `++i` against `i++` is two changes, of which neither can be undone alone.
  const neighbours = splices.slice(1).flatMap((second, i) => {
    const { start, end, text } = splices[i] as Splice;
    const between = source.slice(end, second.start);
    return /^\w+$/.test(between) ? [{ start, end: second.end, text: text + between + second.text }] : [];
  });
  for (const splice of [...splices, ...neighbours]) {
    const statement = statementAt(program, splice);
    const local =
      statement && (statement.bodies.length === 0 || (statement.condition && contains(statement.condition, splice)));
    const undo = piece(splice.start, splice.end, splice.text);
    if (local || !splice.text.includes('\n')) edits.push({ pieces: [local ? undo : structural(undo)], cost: 1 });
  }
  return edits;
}

/** Edits that each drop a statement, a test around statements, or one side of an operator. */
function droppings(program: Program): Edit[] {
  const statements = program.statements.flatMap((statement) => {
    const [body] = statement.bodies;
    const isBranch = statement.kind === 'if' && body;
    return [
      deleteStatement(program, statement),
      ...(isBranch
        ? [replaceStatement(program, statement, contentOf(program, body)), deleteElse(program, statement)]
        : []),
    ];
  });
  const operands = descendants(program.root)
    .filter(({ type, children }) => program.grammar.binaries.includes(type) && children.length === 3)
    .flatMap((node) =>
      [node.children[0], node.children[2]].map((side) =>
        side ? replaceNode(program, node, textOf(program, side)) : null,
      ),
    );
  return [...statements, ...operands].filter((edit) => edit !== null);
}

/** Edits that each take a changed cast or call from around its value. */
function unwrappings(revision: Revision): Edit[] {
  const { after } = revision;
  return descendants(after.root).flatMap((node) => {
    const isCall = after.grammar.calls.includes(node.type);
    if (!(isCall || node.type === 'cast_expression') || !isChanged(revision, node)) return [];
    const [argument, more] = isCall ? argumentsOf(node) : [child(node, 'value')];
    const receiver = child(node, 'object') ?? child(child(node, 'function'), 'object');
    return [more ? null : argument, receiver].flatMap(
      (value) => (value && replaceNode(after, node, textOf(after, withoutBrackets(value)))) ?? [],
    );
  });
}

/** Edits that each put a lost clause of the student's in the place of a new one, which may only say it another way. */
function ownClauses({ before, after }: Revision): Edit[] {
  const clausesIn = (program: Program): Node[] =>
    program.statements.flatMap(({ condition }) => (condition ? clausesOf(program, condition) : []));
  const onlyIn = (one: Program, other: Program): Node[] => {
    const common = new Set(clausesIn(other).map(spelling));
    return clausesIn(one).filter((clause) => clausesOf(one, clause).length === 1 && !common.has(spelling(clause)));
  };
  const lost = onlyIn(before, after).slice(0, MAX_CLAUSES);
  return onlyIn(after, before)
    .slice(0, MAX_CLAUSES)
    .flatMap((clause) => lost.flatMap((own) => replaceNode(after, clause, textOf(before, own)) ?? []));
}
