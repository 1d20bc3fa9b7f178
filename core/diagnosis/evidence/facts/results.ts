/** Values that are worked out and lost, or used though there are none. */

import type { Check } from '../../../problem/index.js';
import {
  ancestor,
  argumentsOf,
  child,
  descendants,
  editOf,
  insertStatements,
  isVisible,
  leaves,
  loopsAround,
  type Node,
  type Program,
  piece,
  type Routine,
  replaceRange,
  replaceStatement,
  routineAt,
  type Statement,
  terminated,
  textOf,
  together,
  typeOf,
} from '../../../program/index.js';
import { otherSources } from '../../files/context.js';
import {
  calleeOf,
  callsIn,
  expressionOf,
  givesValue,
  nameOfCall,
  nextAfter,
  onlyComputes,
  operandOf,
  ownStatements,
  receiverOf,
  returnedBy,
  TRANSFORMS,
  wordSet,
} from './effects.js';
import type { Detector, Fact, Subject } from './fact.js';
import { isStub } from './stubs.js';

/** Python's methods that change a list in place and give None. */
const IN_PLACE = wordSet('append extend insert remove sort reverse clear');
const METHODS = wordSet('append extend insert remove sort reverse clear pop upper lower strip split');

/** A function inside another is no routine, so this looks at the text. */
function defines({ tokens }: Program, name: string): boolean {
  return tokens.some(({ text, first }) => text === name && tokens[first - 1]?.text === 'def');
}

function isTransform(program: Program, call: Node): boolean {
  const receiver = receiverOf(call);
  if (!TRANSFORMS.has(nameOfCall(call))) return false;
  // Builders, C++ strings and the student's own classes have methods of these names that do change them.
  if (program.language === 'java')
    return receiver !== null && (typeOf(program, receiver) === 'String' || /^(Math|Character)$/.test(receiver.text));
  return (
    !defines(program, nameOfCall(call)) && !(program.language === 'cpp' && /^(replace|trim)$/.test(nameOfCall(call)))
  );
}

function lostResult(program: Program, statement: Statement): Fact[] {
  const call = expressionOf(statement);
  // In a `try`, a conversion is there to see whether it fails.
  if (!call || !program.grammar.calls.includes(call.type) || ancestor(call, ({ type }) => type === 'try_statement'))
    return [];
  const own = calleeOf(program, call);
  const isLost = own
    ? own.name !== 'main' && !isStub(own) && givesValue(program, own) && onlyComputes(program, own)
    : isTransform(program, call);
  if (!isLost) return [];
  const code = textOf(program, call);
  const become = (text: string) => replaceStatement(program, statement, terminated(program, text));
  const operand = operandOf(program, call);
  const kept = operand ? become(`${textOf(program, operand)} = ${code}`) : null;
  const recurs = own !== undefined && own === routineAt(program, call.start);
  const returned = nextAfter(statement) ? null : become(`return ${code}`);
  const printed = program.grammar.typed ? null : become(`print(${code})`);
  const mends = recurs ? [returned] : own ? [] : [kept];
  return [
    { at: call, cause: 'result-unused', names: { code }, certain: true, mends, guesses: [kept, returned, printed] },
  ];
}

export const unusedResults: Detector = ({ program }) => {
  const facts = program.statements.flatMap((statement) => lostResult(program, statement));
  const all = facts.length > 1 ? together(facts.map(({ mends }) => mends?.[0] ?? null)) : null;
  return facts.map((fact, i) => (i === 0 ? { ...fact, mends: [all, ...(fact.mends ?? [])] } : fact));
};

/** `xs = xs.append(x)` and `return xs.sort()`. */
export const missingResults: Detector = ({ program }) =>
  (program.language === 'python' ? program.statements : []).flatMap((statement): Fact[] => {
    if (statement.bodies.length > 0) return [];
    return callsIn(program, statement.node).flatMap((call) => {
      const [receiver, name] = [receiverOf(call), nameOfCall(call)];
      const isUsed =
        call.field === 'right' || /^(return_statement|argument_list|attribute)$/.test(call.parent?.type ?? '');
      if (!receiver || !isUsed || !IN_PLACE.has(name) || defines(program, name)) return [];
      const [code, list] = [textOf(program, call), textOf(program, receiver)];
      const whole = textOf(program, statement);
      const apart = whole.replace(code, () => list);
      const isSelf = apart.replaceAll(' ', '') === `${list}=${list}`.replaceAll(' ', '');
      const mend = replaceStatement(program, statement, isSelf ? code : `${code}\n${apart}`);
      const isPlain = program.variableAt.has(receiver) && call.parent?.type !== 'argument_list';
      return {
        at: call,
        cause: 'gives-nothing',
        names: { name },
        certain: true,
        [isPlain ? 'mends' : 'guesses']: [mend],
      };
    });
  });

/** A Python function that is named and not called, or called with square brackets. */
export const uncalled: Detector = ({ program }) =>
  (program.language === 'python' ? descendants(program.root) : []).flatMap((node): Fact[] => {
    const isMethod =
      node.type === 'attribute' && METHODS.has(node.children[2]?.text ?? '') && node.children[0]?.text !== 'self';
    const isKnown =
      /^(len|print|input|range|int|sum|max|min)$/.test(node.text) ||
      program.routines.some(({ name }) => name === node.text);
    const isFunction = node.type === 'identifier' && isKnown && !program.variableAt.has(node);
    const { parent } = node;
    if (!parent || !(isMethod || isFunction)) return [];
    const names = { code: textOf(program, node) };
    if (parent.type === 'expression_statement') {
      const mends = [editOf(program, [piece(node.end, node.end, '()')])];
      return [{ at: node, cause: 'not-called', names, certain: true, mends }];
    }
    if (parent.type !== 'subscript' || node.field !== 'value') return [];
    const inside = textOf(program, { start: (parent.children[1] as Node).end, end: parent.end - 1 });
    const mend = replaceRange(program, parent, `${names.code}(${inside})`);
    return [{ at: node, cause: 'square-call', names, certain: true, [isMethod ? 'mends' : 'guesses']: [mend] }];
  });

function isValueWanted({ program, problem, reference }: Subject, routine: Routine): boolean {
  const model = reference.routines.find(({ name }) => name === routine.name);
  const { name, owner } = routine;
  const asks = ({ input, expected }: Check): boolean => {
    if (input.kind === 'stdin' || (input.kind === 'call' && (input.raises || input.prints))) return false;
    return owner === ''
      ? input.text.includes(`${name}(`)
      : expected !== 'None' && input.text.split(/\W+/).includes(name);
  };
  const isTested = problem.tests.some((test) => (test.unit?.checks ?? [test]).some(asks)) || /^__(?!init)/.test(name);
  if (isTested) return model !== undefined && givesValue(reference, model);
  const isUsed = ({ parent }: Node): boolean => !/^(expression|return)_statement$|^lambda$/.test(parent?.type ?? '');
  const isUsedElsewhere = new RegExp(String.raw`(?:[-+*/=(,]|\breturn) *(?:\w+\.)*${name}\(`);
  if (owner === '' && otherSources(problem).some((text) => isUsedElsewhere.test(text))) return true;
  return callsIn(program, program.root).some((call) => calleeOf(program, call) === routine && isUsed(call));
}

function printedInstead(program: Program, routine: Routine): Fact | null {
  const prints = ownStatements(program, routine).flatMap((statement) => {
    const call = expressionOf(statement);
    return call && child(call, 'function')?.text === 'print' ? { statement, values: argumentsOf(call) } : [];
  });
  const returning = ({ statement, values }: (typeof prints)[number]) =>
    values.length === 1 ? replaceStatement(program, statement, `return ${textOf(program, values[0] as Node)}`) : null;
  const final = prints.filter(({ statement }) => !nextAfter(statement) && loopsAround(statement.parent).length === 0);
  if (!final[0]) return null;
  const [mends, guesses] = [[together(final.map(returning))], [together(prints.map(returning))]];
  return {
    at: final[0].statement,
    cause: 'prints-not-returns',
    names: { name: routine.name },
    certain: true,
    mends,
    guesses,
  };
}

function neverReturns(program: Program, routine: Routine): Fact {
  const { body, name } = routine;
  const locals = program.variables.filter(
    (each) => each.routine === routine && each.binding && isVisible(each, body.end),
  );
  const guesses = locals.map((each) => insertStatements(program, body, body.statements.length, `return ${each.name}`));
  return { at: routine.node, cause: 'never-returns', names: { name }, certain: true, guesses };
}

/** A Python function whose value is wanted, and that gives none. Other languages' compilers see this. */
export const missingReturns: Detector = (subject) => {
  const { program } = subject;
  return program.routines
    .filter((each) => !program.grammar.typed && each.name !== '' && !givesValue(program, each) && !isStub(each))
    .filter((routine) => isValueWanted(subject, routine))
    .map((routine) => printedInstead(program, routine) ?? neverReturns(program, routine));
};

/** A Python function that returns a value on some paths, and can also run off its end. Its tests may make that impossible. */
export const openEnds: Detector = ({ program }) =>
  (program.grammar.typed ? [] : program.routines).flatMap((routine): Fact[] => {
    const { name, body } = routine;
    const last = body.statements.at(-1);
    const returns = ownStatements(program, routine).filter(({ kind }) => kind === 'return');
    const values = returns.map((each) => returnedBy(each) ?? each.node).map((node) => textOf(program, node));
    const isOpen =
      last &&
      last.kind !== 'other' &&
      last.condition?.text !== 'True' &&
      !body.statements.some(({ kind }) => kind === 'return') &&
      !leaves(body);
    if (name === '' || !isOpen || values.length === 0 || values.some((text) => /^(return|None)$/.test(text))) return [];
    const isTruth = values.some((text) => /^(True|False)$/.test(text));
    const answers = isTruth
      ? ['False', 'True']
      : [...new Set([...values.filter((text) => text.startsWith('len(')), '0', '-1'])];
    const edits = answers.map((text) => insertStatements(program, body, body.statements.length, `return ${text}`));
    return [{ at: last, cause: 'open-end', names: { name }, certain: false, mends: edits }];
  });
