/** Changes that suit a suite's few inputs, which no correct programs are at hand to speak against. */
import {
  ancestor,
  contains,
  definitionsOf,
  descendants,
  loopsAround,
  type Node,
  type Program,
  type Statement,
  spelling,
  statementAt,
  type Variable,
} from '../../program/index.js';
import { isThreeWay, standsAsTruth } from './phrasing.js';
import { type Revision, textsOf } from './revision.js';
import { isLiteral, operationOf } from './senseless.js';

const variablesIn = (program: Program, node: Node): Variable[] =>
  program.tokens.slice(node.first, node.last).flatMap((token) => program.variableAt.get(token) ?? []);

/** Whether the loop's head gives it a new value on each pass. */
function isSteppedBy({ node, bodies: [body] }: Statement, { binding }: Variable): boolean {
  return !!binding && !!body && node.start <= binding.name.start && binding.name.end <= body.start;
}

/** Whether anything in the loop may change it: an assignment to it or to a part of it, or a call of its method. */
function variesIn(program: Program, loop: Statement, variable: Variable): boolean {
  const changes = (use: Node): boolean =>
    use === variable.binding?.name ||
    program.tokens[use.last]?.text === '.' ||
    ancestor(
      use,
      ({ type, children: [target] }) =>
        type === 'update_expression' || (program.grammar.assignments.includes(type) && contains(target as Node, use)),
    ) !== null;
  return variable.uses.some((use) => contains(loop, use) && changes(use));
}

/** A test of the loop's own item becomes one whose outcome is the same on every pass. */
export function freezesTest({ before, after, swaps }: Revision): boolean {
  return swaps.some(({ gone, come: [fresh] }) => {
    const statement = fresh && statementAt(after, fresh);
    const test = statement?.kind === 'if' && statement.condition;
    if (!fresh || !statement || !test || !contains(test, fresh)) return false;
    const isItem = (token: Node): boolean => {
      const [variable, own] = [before.variableAt.get(token), statementAt(before, token)];
      return !!variable && own?.kind === 'if' && loopsAround(own.parent).some((loop) => isSteppedBy(loop, variable));
    };
    const loops = loopsAround(statement.parent);
    const varies = (variable: Variable): boolean => loops.some((loop) => variesIn(after, loop, variable));
    const used = variablesIn(after, test);
    return gone.some(isItem) && loops.length > 0 && used.length > 0 && !used.some(varies);
  });
}

/** A sum stands for true or false, as in `strcmp(a, b) + 1`, and is false for just one of the values that matter. */
export function countsTruth({ after, come }: Revision): boolean {
  return come.some((token) => {
    const sum = token.parent;
    const [left, , right] = (sum?.children[1] === token && /^[-+]$/.test(token.text) && operationOf(after, sum)) || [];
    if (!sum || !left || !right) return false;
    return isThreeWay(after, left) || isThreeWay(after, right) || standsAsTruth(after, sum);
  });
}

const isTable = (node: Node | null | undefined): boolean =>
  !!node &&
  /^(list|tuple|dictionary|initializer_list|array_initializer)$/.test(node.type) &&
  descendants(node).filter(({ text }) => /^-?\d+$/.test(text)).length > 2;

/** Whether it is a table of numbers that is written out, or a loop's item of one. */
function readsTable(program: Program, variable: Variable): boolean {
  const loop = variable.binding && statementAt(program, variable.binding.name);
  const head = loop?.kind === 'loop' ? program.tokens.slice(loop.first, loop.bodies[0]?.first) : [];
  const sources = head.flatMap((token) => program.variableAt.get(token) ?? []);
  return [variable, ...sources].some(({ binding }) => isTable(binding?.value));
}

/** A table's entries are turned round where they are used, and the table stays wrong. */
export function invertsTable({ after, swaps }: Revision): boolean {
  return swaps.some(({ gone, come }) => {
    const next = come[0] && after.tokens[come[0].last];
    const variable = next && after.variableAt.get(next);
    return /^(\+ -|- \+|-)$/.test(textsOf([...gone, ...come]).join(' ')) && !!variable && readsTable(after, variable);
  });
}

/** A loop's own item is given another value, so that the lines which use it by mistake come right. */
export function overwritesItem({ before, after, come }: Revision): boolean {
  const overwrites = (program: Program): number =>
    program.statements.filter(({ kind, node, parent }) => {
      const [definition] = kind === 'simple' ? definitionsOf(program, node) : [];
      const variable = definition && program.variableAt.get(definition.name);
      return variable && loopsAround(parent).some((loop) => isSteppedBy(loop, variable));
    }).length;
  return !textsOf(come).includes('=') && overwrites(after) > overwrites(before);
}

/** A position in a table is wrapped round short of its end, so that its last entries are never read and stay wrong. */
export function wrapsTable({ after, come }: Revision): boolean {
  return come.some((token) => {
    const modulus = token.text === '%' ? Number(after.tokens[token.last]?.text) : Number.NaN;
    const [name] = ancestor(token, ({ type }) => after.grammar.subscripts.includes(type))?.children ?? [];
    const table = name && after.variableAt.get(name)?.binding?.value;
    const isWhole = /^[\])]$/.test(after.tokens[token.last + 1]?.text ?? '');
    return !!table && isTable(table) && isWhole && modulus < table.children.filter(({ text }) => text === ',').length;
  });
}

/** A loop sets the size of the record that it goes through. A test that goes by the same size then checks nothing. */
export function overwritesBound({ after, come }: Revision): boolean {
  return come.some((token) => {
    const [target, , value] = (token.text === '=' && token.parent && operationOf(after, token.parent)) || [];
    const statement = statementAt(after, token);
    if (!target || !value || !statement || target.type !== 'field_expression' || !isLiteral(after, value)) return false;
    return loopsAround(statement.parent).some(({ condition }) => {
      const [, operator = '', bound] = (condition && operationOf(after, condition)) || [];
      return /^<=?$/.test(operator) && !!bound && spelling(bound) === spelling(target);
    });
  });
}

/** The copy of a whole record gives way to that of one member, and the tests happen not to look at the others. */
export function copiesOneMember({ before, after }: Revision): boolean {
  // Positions are left out, as the same change may mend or rename them.
  const spelt = ({ statements }: Program): string[] =>
    statements.filter(({ kind }) => kind === 'simple').map(({ node }) => spelling(node).replace(/\[[^\]]*\]/g, '[]'));
  const [own, changed] = [spelt(before), spelt(after)];
  const sources = own.flatMap((text) => (changed.includes(text) ? [] : (/ = (.+) ;$/.exec(text)?.[1] ?? [])));
  const fresh = changed.filter((text) => !own.includes(text));
  return sources.some((source) => {
    const [only = '', more] = fresh.filter((text) => text.includes(` ${source} . `));
    return !more && /^(strn?cpy|memcpy) /.test(only);
  });
}
