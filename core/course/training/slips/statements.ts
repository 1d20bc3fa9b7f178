/** Statements and branches that are missing, needless, or of the wrong kind. */
import { printsOutput, readsInput } from '../../../diagnosis/index.js';
import {
  type Body,
  deleteBranch,
  deleteElse,
  deleteStatement,
  editOf,
  forParts,
  insertStatements,
  leaves,
  loopsAround,
  type Node,
  type Program,
  piece,
  replaceStatement,
  type Statement,
  spelling,
  terminated,
  testHeader,
  textOf,
} from '../../../program/index.js';
import { endsLine, separates } from './output.js';
import { type Change, changed, type Fits, type Places, retyped, type Slip, unguarded, within } from './slip.js';

const LITERAL = String.raw`(- )?(\d+|true|false|True|False|""|\[ \])`;
export const RESET = new RegExp(String.raw`^(\w+ )?\w+ = ${LITERAL}( ;)?$`);
const TERMINATOR = /\] = '\\0' ;$/;
const SETS_FIELD = /^(self|this) \S+ \w+ = /;
const UPDATE = /^(\+\+|--) |^[^(=]* ([-+*/]*=|\+\+|--)( |$)/;

const isIf: Fits = (_, { kind }) => kind === 'if';
const isLoneIf: Fits = (_, { kind, bodies }) => kind === 'if' && bodies.length === 1;
const isInLoop = ({ parent }: Statement): boolean => loopsAround(parent).length > 0;
const raises = ({ bodies }: Statement): boolean => /^(raise|throw)_/.test(bodies[0]?.statements[0]?.node.type ?? '');
const thenOf = ({ bodies }: Statement): Body => bodies[0] as Body;

/** Never a body's only statement: nobody leaves an empty block behind. */
function missing(fits: (words: string, statement: Statement, program: Program) => boolean): Places {
  const isPlain = ({ kind, bodies, parent }: Statement): boolean =>
    bodies.length === 0 && kind !== 'declaration' && parent.statements.length > 1;
  return changed((program, each) => isPlain(each) && fits(spelling(each.node), each, program), deleteStatement);
}

const isUpdate = (words: string, statement: Statement): boolean =>
  statement.kind === 'simple' &&
  UPDATE.test(words) &&
  !RESET.test(words) &&
  !TERMINATOR.test(words) &&
  !readsInput(statement.node);

/** After `if (a > b)`, `else if (a < b)` in place of `else`. */
const testedElse: Change = (program, { condition, bodies: [, otherwise] }) => {
  const [left, sign, right, more] = condition?.children ?? [];
  if (!otherwise || otherwise.form === 'chain' || !left || !right || more || !/^[<>]$/.test(sign?.text ?? ''))
    return null;
  const { braces } = program.grammar;
  const { start, end } = program.tokens[otherwise.first - (braces ? 1 : 2)] as Node;
  const test = textOf(program, condition as Node).replace(/(?<!-)[<>]/, (found) => (found === '<' ? '>' : '<'));
  return editOf(program, [piece(start, end, testHeader(program, braces ? 'else if' : 'elif', test))]);
};

/** Ends a branch of a loop with one more statement. */
function endingBranch(textFor: (loop: Statement) => Node | string | undefined): Places {
  return changed(
    (program, statement) => isIf(program, statement) && isInLoop(statement) && !leaves(thenOf(statement)),
    (program, statement) => {
      const [body, added] = [thenOf(statement), textFor(loopsAround(statement.parent)[0] as Statement)];
      const text = typeof added === 'object' ? textOf(program, added) : added;
      return text ? insertStatements(program, body, body.statements.length, terminated(program, text)) : null;
    },
  );
}

const printed: Change = (program, statement) => {
  const value = statement.node.children[1];
  return value ? replaceStatement(program, statement, `print(${textOf(program, value)})`) : null;
};

const straySemicolon: Change = (program, statement) => {
  const { end } = program.tokens[thenOf(statement).first - 1] as Node;
  return editOf(program, [piece(end, end, ';')]);
};

// biome-ignore format: a table
export const STATEMENT_SLIPS: Slip[] = [
  ['missing-case', 60, changed((program, each) => isIf(program, each) && !raises(each), deleteBranch)],
  ['missing-check', 20, changed((program, each) => isIf(program, each) && raises(each), deleteBranch)],
  ['missing-else', 22, changed((program, each) => isIf(program, each) && each.bodies.length === 2 && each.bodies[1]?.form !== 'chain', deleteElse)],
  ['missing-guard', 26, changed((program, each) => isLoneIf(program, each) && !leaves(thenOf(each)) && !separates(program, each), unguarded)],
  ['uncovered-case', 8, changed(isIf, testedElse)],
  ['missing-update', 28, missing((words, each) => isUpdate(words, each) && each.parent.owner !== null)],
  ['missing-reset', 22, missing((words) => RESET.test(words))],
  ['unterminated', 16, missing((words) => TERMINATOR.test(words))],
  ['stays-in-loop', 14, missing((words, each) => /^break\b/.test(words) && each.parent.owner?.kind === 'if' && isInLoop(each))],
  ['missing-break', 8, missing((words, { parent }) => /^break\b/.test(words) && parent.form === 'list')],
  ['missing-return', 8, missing((_, { kind, parent }) => kind === 'return' && parent.owner !== null)],
  ['missing-print', 8, missing((_, each, program) => each.kind === 'simple' && printsOutput(each.node) && !endsLine(program, each))],
  ['missing-read', 4, missing((words) => /^(getchar \( \)|\w+ \. (nextLine|ignore) \( \)|scanf \(.*\)) ;$/.test(words))],
  ['never-added', 5, missing((words) => /^[\w .]+ \. (append|add|put|push|push_back) \(/.test(words))],
  ['field-not-set', 8, missing((words, { node }, program) => SETS_FIELD.test(words) && within('constructor')(program, node))],
  ['needless-update', 7, endingBranch(({ node }) => forParts(node).update[0])],
  ['early-exit', 7, endingBranch(() => 'break')],
  ['leaves-loop', 4, retyped(within('loop-body'), /^continue$/, 'break')],
  ['test-once', 4, changed((program, { node }) => node.type === 'while_statement' && !/\b(break|continue)\b/.test(textOf(program, node)),
    (program, { start }) => editOf(program, [piece(start, start + 'while'.length, 'if')]))],
  ['prints-not-returns', 10, changed(({ language }, { kind }) => language === 'python' && kind === 'return', printed)],
  ['never-returns', 5, changed(({ language }, { kind, parent }) => language === 'python' && kind === 'return' && !parent.owner, deleteStatement)],
  ['stray-semicolon', 2, changed((program, each) => program.grammar.braces && isLoneIf(program, each) && thenOf(each).form === 'block', straySemicolon)],
];
