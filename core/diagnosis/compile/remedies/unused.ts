import {
  ancestor,
  child,
  contains,
  type Node,
  type Program,
  statementAt,
  textOf,
  type Variable,
} from '../../../program/index.js';
import type { ErrorSite, Mend, Remedy } from '../fault.js';
import { deletion, replacement } from '../lines.js';
import { declarationOf, declaredBy } from './declarations.js';
import {
  hasEffects,
  insertAfterDeclarations,
  insertStatement,
  nodesOn,
  removeStatement,
  routineOn,
  startsOn,
  statementsOn,
  variableOn,
} from './place.js';

/** Takes out an expression whose value nothing uses. Null if something does use it. */
function removeExpression(program: Program, expression: Node): Mend | null {
  const { parent } = expression;
  const statement = statementAt(program, expression);
  if (statement?.node === parent && statement.kind === 'simple') return [removeStatement(program, statement)];
  if (parent?.type === 'for_statement' && expression.field !== 'condition') return [replacement(expression, '')];
  const [left, , right] = parent?.type === 'comma_expression' ? parent.children : [];
  if (!left || !right) return null;
  return [
    left === expression
      ? { start: left.start, end: right.start, text: '' }
      : { start: left.end, end: right.end, text: '' },
  ];
}

function removeAssignments(program: Program, { uses }: Variable): Mend {
  return uses.flatMap((use) => {
    const assignment = ancestor(use, ({ type }) => program.grammar.assignments.includes(type));
    const [target, value] = [child(assignment, 'left'), child(assignment, 'right')];
    if (!assignment || !target || !value || !contains(target, use)) return [];
    const whole = hasEffects(program, value) ? null : removeExpression(program, assignment);
    const kept = hasEffects(program, target) ? `(void) (${textOf(program, child(target, 'index') ?? target)}), ` : '';
    return (!kept && whole) || [{ start: assignment.start, end: value.start, text: kept }];
  });
}

/** Removes all the unused variables of a declaration at once, since their commas are shared. */
function removeDeclarators({ program, alike }: ErrorSite, declaration: Node): Mend | null {
  const variables = declaredBy(program, declaration);
  const unused = variables.filter(({ name, binding }) =>
    alike.some((other) => other.parts.name === name && binding && startsOn(other, binding.name)),
  );
  const effects = unused.flatMap(({ binding }) =>
    binding?.value && hasEffects(program, binding.value) ? binding.value : [],
  );
  if (unused.length === variables.length) {
    const kept = effects.map((value) => `${textOf(program, value)};`).join(' ');
    if (declaration.parent?.type === 'for_statement') return [replacement(declaration, kept || ';')];
    return [kept ? replacement(declaration, kept) : deletion(program.source, declaration)];
  }
  if (effects.length > 0) return null;
  const declarators = declaration.children.filter(({ field }) => field === 'declarator');
  const isUnused = (node: Node): boolean => unused.some(({ binding }) => binding && contains(node, binding.name));
  const firstKept = declarators.findIndex((node) => !isUnused(node));
  return declarators.flatMap((node, index) => {
    if (!isUnused(node)) return [];
    const span =
      index < firstKept
        ? { start: node.start, end: declarators[index + 1]?.start ?? node.end }
        : { start: declarators[index - 1]?.end ?? node.start, end: node.end };
    return replacement(span, '');
  });
}

/** Says that a variable is unused on purpose: a parameter, say, which callers still pass. */
export const markUnused: Remedy = (site) => {
  const { program, parts } = site;
  const routine = routineOn(site);
  const own = statementsOn(site).find(({ kind }) => kind === 'declaration');
  const text = `(void) ${parts.name};`;
  if (!own) return routine ? [[insertAfterDeclarations(program, routine.body, text)]] : [];
  const { statements } = own.parent;
  const next = statements.findIndex(({ kind, start }) => start > own.start && kind !== 'declaration');
  return [[insertStatement(program, own.parent, next < 0 ? statements.length : next, text)]];
};

/** Whatever was computed for its effect, such as reading a character, stays. */
export const removeVariable: Remedy = (site) => {
  const variable = variableOn(site);
  const declaration = variable && declarationOf(variable);
  const declarators = declaration && removeDeclarators(site, declaration);
  return variable && declarators ? [[...declarators, ...removeAssignments(site.program, variable)]] : markUnused(site);
};

export const removeFunction: Remedy = (site) => {
  const routine = routineOn(site);
  return routine ? [[deletion(site.program.source, routine.node)]] : [];
};

export const removeIdleExpression: Remedy = (site) => {
  const { program } = site;
  const standsAlone = ({ type, parent }: Node): boolean =>
    /expression$|identifier|literal$/.test(type) &&
    ['expression_statement', 'for_statement', 'comma_expression'].includes(parent?.type ?? '');
  const idle = nodesOn(site).filter((node) => standsAlone(node) && !hasEffects(program, node));
  return idle.map((node) => removeExpression(program, node) ?? []);
};

export const removeUnreachable: Remedy = (site) =>
  statementsOn(site).flatMap((statement) => {
    const { statements } = statement.parent;
    const rest = { start: statement.start, end: statements.at(-1)?.end ?? statement.end };
    return statements[0] === statement ? [] : [[deletion(site.program.source, rest)]];
  });
