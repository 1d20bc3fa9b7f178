/** Says the same thing as a person would. An edit of one token often leaves `k - 0` where `k` is meant. */
import {
  compose,
  descendants,
  type Edit,
  type Node,
  type Program,
  parse,
  render,
  replaceNode,
  textOf,
  typeOf,
  type Variable,
  withoutBrackets,
} from '../../program/index.js';
import { PHRASINGS } from './phrasing.js';
import { following, oppositeComparison, RESTATEMENTS } from './restate.js';
import { isChanged, type Revision, revisionOf } from './revision.js';
import { bare, negatedIn, operationOf, soleOperand } from './senseless.js';

const MAX_ROUNDS = 4;
const MAX_TRADED = 6;

function withoutNegation(program: Program, node: Node): string | null {
  const negated = negatedIn(node);
  const inner = negated && withoutBrackets(negated);
  const opposite = inner && oppositeComparison(program, inner);
  if (opposite) return opposite;
  const twice = inner && negatedIn(inner);
  return twice && typeOf(program, twice) === 'boolean' ? textOf(program, twice) : null;
}

/** `xs += x,` is a tuple by way of a comma that is easily missed. */
function withBrackets(program: Program, node: Node): string | null {
  const [item, comma, more] = node.type === 'expression_list' ? node.children : [];
  const target = node.parent?.children[0];
  if (!item || !comma || more || !target) return null;
  const isList = program.variableAt.get(target)?.binding?.value?.type === 'list';
  return isList ? `[${textOf(program, item)}]` : `(${textOf(program, item)},)`;
}

function plainer(revision: Revision, node: Node): string | null {
  const { after: program, come } = revision;
  const [left, operator, right] = operationOf(program, node) ?? [];
  const isTruth =
    left && right && operator === '==' && /^true$/i.test(bare(right)) && operationOf(program, withoutBrackets(left));
  const sole = isTruth && typeOf(program, left) === 'boolean' ? left : soleOperand(program, node);
  if (sole) return textOf(program, withoutBrackets(sole));
  const [phrased] = PHRASINGS.flatMap((phrase) => phrase(revision, node) ?? []);
  if (phrased) return phrased;
  if (left && operator === '<<' && right && bare(right) === '""') return textOf(program, left);
  if (/^- ?0$/.test(textOf(program, node))) return '0';
  // A negation that the student wrote is their own way of putting it.
  const isNew = come.includes(node.children[0] as Node);
  return (isNew ? withoutNegation(program, node) : null) ?? withBrackets(program, node);
}

function firstTidying(revision: Revision): Edit | undefined {
  const { after } = revision;
  const nodes = descendants(after.root).filter((node) => isChanged(revision, node));
  const statements = after.statements.filter((statement) =>
    [statement, following(statement)].some((each) => each && nodes.includes(each.node)),
  );
  const edits = [
    ...nodes.map((node) => {
      const text = plainer(revision, node);
      return text === null ? null : replaceNode(after, node, text);
    }),
    ...statements.flatMap((statement) => RESTATEMENTS.map((restate) => restate(revision, statement))),
  ];
  return edits.find((edit) => edit !== null);
}

/** The same revision, with what it changes put plainly. Nothing else in the student's text is touched. */
export function tidied(rough: Revision): Revision {
  let revision = rough;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const edit = firstTidying(revision);
    const { language, source } = revision.after;
    const after = edit && parse(language, render(source, compose([edit]) ?? []));
    if (!after || after.hasErrors) break;
    revision = revisionOf(rough.before, after);
  }
  return revision;
}

const isName = (token: Node | undefined): token is Node => token?.type.endsWith('identifier') ?? false;
const isMember = ({ tokens }: Program, token: Node): boolean => /^(\.|->)$/.test(tokens[token.first - 1]?.text ?? '');

/** Programs that each give back one name which the change has replaced with a new one, wherever that occurs. */
export function withOwnNames({ before, after, swaps }: Revision): string[] {
  const texts = swaps.flatMap(({ gone: [own, ...more], come: [other, ...others] }) => {
    if (!isName(own) || !isName(other) || more.length + others.length > 0) return [];
    // A field may share its name with a variable, as in `self.size = size`.
    const member = isMember(after, other);
    const usesIn = (program: Program): Node[] =>
      program.tokens.filter((token) => token.text === other.text && isMember(program, token) === member);
    if (usesIn(before).length > 0) return [];
    const inText = new RegExp(`(?<=${member ? '\\w\\.' : '\\{'})${other.text.replaceAll('$', '\\$')}\\b`, 'g');
    const formatted = after.tokens.filter(({ text }) => /^[fF]["']/.test(text));
    const splices = [
      ...usesIn(after).map(({ start, end }) => ({ start, end, text: own.text })),
      ...formatted.map(({ start, end, text }) => ({ start, end, text: text.replace(inText, () => own.text) })),
    ];
    return render(
      after.source,
      splices.sort((a, b) => a.start - b.start),
    );
  });
  return [...new Set(texts)];
}

/** Programs in which two variables trade names throughout, where the change has put each in the other's place. */
export function withNamesTraded({ after, come }: Revision): string[] {
  const changed = [...new Set(come.flatMap((token) => after.variableAt.get(token) ?? []))];
  const locals = changed.filter(({ routine, binding }) => routine && binding && !binding.parameter);
  // Among more names than this, the change is a rewrite and no mix-up.
  if (locals.length > MAX_TRADED) return [];
  return locals.flatMap((one, i) =>
    locals.slice(0, i).flatMap((other) => {
      const renamed = (from: Variable, to: Variable) =>
        from.uses.map(({ start, end }) => ({ start, end, text: to.name }));
      const splices = [...renamed(one, other), ...renamed(other, one)].sort((a, b) => a.start - b.start);
      return one.routine === other.routine && one.name !== other.name ? render(after.source, splices) : [];
    }),
  );
}
