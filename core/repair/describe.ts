import { diffArrays } from 'diff';
import { lineAt } from '../edits/layout.js';
import { type Program, parse, routineAt, statementAt } from '../syntax/program.js';
import type { Statement } from '../syntax/statements.js';
import { contains, type Node } from '../syntax/tree.js';
import { calledName } from '../syntax/types.js';
import { type Hunk, hunksBetween } from './hunks.js';
import type { Change } from './repair.js';

/** A step's changes in a student's words, the largest share of which lies in the routine `within`. */
export function describeStep(
  before: Program,
  code: string,
): { changes: Change[]; newTokens: number; within: string | null } {
  const after = parse(before.language, code);
  let [shift, newTokens] = [0, 0];
  const described = hunksBetween(before.source, code).map((hunk) => {
    const old = tokensOnLines(before, hunk.at, hunk.removed.length);
    const fresh = tokensOnLines(after, hunk.at + shift, hunk.added.length);
    shift += hunk.added.length - hunk.removed.length;
    return { hunk, old, fresh, change: describeHunk(before, after, hunk, old, fresh) };
  });
  const [old, fresh] = [described.flatMap((each) => each.old), described.flatMap((each) => each.fresh)];
  for (const { added, count } of diffTokens(old, fresh)) if (added) newTokens += count;

  const changes = described.flatMap(({ change }) => change ?? []);
  const braceOnly = (tokens: Node[]): string =>
    tokens.flatMap(({ text }) => (/^([{}:]|else)$/.test(text) ? [] : text)).join(' ');
  const removal = described.find((each) => each.change?.operation === 'delete');
  const isMove = removal && changes.length === 2 && braceOnly(old) === braceOnly(fresh);
  const firstLine = before.source.split('\n', described[0]?.hunk.at ?? 0).join('\n').length + 1;
  return {
    changes: isMove
      ? [
          {
            ...(removal.change as Change),
            operation: 'move',
            what: kindOfLines(
              before,
              removal.old.filter(({ text }) => !/^([{}:]|else)$/.test(text)),
            ),
          },
        ]
      : changes,
    newTokens: isMove ? 1 : Math.max(newTokens, 1),
    within: routineAt(before, old[0]?.start ?? firstLine)?.name || null,
  };
}

function tokensOnLines({ source, tokens }: Program, at: number, count: number): Node[] {
  const offset = (lines: number): number => (lines === 0 ? 0 : source.split('\n', lines).join('\n').length + 1);
  const [start, end] = [offset(at), offset(at + count)];
  return count === 0 ? [] : tokens.filter((token) => start <= token.start && token.start < end);
}

function diffTokens(old: Node[], fresh: Node[]): ReturnType<typeof diffArrays<Node>> & object {
  return diffArrays(old, fresh, { comparator: (a, b) => a.text === b.text });
}

function describeHunk(before: Program, after: Program, hunk: Hunk, old: Node[], fresh: Node[]): Change | null {
  let [head, tail] = [0, 0];
  const most = Math.min(old.length, fresh.length);
  while (head < most && old[head]?.text === fresh[head]?.text) head++;
  while (head + tail < most && old.at(-1 - tail)?.text === fresh.at(-1 - tail)?.text) tail++;
  const [gone, come] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];
  const lineOf = (token: Node | undefined): number => (token ? lineAt(before.source, token.start) : hunk.at + 1);
  const line = lineOf(gone[0] ?? old[head] ?? old.at(-1));

  if (gone.length === 0 && come.length === 0) {
    const matters = !before.grammar.braces && old.length > 0;
    return matters ? { operation: 'replace', what: 'indentation', line: lineOf(old[0]), ownLine: false } : null;
  }
  if (old.length === 0) {
    return come.every(({ text }) => /^[{}]$/.test(text)) && !before.hasErrors
      ? null
      : { operation: 'insert', what: kindOfLines(after, come), line, ownLine: true };
  }
  if (fresh.length === 0) return { operation: 'delete', what: kindOfLines(before, gone), line, ownLine: true };
  const changes = diffTokens(gone, come);
  if (!changes.some(({ removed }) => removed)) {
    const added = changes.flatMap((each) => (each.added ? each.value : []));
    if (added.every(({ text }) => /^[{}]$/.test(text)) && !before.hasErrors) return null;
    return { operation: 'insert', what: kindOfAddition(after, added), line, ownLine: false };
  }
  if (!changes.some(({ added }) => added)) {
    const removed = changes.flatMap((each) => (each.removed ? each.value : []));
    return { operation: 'delete', what: kindOfAddition(before, removed).replace(/^extra /, ''), line, ownLine: false };
  }
  return { operation: 'replace', what: kindOfNode(before, smallestAround(gone)), line, ownLine: false };
}

function smallestAround(tokens: Node[]): Node {
  let node = tokens[0] as Node;
  while (node.parent && node.last < (tokens.at(-1) as Node).last) node = node.parent;
  return node;
}

function kindOfLines(program: Program, tokens: Node[]): string {
  const [first] = tokens;
  if (!first) return 'line';
  if (tokens.some(({ text }, i) => i < 2 && (text === 'else' || text === 'elif'))) return 'else branch';
  if (/^(#|import$|from$)/.test(first.text))
    return program.grammar.typed && first.text.startsWith('#') ? 'preprocessor line' : 'import';
  if (tokens.length === 1 && first.text === '}') return 'closing brace';
  const begun = program.statements.filter((statement) => tokens.includes(program.tokens[statement.first] as Node));
  const outermost = begun.filter(
    (statement) => !begun.some((other) => other !== statement && contains(other, statement)),
  );
  if (outermost.length > 1) return 'group of statements';
  return outermost[0] ? kindOfStatement(program, outermost[0]) : 'line';
}

function kindOfStatement({ grammar, tokens }: Program, statement: Statement): string {
  const words = tokens.slice(statement.first, statement.last).map(({ text }) => text);
  const inner = statement.node.children[0]?.type ?? '';
  if (statement.kind === 'return') return 'return statement';
  if (statement.kind === 'if') return 'if statement';
  if (statement.kind === 'loop') return 'loop';
  if (statement.kind === 'declaration') return 'variable declaration';
  if (statement.kind === 'jump') return 'statement that leaves or restarts the loop';
  if (grammar.assignments.includes(inner) || inner === 'update_expression') return 'statement that sets a variable';
  if (words.some((word) => grammar.printers.includes(word))) return 'print statement';
  return grammar.calls.includes(inner) ? 'function call' : 'statement';
}

const PUNCTUATION: Record<string, string> = {
  ';': 'semicolon',
  ':': 'colon',
  ',': 'comma',
  '(': 'bracket',
  ')': 'bracket',
  '[': 'bracket',
  ']': 'bracket',
  '{': 'brace',
  '}': 'brace',
};

/** Tokens that are added to or taken from a line, the rest of which stays. */
function kindOfAddition(program: Program, tokens: Node[]): string {
  const { and, or, not } = program.grammar.words;
  const words = tokens.map(({ text }) => text);
  const [first = ''] = words;
  if (words.every((word) => word in PUNCTUATION))
    return words.length > 1 && PUNCTUATION[first] === 'bracket' ? 'pair of brackets' : (PUNCTUATION[first] as string);
  if (program.statements.some((statement) => statement.first === tokens[0]?.first && statement.kind === 'if'))
    return 'if test';
  if (words.includes(and) || words.includes(or)) return 'extra test in the condition';
  if (first === 'else') return 'else';
  if (first === not.trim()) return 'negation';
  if (first === '=') return 'starting value';
  if (words.at(-1) === '=' || words[1] === '=') return 'assignment';
  if (words.some((word) => /^[-+*/%]$/.test(word))) return 'piece of arithmetic';
  if (words.includes('[')) return 'pair of square brackets';
  if (words.includes('(') && /\w/.test(words[words.indexOf('(') - 1] ?? '')) return 'function call';
  if (words.includes(',')) return 'value';
  return tokens.length === 1 ? kindOfNode(program, tokens[0] as Node) : 'piece of the expression';
}

const OPERATORS: [RegExp, string][] = [
  [/^([<>]=?|[=!]=|in|not in|is|is not)$/, 'comparison operator'],
  [/^(&&|\|\||and|or)$/, 'logical operator'],
  [/^([-+*%]|\/\/?|\*\*)$/, 'arithmetic operator'],
  [/^([-+*/%]?=|\+\+|--)$/, 'operator'],
  [/^(true|false)$/i, 'true or false value'],
  [/^(if|elif|while|break|continue|return)$/, 'keyword'],
];

function kindOfNode(program: Program, node: Node): string {
  const { grammar } = program;
  const statement = statementAt(program, node);
  const operator = OPERATORS.find(([pattern]) => pattern.test(node.text));
  if (operator) return operator[1];
  if (program.variableAt.has(node)) return 'variable';
  if (grammar.numbers.includes(node.type)) return 'number';
  if (grammar.strings.includes(node.type) || grammar.characters.includes(node.type)) return 'text in quotes';
  if (/_type$|^type_/.test(node.type)) return 'type';
  const call = [node.parent, node.parent?.parent].find((each) => each && grammar.calls.includes(each.type));
  if (call && calledName(call) === node) return 'name of the function that is called';
  if (node.children.length === 0) return PUNCTUATION[node.text] ?? 'name';
  if (!statement) return 'code';
  if (statement.condition && contains(statement.condition, node)) return 'condition';
  if (node.first === statement.first || node.type === grammar.block) return kindOfStatement(program, statement);
  if (statement.kind === 'loop') return 'loop header';
  if (statement.kind === 'return') return 'returned value';
  return /argument/.test(node.type) ? 'list of arguments' : 'expression';
}
