/** How much of the student's own work a change throws away. */
import {
  contains,
  countUnusedTokens,
  type Node,
  type Program,
  statementAt,
  type Variable,
} from '../../program/index.js';
import { type Revision, textsOf } from './revision.js';

/** Beyond about a line, and this share of the functions that it is in, what goes is the approach and not a slip. */
const APPROACH_FROM = { tokens: 16, share: 0.2 };
/** A change of over this many tokens, and this share, is another approach even if it drops only half as much. */
const OVERHAUL_FROM = { tokens: 28, share: 0.35 };
/** With fewer new tokens, code is taken out and nothing is put in its place. */
const MIN_REPLACEMENT = 8;

const content = (tokens: Node[]): Node[] => tokens.filter(({ text }) => !/^[{}]$/.test(text));
const spelt = (tokens: Node[]): string => textsOf(content(tokens)).join(' ');

const isWritten = ({ grammar }: Program, use: Node): boolean =>
  (use.field === 'left' && grammar.assignments.includes(use.parent?.type ?? '')) ||
  (use.parent?.type === 'update_expression' && use.parent.parent?.type === 'expression_statement');

const isInText = ({ tokens }: Program, name: string): boolean =>
  tokens.some(({ text }) => /^[fF]["']/.test(text) && text.includes(name));

/** Tokens of the statements that work out values which nothing reads. */
function countUnread(program: Program): number {
  const statements = program.variables.flatMap(({ name, uses, binding }) => {
    const isRead = uses.some((use) => use !== binding?.name && !isWritten(program, use));
    return isRead || isInText(program, name) ? [] : uses.filter((use) => isWritten(program, use) || binding?.value);
  });
  const distinct = new Set(statements.flatMap((use) => statementAt(program, use) ?? []));
  return [...distinct].reduce((sum, { first, last, bodies }) => sum + (bodies.length === 0 ? last - first : 0), 0);
}

/** Whether a value that the student worked out or was given, and never used, is now used. */
export function usesIdleValue({ before, after, come }: Revision): boolean {
  const isRead = (program: Program, { binding }: Variable, use: Node): boolean =>
    use !== binding?.name && !isWritten(program, use);
  const idle = before.variables.filter(
    (variable) =>
      variable.routine &&
      (variable.binding?.value || variable.binding?.parameter) &&
      !/^(self|cls|_)$/.test(variable.name) &&
      !variable.uses.some((use) => isRead(before, variable, use)) &&
      !isInText(before, variable.name),
  );
  return come.some((token) => {
    const variable = after.variableAt.get(token);
    const isIdle = idle.some(({ name, routine }) => name === token.text && routine?.name === variable?.routine?.name);
    return !!variable && isIdle && isRead(after, variable, token);
  });
}

/** Tokens that stay in the program but no longer matter. `callers` is the code that calls it from outside. */
export function countBypassed({ before, after }: Revision, callers: string): number {
  const idle = (program: Program): number => countUnread(program) + countUnusedTokens(program, callers);
  return Math.max(0, idle(after) - idle(before));
}

/** Whether one step would rewrite several lines, which is too much for a slip however long the program is. */
export function rewritesLines({ gone, come }: Revision): boolean {
  const [lost, added] = [content(gone), content(come)];
  const isLarge = lost.length > APPROACH_FROM.tokens && lost.length + added.length > OVERHAUL_FROM.tokens;
  return isLarge && added.length >= MIN_REPLACEMENT && spelt(lost) !== spelt(added);
}

export function replacesApproach({ before, gone, come }: Revision, bypassed: number): boolean {
  const changed = before.routines.filter(({ body }) => gone.some((token) => contains(body, token)));
  const size = changed.reduce((sum, { body }) => sum + body.last - body.first, 0);
  const isMove = spelt(gone) === spelt(come);
  const lost = content(gone).length + bypassed;
  const exceeds = (count: number, { tokens, share }: typeof APPROACH_FROM): boolean =>
    count > Math.max(tokens, share * size);
  const isOverhaul = exceeds(lost + content(come).length, OVERHAUL_FROM) && exceeds(2 * lost, APPROACH_FROM);
  return !isMove && content(come).length >= MIN_REPLACEMENT && (exceeds(lost, APPROACH_FROM) || isOverhaul);
}

/** Whether nearly all of the student's code stays, however much is added to it. */
export function keepsWork({ before, gone }: Revision): boolean {
  return content(gone).length <= APPROACH_FROM.share * content(before.tokens).length;
}
