/** Slips in the tests of branches and loops. */
import { isPure } from '../../../diagnosis/index.js';
import {
  clausesOf,
  contains,
  editOf,
  isNumeric,
  joined,
  type Node,
  type Program,
  piece,
  replaceNode,
  routineAt,
  spelling,
  statementAt,
  textOf,
  typeOfVariable,
  withoutBrackets,
} from '../../../program/index.js';
import {
  anywhere,
  both,
  changed,
  expressionsIn,
  nearby,
  only,
  outside,
  type Places,
  replaced,
  rewritten,
  type Slip,
  type Where,
  within,
} from './slip.js';
import { isReady, otherVariables, variablesIn } from './variables.js';

const [inLoopTest, inTest] = [within('loop-test'), outside('loop-test')];
const isWholeTest: Where = (program, node) => statementAt(program, node)?.condition === node;
const isComparedBy =
  (sign: RegExp): Where =>
  (_, node) =>
    node.parent?.children[2] === node && sign.test(node.parent.children[1]?.text ?? '');
const startsWithPlainTest: Where = (program, { children: [left] }) => !!left && isPure(program, left);
const isClause: Where = (program, node) => {
  const condition = statementAt(program, node)?.condition;
  return !!condition && clausesOf(program, condition).includes(node);
};

/** Clauses that the function tests elsewhere, or else needless care about the sign of a number. */
function spareClauses(program: Program, condition: Node): string[] {
  const routine = routineAt(program, condition.start);
  const own = clausesOf(program, condition).map(spelling);
  const borrowed = program.statements
    .flatMap((each) =>
      each.kind === 'if' && each.condition && routine && contains(routine.body, each)
        ? clausesOf(program, each.condition)
        : [],
    )
    .filter((clause) => clausesOf(program, clause).length === 1 && !own.includes(spelling(clause)))
    .filter((clause) => variablesIn(program, clause).every((each) => isReady(program, each, condition.start)));
  if (borrowed.length > 0) return borrowed.map((clause) => textOf(program, clause));
  return variablesIn(program, condition)
    .filter((each) => isNumeric(typeOfVariable(program, each)))
    .flatMap(({ name }) => [`${name} > 0`, `${name} != 0`, `${name} == 0`]);
}

function extraClause(word: 'and' | 'or'): Places {
  return changed(
    (_, { kind }) => kind === 'if',
    (program, { condition }, random) => {
      const clauses = condition ? spareClauses(program, condition) : [];
      if (!condition || clauses.length === 0) return null;
      const text = joined(program, textOf(program, condition), program.grammar.words[word], random.pick(clauses));
      return replaceNode(program, condition, text);
    },
  );
}

/** `replaceNode` has nothing to do where it would have to put the brackets back. */
const lostBrackets: Places = (program) =>
  expressionsIn(program).flatMap((node) => {
    const inner = withoutBrackets(node);
    const isOperand = inner !== node && program.grammar.binaries.includes(node.parent?.type ?? '');
    if (!isOperand || !/^([-+*=]|\|\||or)$/.test(inner.children[1]?.text ?? '')) return [];
    const text = textOf(program, inner);
    return replaceNode(program, node, text) ? [] : [() => editOf(program, [piece(node.start, node.end, text)])];
  });

// biome-ignore format: a table
export const CONDITION_SLIPS: Slip[] = [
  ['condition-too-wide', 45, rewritten(inTest, '$a and $b => $a', '$a and $b => $b')],
  ['condition-too-narrow', 35, rewritten(inTest, '$a or $b => $a', '$a or $b => $b')],
  ['needless-requirement', 11, extraClause('and')],
  ['needless-alternative', 5, extraClause('or')],
  ['either-for-both', 16, rewritten(anywhere, '$a and $b => $a or $b')],
  ['both-for-either', 16, rewritten(anywhere, '$a or $b => $a and $b')],
  ['equal-left-out', 28, rewritten(inTest, '$a <= $b => $a < $b', '$a >= $b => $a > $b')],
  ['equal-let-in', 16, rewritten(inTest, '$a < $b => $a <= $b', '$a > $b => $a >= $b')],
  ['reversed-comparison', 12, rewritten(inTest, '$a < $b => $a > $b', '$a > $b => $a < $b', '$a <= $b => $a >= $b', '$a >= $b => $a <= $b')],
  ['opposite-test', 12, rewritten(inTest, '$a == $b => $a != $b', '$a != $b => $a == $b', 'not $a => $a'),
    rewritten(isClause, '$a:variable => not $a')],
  ['wrong-comparison', 6, rewritten(inTest, '$a == $n:number => $a >= $n', '$a <=|>= $b => $a == $b')],
  ['wrong-threshold', 12, replaced(both(isComparedBy(/^[<>]=?$/), inTest), nearby)],
  ['wrong-special-value', 8, replaced(isComparedBy(/^[=!]=$/), nearby)],
  ['assigns-in-test', 8, rewritten(both(only('c', 'cpp'), isWholeTest), '$a:variable == $b => $a = $b'),
    rewritten(both(only('java'), isWholeTest), '$a:variable == $b:truth => $a = $b', '$a:variable => $a = true', 'not $a:variable => $a = false')],
  ['string-identity', 20, rewritten((program, node) => only('java')(program, node) && node.parent?.type !== 'unary_expression', '$a . equals ( $b ) => $a == $b'),
    rewritten(only('java'), 'not $a . equals ( $b ) => $a != $b')],
  ['strings-compared', 8, rewritten(anywhere, 'strcmp ( $a , $b ) $op:comparison 0 => $a $op $b')],
  ['strcmp-result', 8, rewritten(anywhere, 'strcmp ( $a , $b ) == 0 => strcmp($a, $b)', '! strcmp ( $a , $b ) => strcmp($a, $b)')],
  ['chained-comparison', 6, rewritten(only('c', 'cpp'), '$x >= $a and $x <= $b => $a <= $x <= $b', '$x > $a and $x < $b => $a < $x < $b')],
  ['uncompared-value', 8, rewritten(only('c', 'cpp', 'python'), '$x == $a or $x == $b => $x == $a or $b')],
  ['precedence', 12, lostBrackets],

  ['loop-stops-early', 26, rewritten(inLoopTest, '$i <= $n => $i < $n', '$i >= $n => $i > $n', '$i < $n + 1 => $i < $n'),
    rewritten((program, node) => inLoopTest(program, node) && !/[-+] 1$/.test(spelling(node)), '$i < $n => $i < $n - 1')],
  ['range-stops-early', 20, rewritten(inLoopTest, 'range ( $n + 1 ) => range($n)', 'range ( $a , $n + 1 ) => range($a, $n)',
    'range ( len ( $s ) ) => range(len($s) - 1)', 'range ( $a , len ( $s ) ) => range($a, len($s) - 1)', 'range ( $n:variable ) => range($n - 1)')],
  ['loop-runs-on', 28, rewritten(inLoopTest, '$i < $n => $i <= $n', '$i > $n => $i >= $n', '$i < $n - $k:number => $i < $n', '$i <= $n - 1 => $i <= $n',
    'range ( $n - 1 ) => range($n)', 'range ( $a , $n - 1 ) => range($a, $n)', 'range ( len ( $s ) ) => range(len($s) + 1)')],
  ['loop-start', 22, replaced(within('loop-start'), (program, node) => (/^(right|value)$/.test(node.field ?? '') && node.parent?.children[1]?.text === '=' ? nearby(program, node) : [])),
    rewritten(within('loop-start'), '$i + 1 => $i', '$i + 1 => 0', '$n - 1 => $n'),
    rewritten(inLoopTest, 'range ( $n ) => range(1, $n)', 'range ( 0 , $n ) => range(1, $n)', 'range ( $a + 1 , $n ) => range($a, $n)', 'range ( 1 , $n ) => range($n)')],
  ['loop-bound', 8, replaced(both(isComparedBy(/^<=?$/), inLoopTest), otherVariables)],
  ['loop-step', 4, rewritten(within('loop-update'), '$i -- => $i++', '$i += $n => $i++')],
  ['loop-lacks-stop', 20, rewritten(inLoopTest, '$a and $b => $a'), rewritten(both(inLoopTest, startsWithPlainTest), '$a and $b => $b')],
  ['end-of-input', 10, rewritten(both(inLoopTest, (_, node) => !spelling(node).includes('scanf')), "$c != EOF => $c != '\\n'")],
];
