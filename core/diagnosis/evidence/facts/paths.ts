/** Which branches of a function exclude each other. */
import { type Body, descendants, type Node, type Program, spelling, statementAt } from '../../../program/index.js';

/** The blocks around a node, the innermost first. */
export function bodiesAround(program: Program, node: Node): Body[] {
  const bodies: Body[] = [];
  for (let body = statementAt(program, node)?.parent; body; body = body.owner?.parent) bodies.push(body);
  return bodies;
}

export function isBranch({ owner, form }: Body): boolean {
  return owner !== null && form !== 'chain' && (owner.kind === 'if' || form === 'list');
}

function firstOfChain(body: Body): Body['owner'] {
  const outer = body.owner?.parent;
  return outer?.form === 'chain' ? firstOfChain(outer) : body.owner;
}

/** What the first `==` of a condition asks about, or the string that it compares. */
function subjectOf(condition: Node): string | undefined {
  const test = descendants(condition).find(({ children }) =>
    /^(==|strcmp)$/.test(children[1]?.text || `${children[0]?.text}`),
  );
  const left = test?.children[1]?.type === 'argument_list' ? test.children[1] : test?.children[0];
  return left && spelling(left).replace(/ , .*/, '');
}

/** Two parts of one chain or `switch`, or separate `if`s side by side that look for different values of one thing. */
export function areAlternatives(a: Body, b: Body): boolean {
  const [first, second] = [firstOfChain(a), firstOfChain(b)];
  if (a === b || !isBranch(a) || !isBranch(b) || !first || !second) return false;
  if (first === second) return true;
  if (first.parent !== second.parent) return false;
  if (a.form === 'list') return b.form === 'list';
  const [one, other] = [first.condition, second.condition];
  if (!one || !other || first.bodies.length + second.bodies.length > 2 || spelling(one) === spelling(other))
    return false;
  return subjectOf(one) !== undefined && subjectOf(one) === subjectOf(other);
}

/** Whether one pass runs at most one of the two. */
export function excludeEachOther(program: Program, a: Node, b: Node): boolean {
  const others = bodiesAround(program, b);
  return bodiesAround(program, a).some((body) => others.some((other) => areAlternatives(body, other)));
}
