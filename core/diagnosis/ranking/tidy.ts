/** Says the same thing as a person would. An edit of one token often leaves `k - 0` where `k` is meant. */
import {
  compose,
  contentOf,
  definitionsOf,
  deleteBranch,
  deleteStatement,
  descendants,
  type Edit,
  type Node,
  type Program,
  parse,
  render,
  replaceNode,
  replaceRange,
  replaceStatement,
  type Statement,
  textOf,
  together,
  typeOf,
  withoutBrackets,
} from '../../program/index.js';
import { isChanged, type Revision, revisionOf } from './revision.js';
import { bare, negatedIn, operationOf, soleOperand } from './senseless.js';

const MAX_ROUNDS = 4;
const OPPOSITES: Record<string, string> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>': '<=',
  '<=': '>',
  '>=': '<',
  in: 'not in',
  'not in': 'in',
};

function withoutNegation(program: Program, node: Node): string | null {
  const negated = negatedIn(node);
  const inner = negated && withoutBrackets(negated);
  const [left, operator = '', right] = (inner && operationOf(program, inner)) ?? [];
  if (left && right && OPPOSITES[operator])
    return `${textOf(program, left)} ${OPPOSITES[operator]} ${textOf(program, right)}`;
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

function plainer({ after: program, come }: Revision, node: Node): string | null {
  const [left, operator, right] = operationOf(program, node) ?? [];
  const isTruth =
    left && right && operator === '==' && /^true$/i.test(bare(right)) && operationOf(program, withoutBrackets(left));
  const sole = isTruth && typeOf(program, left) === 'boolean' ? left : soleOperand(program, node);
  if (sole) return textOf(program, withoutBrackets(sole));
  if (/^- ?0$/.test(textOf(program, node))) return '0';
  // A negation that the student wrote is their own way of putting it.
  const isNew = come.includes(node.children[0] as Node);
  return (isNew ? withoutNegation(program, node) : null) ?? withBrackets(program, node);
}

function withoutConstantTest(program: Program, statement: Statement): Edit | null {
  const { kind, condition, bodies } = statement;
  const value = kind === 'if' && condition ? bare(condition) : '';
  if (/^(0|false)$/i.test(value)) return deleteBranch(program, statement);
  return /^(1|true)$/i.test(value) && bodies[0]
    ? replaceStatement(program, statement, contentOf(program, bodies[0]))
    : null;
}

/** A new `x = a + b` just before `return x`. */
function returnedAtOnce({ after, come }: Revision, statement: Statement): Edit | null {
  const { parent, node, first, last } = statement;
  const [definition, other] = definitionsOf(after, node);
  const next = parent.statements[parent.statements.indexOf(statement) + 1];
  const returned = next?.kind === 'return' ? next.node.children[1] : undefined;
  if (!definition || other || !returned || bare(returned) !== definition.name.text) return null;
  const isNew = come.filter((token) => first <= token.first && token.first < last).length >= last - first - 1;
  if (!isNew || !after.variableAt.get(definition.name)?.routine) return null;
  return together([deleteStatement(after, statement), replaceRange(after, returned, textOf(after, definition.value))]);
}

function firstTidying(revision: Revision): Edit | undefined {
  const { after } = revision;
  const nodes = descendants(after.root).filter((node) => isChanged(revision, node));
  const statements = after.statements.filter(({ node }) => nodes.includes(node));
  const edits = [
    ...nodes.map((node) => {
      const text = plainer(revision, node);
      return text === null ? null : replaceNode(after, node, text);
    }),
    ...statements.map((each) =>
      each.condition && nodes.includes(each.condition)
        ? withoutConstantTest(after, each)
        : returnedAtOnce(revision, each),
    ),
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
