/** Changes that work, but reach their end by a way round the mistake. */
import {
  ancestor,
  contains,
  definitionsOf,
  type Node,
  type Program,
  type Statement,
  spelling,
  statementAt,
} from '../../program/index.js';
import { type Revision, textsOf } from './revision.js';
import { isLiteral, operationOf } from './senseless.js';

/** A branch that is taken at the wrong times gets an answer that makes up for it, and its condition stays wrong. */
export function excusesBranch({ before, after, swaps }: Revision): boolean {
  const isTruth = ({ text }: Node): boolean => /^(true|false)$/i.test(text);
  return swaps.some(({ gone: [old, ...more], come }) => {
    const statement = old && more.length === 0 && isTruth(old) ? statementAt(before, old) : undefined;
    const isBranch = statement?.kind === 'return' && statement.parent.owner?.kind === 'if';
    return isBranch && come.some((token) => after.variableAt.has(token));
  });
}

const printersIn = ({ grammar }: Program, tokens: Node[]): string[] =>
  textsOf(tokens).filter((text) => grammar.printers.includes(text));

/** A print that should simply go is turned into something else. */
export function reusesPrint({ before, after, swaps, come: all }: Revision): boolean {
  return swaps.some(
    ({ gone, come }) =>
      printersIn(before, gone.slice(0, 1)).length > 0 &&
      printersIn(after, all).length === 0 &&
      textsOf(come).some((text) => /^(=|\+\+|--|gets)$/.test(text)),
  );
}

/** The student prints with `printf` and the change with `cout`, or the other way round. */
export function mixesPrinters({ before, after, gone, come }: Revision): boolean {
  const isStream = (printer: string): boolean => printer === 'cout';
  const replaced = printersIn(before, gone);
  const own = (replaced.length > 0 ? replaced : printersIn(before, before.tokens)).map(isStream);
  return own.length > 0 && printersIn(after, come).some((printer) => !own.includes(isStream(printer)));
}

/** A new `n++` outside any loop or branch mostly makes up for a wrong start or bound. */
export function nudgesVariable({ before, after }: Revision): boolean {
  const isNudge = ({ node }: Statement): boolean => /^(\w+ (\+\+|--|[-+]= 1)|(\+\+|--) \w+)( ;)?$/.test(spelling(node));
  const [own, fresh] = [before.statements.filter(isNudge), after.statements.filter(isNudge)];
  const outermost = (nudges: Statement[]): number => nudges.filter(({ parent }) => parent.owner === null).length;
  return fresh.length > own.length && outermost(fresh) > outermost(own);
}

/** A parameter is given another's value, or a fixed one, to steer a later test that is wrong. */
export function overwritesInput({ after, come }: Revision): boolean {
  return come.some((token) => {
    const [target, operator, value] = (token.parent && operationOf(after, token.parent)) ?? [];
    if (!target || !value || token.text !== '=' || operator !== '=') return false;
    const isParameter = (node: Node): boolean => after.variableAt.get(node)?.binding?.parameter ?? false;
    return isParameter(target) && (isLiteral(after, value) || isParameter(value));
  });
}

/** A new `return` throws away the value that the line above has just worked out. */
export function returnsPastWork({ before, after }: Revision): boolean {
  const returnsIn = ({ statements }: Program): Statement[] => statements.filter(({ kind }) => kind === 'return');
  const wasted = (program: Program): number =>
    returnsIn(program).filter((statement) => {
      const { statements } = statement.parent;
      const above = statements[statements.indexOf(statement) - 1];
      const [definition] = above?.kind === 'simple' ? definitionsOf(program, above.node) : [];
      const variable = definition && program.variableAt.get(definition.name);
      return variable?.routine && !variable.uses.some((use) => contains(statement, use));
    }).length;
  return returnsIn(after).length > returnsIn(before).length && wasted(after) > wasted(before);
}

/** Values are read into one another's variables, to suit code that has mixed them up. */
export function reordersInput({ before, gone, come }: Revision): boolean {
  const isRead = (token: Node): boolean => {
    const statement = statementAt(before, token);
    const words = statement ? textsOf(before.tokens.slice(statement.first, token.first)) : [];
    return before.grammar.typed && words.some((word) => word === 'cin' || before.grammar.readers.includes(word));
  };
  return gone.length > 0 && gone.every(isRead) && textsOf(gone).sort().join() === textsOf(come).sort().join();
}

/** A Python loop's variable is read after the loop, where it only happens to be left over. */
export function readsSpentCounter({ after, come }: Revision): boolean {
  return come.some((token) => {
    const variable = after.grammar.typed ? undefined : after.variableAt.get(token);
    const loop = variable?.binding && statementAt(after, variable.binding.name);
    if (loop?.kind !== 'loop' || token.start < loop.end) return false;
    return (
      variable?.uses.every((use) => use.start < loop.end || come.includes(use)) === true &&
      statementAt(after, token)?.kind !== 'loop'
    );
  });
}

/** The last call of a function in another file goes, so that whatever is wrong with it no longer shows. */
export function bypassesFile({ after, gone }: Revision, elsewhere: ReadonlySet<string>): boolean {
  const isCalled = (name: string): boolean =>
    after.tokens.some(({ text, last }) => text === name && after.tokens[last]?.text === '(');
  const isSwapped =
    [...elsewhere].some((name) => isCalled(name) && !gone.some(({ text }) => text === name)) && gone.length === 1;
  return !isSwapped && gone.some(({ text }) => elsewhere.has(text) && !isCalled(text));
}

/** One side of a comparison of two texts is put into one case, and the other is left as it was given. */
export function foldsOneSide({ after, come }: Revision): boolean {
  return come.some((token) => {
    const comparison =
      /^(lower|upper)$/.test(token.text) && ancestor(token, (node) => operationOf(after, node) !== null);
    const [left, operator = '', right] = (comparison && operationOf(after, comparison)) || [];
    const other = left && contains(left, token) ? right : left;
    const variable = other && after.variableAt.get(other);
    const isSetAnew = variable?.uses.some(
      (use) => use.field === 'left' && after.grammar.assignments.includes(use.parent?.type ?? ''),
    );
    return /^[=!]=$/.test(operator) && variable?.binding?.parameter === true && !isSetAnew;
  });
}
