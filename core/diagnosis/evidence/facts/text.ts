/** Characters and C strings that are not what their author takes them for. */
import { distance } from 'fastest-levenshtein';
import {
  argumentsOf,
  child,
  clausesOf,
  descendants,
  type Edit,
  firstGap,
  insertStatements,
  type Node,
  type Program,
  replaceRange,
  routineAt,
  spelling,
  statementAt,
  textOf,
  together,
  typeOf,
  withoutBrackets,
} from '../../../program/index.js';
import { insertAt, insertBeside } from '../native/edits.js';
import { isCallOf, operatorOf } from '../native/nodes.js';
import { isAlike, mayChange, writeAt } from './effects.js';
import type { Detector, Fact } from './fact.js';
import { areAlternatives } from './paths.js';

/** `strcmp(subject, "word")`, either way round. */
interface WordTest {
  call: Node;
  subject: Node;
  literal: Node;
}

const comparisonsIn = ({ root }: Program): Node[] => descendants(root).filter((node) => isCallOf(node, 'strcmp'));

function wordTests(program: Program): WordTest[] {
  return comparisonsIn(program).flatMap((call) => {
    const sides = argumentsOf(call);
    const literal = sides.find(({ type }) => type === 'string_literal');
    const subject = sides.find((side) => side !== literal);
    return literal && subject ? { call, subject, literal } : [];
  });
}

/** Repeats of one slip are told once, at the first, and mended together. */
function once(slips: { at: Node; mend: Edit | null }[], cause: string, names: Fact['names'] = {}): Fact[] {
  const mends = [together(slips.map(({ mend }) => mend))];
  return slips.slice(0, 1).map(({ at }) => ({ at, cause, names, certain: true, mends }));
}

/** Alternatives that each take `strcmp` for "is equal", and comparisons of its result with 1 or -1. */
export const strcmpResults: Detector = ({ program }) => {
  const tests = wordTests(program);
  const bare = tests.flatMap(({ call }) => {
    const { condition, bodies: [body] = [] } = statementAt(program, call) ?? {};
    return condition && body && withoutBrackets(condition) === call ? { call, body } : [];
  });
  const inverted = bare
    .filter(({ body }) => bare.some((other) => areAlternatives(body, other.body)))
    .map(({ call }) => ({ at: call, mend: insertAt(program, call.end, ' == 0') }));
  const exact = comparisonsIn(program).flatMap((call) => {
    const [operator, right] = [child(call.parent, 'operator'), child(call.parent, 'right')];
    const value = right && spelling(right).replace(' ', '');
    if (!right || operator?.text !== '==' || (value !== '1' && value !== '-1')) return [];
    const meant = tests.some((test) => test.call === call) ? '==' : value === '1' ? '>' : '<';
    return { at: call, mend: replaceRange(program, { start: operator.start, end: right.end }, `${meant} 0`) };
  });
  return once([...inverted, ...exact], 'strcmp-result');
};

/** A comparison's result as a yes or a no. That asks whether the two differ, which may be what was meant. */
export const strcmpVerdicts: Detector = ({ program }) =>
  descendants(program.root).flatMap((call): Fact[] => {
    if (!isCallOf(call, 'strcmp', 'strncmp')) return [];
    const statement = statementAt(program, call);
    const isVerdict = call.parent?.type === 'return_statement' && routineAt(program, call.start)?.returnType === 'bool';
    // Where it is compared with a word, the other branches show what was meant.
    const isOfWord = argumentsOf(call).some(({ type }) => type === 'string_literal');
    const isTested = !isOfWord && statement?.condition && clausesOf(program, statement.condition).includes(call);
    const mends = [insertAt(program, call.end, ' == 0')];
    return isVerdict || isTested ? [{ at: call, cause: 'strcmp-result', certain: false, mends }] : [];
  });

function trimmedAfter(program: Program, read: Node, name: string): Edit | null {
  const statement = statementAt(program, read);
  const [text, body] = [`${name}[strcspn(${name}, "\\n")] = '\\0';`, statement?.bodies[0]];
  if (body) return insertStatements(program, body, firstGap(program, body), text);
  return statement ? insertBeside(program, statement, 'after', text) : null;
}

/** A line from `fgets`, which nothing changes before it is compared with a word. */
export const keptNewlines: Detector = ({ program }) =>
  wordTests(program)
    .flatMap(({ subject, literal }): Fact[] => {
      const variable = program.variableAt.get(subject);
      if (!variable || literal.text.endsWith('\\n"')) return [];
      const changes = variable.uses.filter(
        (use) =>
          use !== variable.binding?.name && use.parent?.parent?.type !== 'sizeof_expression' && mayChange(program, use),
      );
      const reads = changes.map(({ parent }) => parent?.parent as Node).filter((call) => isCallOf(call, 'fgets'));
      const size = Number(spelling(argumentsOf(reads[0] ?? subject)[1] ?? subject));
      // A buffer that just fits the word has no room for the line's end.
      if (!reads[0] || reads.length < changes.length || size < literal.text.length) return [];
      const mends = [together(reads.map((read) => trimmedAfter(program, read, variable.name)))];
      return [{ at: reads[0], cause: 'newline-kept', names: { name: variable.name }, certain: true, mends }];
    })
    .slice(0, 1);

/** A word that no public input holds, where they hold one nearly like it that the program never looks for. */
export const misspeltWords: Detector = ({ program, problem }) => {
  const inputs = problem.tests.flatMap((test) => (test.public && test.input.kind === 'stdin' ? test.input.text : []));
  const words = new Set(inputs.flatMap((text) => text.slice(0, 2000).split(/\s+/)));
  return wordTests(program).flatMap(({ literal }): Fact[] => {
    const word = literal.text.slice(1, -1);
    const isNear = (other: string): boolean =>
      /^[^"\\]+$/.test(other) &&
      distance(other.toLowerCase(), word.toLowerCase()) <= 1 &&
      !program.source.includes(`"${other}"`);
    const meant = word.length > 2 && !words.has(word) ? [...words].find(isNear) : undefined;
    if (!meant) return [];
    const mends = [replaceRange(program, literal, `"${meant}"`)];
    // A program that looks for one word among any others may be right to pass over that one.
    return [
      {
        at: literal,
        cause: 'misspelt-word',
        names: { code: literal.text },
        certain: wordTests(program).length > 2,
        mends,
      },
    ];
  });
};

/** `n = n * 10 + c`, in a program that never turns a digit's code into its value. */
export const digitCodes: Detector = ({ program }) => {
  const text = program.grammar.typed ? spelling(program.root) : '';
  if (!/'9'|\b57\b|is[dD]igit/.test(text) || /[-^]=? ('0'|48)|& (15|0x0?f)\b/i.test(text)) return [];
  const assignments = descendants(program.root).filter((node) => operatorOf(node) === '=');
  // What is worked out from its own old value, as in `c = valueOf(c)`, may be a digit's value already.
  const isConverted = (node: Node): boolean =>
    assignments.some(
      ({ children: [target, , value] }) =>
        target && value && isAlike(target, node) && descendants(value).some((part) => isAlike(part, node)),
    );
  const isCharacter = (node: Node | null): node is Node =>
    node !== null &&
    !isConverted(node) &&
    node.type !== 'binary_expression' &&
    !node.text.startsWith("'") &&
    typeOf(program, node) === 'char';
  const shifts = assignments.filter((node) => {
    const sum = child(node, 'right');
    return (
      operatorOf(sum) === '+' &&
      /\* 10$|^10 \*/.test(spelling(child(sum, 'left') ?? node)) &&
      isCharacter(child(sum, 'right'))
    );
  });
  const starts = assignments.filter(
    (node) =>
      isCharacter(child(node, 'right')) &&
      shifts.some((shift) => isAlike(shift.children[0] as Node, node.children[0] as Node)),
  );
  const slips = assignments
    .filter((node) => shifts.includes(node) || starts.includes(node))
    .map((at) => ({ at, mend: insertAt(program, at.end, " - '0'") }));
  const digit = child(child(shifts[0], 'right'), 'right');
  return digit ? once(slips, 'digit-code', { code: textOf(program, digit) }) : [];
};

/** What `strchr` found is used only as the start of an array, whose first item is then the separator itself. */
export const keptSeparators: Detector = ({ program }) =>
  program.variables.flatMap(({ name, binding, uses }): Fact[] => {
    const call = binding?.value;
    if (!call || !isCallOf(call, 'strchr', 'strrchr') || !/^'(\\[nt]|\W)'$/.test(argumentsOf(call)[1]?.text ?? ''))
      return [];
    const later = uses.filter((use) => use !== binding.name);
    const isIndexed = (use: Node): boolean => use.parent?.type === 'subscript_expression' && !writeAt(program, use);
    const mends = [insertAt(program, call.end, ' + 1')];
    return later.length > 0 && later.every(isIndexed)
      ? [{ at: call, cause: 'kept-separator', names: { name }, certain: false, mends }]
      : [];
  });
