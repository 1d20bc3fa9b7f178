/** Slips in how methods are declared and called, and exceptions that are made and never thrown. */
import {
  child,
  descendants,
  editOf,
  type Node,
  ownMemberIn,
  type Program,
  piece,
  type Routine,
  replaceRange,
  spelling,
  textOf,
} from '../../../program/index.js';
import { callsIn, expressionOf, nameOfCall, receiverOf, returnedBy } from './effects.js';
import type { Detector, Fact } from './fact.js';

const SPECIAL = ['init', 'str', 'repr', 'eq', 'lt', 'len', 'add', 'sub', 'mul', 'iter'];
/** Python's own functions, beyond the grammar's, that a method may well be named after. */
const OTHER_BUILTINS = /^(open|eval|exec|format|hash|id|bin|hex|oct|bytes|complex|slice|compile|exit|quit|help)$/;

const pythonMethods = ({ language, routines }: Program): Routine[] =>
  language === 'python' ? routines.filter(({ owner }) => owner !== '') : [];

const isDecorated = ({ node }: Routine): boolean => node.parent?.type === 'decorated_definition';

const insertion = (program: Program, at: number, text: string) => editOf(program, [piece(at, at, text)]);

/** A method that uses `self`, and is not given it. */
export const selflessMethods: Detector = ({ program }) =>
  pythonMethods(program).flatMap((routine): Fact[] => {
    const list = child(routine.node, 'parameters');
    const self = program.variables.find((each) => each.routine === routine && each.name === 'self');
    if (!list || !self || self.binding || isDecorated(routine)) return [];
    const mend = insertion(program, list.start + 1, list.children.length > 2 ? 'self, ' : 'self');
    return [
      { at: routine.node, cause: 'no-self-parameter', names: { name: routine.name }, certain: true, mends: [mend] },
    ];
  });

/** `_init_` or `__int__` with parameters, where Python looks for `__init__`. */
export const misspeltSpecials: Detector = ({ program }) =>
  pythonMethods(program).flatMap(({ name, owner, node }): Fact[] => {
    const hasParameters = (child(node, 'parameters')?.children.length ?? 0) > 3;
    const bare = name.replace(/^_+|_+$/g, '');
    const meant = /^(innit|inti|ini)$/.test(bare) || (bare === 'int' && hasParameters) ? 'init' : bare;
    const right = `__${meant}__`;
    const isTaken = program.routines.some((other) => other.owner === owner && other.name === right);
    const isCalled = program.tokens.filter(({ text }) => text === name).length > 1;
    if (!SPECIAL.includes(meant) || !/^_.*_$|^__/.test(name) || isTaken || isCalled) return [];
    const mend = replaceRange(program, child(node, 'name') as Node, right);
    return [{ at: node, cause: 'misspelt-special', names: { name }, certain: true, mends: [mend] }];
  });

/** `helper()` for `self.helper()`, and `self.is_empty` for `self.is_empty()`. */
export const methodCalls: Detector = ({ program }) => {
  const methods = pythonMethods(program);
  const isFunction = (name: string): boolean =>
    program.grammar.builtins.includes(name) ||
    program.tokens.some(
      ({ text, field, parent }) =>
        text === name &&
        (parent?.type === 'dotted_name' || (field === 'name' && !methods.some(({ node }) => node === parent))),
    );
  return methods.flatMap(({ node, owner }) => {
    const sibling = (name: string | undefined) => methods.find((each) => each.owner === owner && each.name === name);
    const bare = callsIn(program, node).filter((call) => {
      const name = nameOfCall(call);
      return (
        !receiverOf(call) &&
        sibling(name) &&
        !isFunction(name) &&
        !program.variableAt.get(call.children[0] as Node)?.binding &&
        !OTHER_BUILTINS.test(name)
      );
    });
    const uncalled = descendants(node).filter((each) => {
      const method = sibling(ownMemberIn(each)?.text);
      const isValue =
        /^(expression_statement|not_operator|(if|while)_statement|(boolean|binary|comparison)_operator)$/.test(
          each.parent?.type ?? '',
        );
      const isAlsoField = program.tokens.some(
        ({ text, last }) => text === method?.name && program.tokens[last]?.text === '=',
      );
      return method && isValue && !isDecorated(method) && !isAlsoField;
    });
    return [
      ...bare.map((call) => ({
        at: call,
        cause: 'missing-self',
        names: { name: nameOfCall(call) },
        certain: true,
        mends: [insertion(program, call.start, 'self.')],
      })),
      ...uncalled.map((each) => ({
        at: each,
        cause: 'not-called',
        names: { code: textOf(program, each) },
        certain: true,
        mends: [insertion(program, each.end, '()')],
      })),
    ];
  });
};

const EXCEPTION = /^(new )?(std :: )?(\w*(Error|Exception)|\w+_error|invalid_argument|out_of_range) \(/;

/** An exception that stands alone as a statement, or that Python returns. */
export const unthrown: Detector = ({ program }) =>
  program.statements.flatMap((statement): Fact[] => {
    const value = expressionOf(statement) ?? (program.grammar.typed ? null : returnedBy(statement));
    if (!value || program.language === 'c' || !EXCEPTION.test(spelling(value))) return [];
    // A function of the student's own may have such a name, and one may be meant to build an exception.
    if (program.routines.some(({ name, owner }) => name === nameOfCall(value) && name !== owner)) return [];
    const mend = editOf(program, [piece(statement.start, value.start, program.grammar.typed ? 'throw ' : 'raise ')]);
    const certain = statement.kind !== 'return' || statement.parent.owner !== null;
    return [{ at: statement, cause: 'not-thrown', certain, mends: [mend] }];
  });

/** `throw new`, as Java has it, throws a pointer in C++. */
export const thrownPointers: Detector = ({ program, reference }) => {
  const throwsNew = ({ language, tokens }: Program): Node[] =>
    tokens.filter(({ text, first }) => language === 'cpp' && text === 'new' && tokens[first - 1]?.text === 'throw');
  return (throwsNew(reference).length > 0 ? [] : throwsNew(program)).map((at) => {
    const mend = editOf(program, [piece(at.start, program.tokens[at.last]?.start ?? at.end, '')]);
    return { at, cause: 'thrown-pointer', certain: !/\bcatch\s*\([^)]*\*/.test(program.source), mends: [mend] };
  });
};

const TEXT_METHODS = /^(is(alpha|alnum|digit|numeric|lower|upper|space)|lower|upper|strip|title|capitalize)$/;

/** `if text.isdigit:` and `word = word.lower`. A method is a value too, so Python takes it without complaint. */
export const uncalledQuestions: Detector = ({ program }) =>
  (program.language === 'python' ? descendants(program.root) : []).flatMap((node): Fact[] => {
    const [object, , member] = node.type === 'attribute' ? node.children : [];
    if (!object || !member || !TEXT_METHODS.test(member.text) || /^(self|str)$/.test(object.text)) return [];
    const isTested =
      node.field === 'condition' || /^((not|boolean|comparison)_operator|if_clause)$/.test(node.parent?.type ?? '');
    const isKept = node.field === 'right' && node.parent?.type === 'assignment';
    const isOwn = new RegExp(String.raw`(def|self \.) ${member.text}\b`).test(spelling(program.root));
    if (isOwn || !(isTested || isKept)) return [];
    const certain = isTested && member.text.startsWith('is');
    const mends = [insertion(program, node.end, '()')];
    return [{ at: node, cause: 'not-called', names: { code: textOf(program, node) }, certain, mends }];
  });
