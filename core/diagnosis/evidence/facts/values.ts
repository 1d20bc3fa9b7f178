/** Operators that do not mean, for these types, what they seem to. */
import {
  ancestor,
  argumentsOf,
  child,
  descendants,
  editOf,
  type Node,
  type Program,
  piece,
  plainType,
  replaceNode,
  replaceRange,
  routineAt,
  spelling,
  textOf,
  tight,
  together,
  typeOf,
  withoutBrackets,
} from '../../../program/index.js';
import { isAlike, nameOfCall } from './effects.js';
import type { Detector, Fact } from './fact.js';

export const stringIdentities: Detector = ({ program }) => {
  const tests = (program.language === 'java' ? descendants(program.root) : []).filter(
    ({ type, children: [left, operator, right] }) =>
      type === 'binary_expression' &&
      /^[=!]=$/.test(operator?.text ?? '') &&
      [left, right].every((side) => side && typeOf(program, side) === 'String'),
  );
  const mends = tests.map((test) => {
    const [left, operator, right] = test.children.map((each) => textOf(program, each)) as [string, string, string];
    return replaceNode(program, test, `${operator === '!=' ? '!' : ''}${tight(program, left)}.equals(${right})`);
  });
  const all = together(mends);
  return tests.map((test, i) => ({
    at: test,
    cause: 'string-identity',
    names: { code: textOf(program, test) },
    certain: true,
    mends: [i === 0 ? all : (mends[i] ?? null)],
  }));
};

const isReal = (type: string): boolean => /^(long)?(double|float)$/.test(type);
const isArithmetic = ({ type, children }: Node): boolean =>
  type === 'binary_expression' && /^[-+*/%]$/.test(children[1]?.text ?? '');

/** Stricter than `typeOf`, which guesses. */
function isWhole(program: Program, bracketed: Node): boolean {
  const node = withoutBrackets(bracketed);
  if (isArithmetic(node))
    return [child(node, 'left'), child(node, 'right')].every((side) => side && isWhole(program, side));
  const variable = program.variableAt.get(node);
  const text = variable?.type.startsWith('const')
    ? variable.binding?.value?.text
    : program.grammar.numbers.includes(node.type)
      ? node.text
      : undefined;
  if (text !== undefined) return /^\d+$/.test(text.trim());
  return /^(int|long|short|longlong)$/.test(typeOf(program, node)) && !/\b(abs|min|max)\b/.test(spelling(node));
}

/** Whether the value goes straight into a real variable, result or sum. */
function becomesReal(program: Program, node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (parent.type === 'parenthesized_expression') return becomesReal(program, parent);
  if (isArithmetic(parent))
    return isReal(typeOf(program, parent)) || (parent.children[1]?.text !== '%' && becomesReal(program, parent));
  if (parent.field === 'arguments') return /^(ceil|round)$/.test(nameOfCall(parent.parent as Node));
  if (parent.type === 'return_statement') return isReal(routineAt(program, node.start)?.returnType ?? '');
  if (parent.type === 'cast_expression') return isReal(plainType(spelling(child(parent, 'type') ?? parent)));
  return (
    /^(right|value)$/.test(node.field ?? '') &&
    /assignment|declarator/.test(parent.type) &&
    isReal(typeOf(program, parent.children[0] as Node))
  );
}

export const wholeDivisions: Detector = ({ program }) =>
  (program.grammar.typed ? descendants(program.root) : [])
    .filter(
      (node) =>
        isArithmetic(node) && node.children[1]?.text === '/' && isWhole(program, node) && becomesReal(program, node),
    )
    .map((node) => {
      const [left, , right] = node.children as [Node, Node, Node];
      const literal = [right, left].find(({ text }) => /^\d+$/.test(text));
      const mend = editOf(program, [
        literal ? piece(literal.end, literal.end, '.0') : piece(left.start, left.start, '(double) '),
      ]);
      // The whole part may be meant where it is added to, where the remainder is taken too, or for a constant divisor.
      const isTerm = /^[-+]$/.test(
        ancestor(node, ({ type }) => type !== 'parenthesized_expression')?.children[1]?.text ?? '',
      );
      const isScaled = literal === right && !/^\d+$/.test(left.text);
      const isMeant = isTerm || isScaled || program.tokens.some(({ text }) => text === '%');
      return {
        at: node,
        cause: 'integer-division',
        names: { code: textOf(program, node) },
        certain: !isMeant,
        mends: [mend],
      };
    });

/** The length of `s.substring(i, i + 4)`, `s.substr(i, 4)` or `s[i:i + 4]`, and the number that decides it. */
function cutOf(program: Program, node: Node): { length: number; number: Node } | null {
  const slice = node.type === 'subscript' ? node.children.find(({ type }) => type === 'slice') : undefined;
  const name = program.grammar.calls.includes(node.type) ? nameOfCall(node) : '';
  const parts = slice
    ? slice.children.filter(({ type }) => type !== ':')
    : /^substr/.test(name)
      ? argumentsOf(node)
      : [];
  const [from, to, more] = parts;
  if (!from || !to || more || (slice && slice.children.length > 3)) return null;
  const isNumber = (each: Node | undefined): each is Node => /^\d+$/.test(each?.text ?? '');
  if (isNumber(to) && (name === 'substr' || isNumber(from)))
    return { length: Number(to.text) - (name === 'substr' ? 0 : Number(from.text)), number: to };
  const [base, sign, number] = to.children;
  return name !== 'substr' && base && sign?.text === '+' && isAlike(base, from) && isNumber(number)
    ? { length: Number(number.text), number }
    : null;
}

/** The expression, or the one value other than `""` that a variable is ever given. */
function behind(program: Program, node: Node): Node {
  const uses = program.variableAt.get(node)?.uses ?? [];
  const writes = uses.filter(
    (use) => use.parent?.children[0] === use && /^\+?=$/.test(use.parent.children[1]?.text ?? ''),
  );
  const values = writes.flatMap(({ parent }) => parent?.children[2] ?? []).filter(({ text }) => text !== '""');
  const isOnly =
    values.length === 1 &&
    values[0]?.parent?.children[1]?.text === '=' &&
    !program.variableAt.get(node)?.binding?.parameter;
  return (isOnly && values[0]) || node;
}

/** A piece of text that is compared with a word of another length. */
export const unequalLengths: Detector = ({ program }) =>
  descendants(program.root).flatMap((node): Fact[] => {
    const isEquals = node.type === 'method_invocation' && /^equals/.test(nameOfCall(node));
    const [left, operator, right] = node.children;
    const compared = isEquals
      ? [child(node, 'object'), argumentsOf(node)[0]]
      : /^[=!]=$/.test(operator?.text ?? '')
        ? [left, right]
        : [];
    const sides = compared.flatMap((side) => (side ? behind(program, side) : []));
    const word = sides.find(
      ({ type, text }) => program.grammar.strings.includes(type) && /^["'][ -[\]-~]+["']$/.test(text),
    );
    const part = sides.find((side) => cutOf(program, side));
    const cut = part && cutOf(program, part);
    const lacking = word && cut ? word.text.length - 2 - cut.length : 0;
    // Outside Java, a piece that runs past the end is cut short, and may match after all.
    if (!part || !word || !cut || lacking === 0 || (lacking < 0 && program.language !== 'java')) return [];
    const mends = [replaceRange(program, cut.number, String(Number(cut.number.text) + lacking))];
    return [
      {
        at: part,
        cause: 'unequal-lengths',
        names: { code: textOf(program, part), word: word.text },
        certain: true,
        mends,
      },
    ];
  });
