import { diffArrays } from 'diff';
import { distance, lineAt, type Node, type Program, parse, type Routine, statementAt } from '../../program/index.js';
import type { Clue } from '../evidence/clue.js';
import { textsOf } from '../ranking/revision.js';
import { type Hunk, hunksBetween } from './hunks.js';
import { kindOfAddition, kindOfLines, kindOfNode, kindOfPart } from './kinds.js';
import { countNewTokens } from './new-tokens.js';
import type { Change, Step } from './repair.js';

/** What a step does to a program, in a student's words. */
export function describeStep(
  before: Program,
  code: string,
  clues: readonly Clue[] = [],
): Pick<Step, 'changes' | 'newTokens' | 'within'> {
  const after = parse(before.language, code);
  const hunks = hunksBetween(before.source, code);
  // Braces follow from the statements in them, and are worth a word only when they are all that changes.
  const described = describeHunks(before, after, hunks, /^[{}]$/);
  const { changes, old, fresh } = described.changes.length > 0 ? described : describeHunks(before, after, hunks, /^$/);
  const within = mostChanged(before, after);
  const newTokens = countNewTokens(before.grammar, hunks);

  const moving = (tokens: Node[]): Node[] => tokens.filter(({ text }) => !/^(:|else)$/.test(text));
  const removal = changes.find(({ operation, ownLine }) => operation === 'delete' && ownLine);
  if (removal && changes.length === 2 && distance(textsOf(moving(old)), textsOf(moving(fresh))) === 0) {
    return {
      changes: [{ ...removal, operation: 'move', what: kindOfLines(before, moving(old)) }],
      newTokens,
      within,
    };
  }
  const named = ({ line }: Change): number =>
    Number(clues.some(({ certain, place }) => certain && place.line === line));
  return { changes: changes.toSorted((a, b) => supports(a) - supports(b) || named(b) - named(a)), newTokens, within };
}

/** A hint leads with the code that is wrong. What is added mostly serves that change, and a declaration always does. */
function supports({ operation, what }: Change): number {
  const isHeading = operation === 'insert' && (what === 'preprocessor line' || what === 'import');
  return what === 'variable declaration' || isHeading ? 2 : Number(operation === 'insert');
}

function describeHunks(
  before: Program,
  after: Program,
  hunks: Hunk[],
  ignored: RegExp,
): { changes: Change[]; old: Node[]; fresh: Node[] } {
  let shift = 0;
  const all = hunks.map((hunk) => {
    const kept = ({ text }: Node): boolean => !ignored.test(text);
    const old = tokensOnLines(before, hunk.at, hunk.removed.length).filter(kept);
    const fresh = tokensOnLines(after, hunk.at + shift, hunk.added.length).filter(kept);
    shift += hunk.added.length - hunk.removed.length;
    const change = describeHunk(before, after, hunk, old, fresh);
    const isRemoval = change?.operation === 'delete' && !before.grammar.braces;
    return { old, fresh, changes: change ? [change, ...(isRemoval ? reindented(hunk) : [])] : [] };
  });
  return {
    changes: all.flatMap(({ changes }) => changes),
    old: all.flatMap(({ old }) => old),
    fresh: all.flatMap(({ fresh }) => fresh),
  };
}

/** Lines that stay beside a removal, but at another depth. */
function reindented({ at, removed, added }: Hunk): Change[] {
  const index = removed.findIndex(
    (line) => line.trim() !== '' && !added.includes(line) && added.some((each) => each.trim() === line.trim()),
  );
  return index < 0 ? [] : [{ operation: 'replace', what: 'indentation', line: at + index + 1, ownLine: false }];
}

function mostChanged(before: Program, after: Program): string | null {
  const words = (program: Program, routine: Routine | undefined): string[] =>
    routine ? textsOf(program.tokens.slice(routine.node.first, routine.node.last)) : [];
  const changed = after.routines.map((routine) => {
    const earlier = before.routines.find(({ name }) => name === routine.name);
    return { name: routine.name, size: earlier ? distance(words(before, earlier), words(after, routine)) : 0 };
  });
  const [most] = changed.sort((a, b) => b.size - a.size);
  return most?.size && most.name ? most.name : null;
}

function tokensOnLines({ source, tokens }: Program, at: number, count: number): Node[] {
  const offset = (lines: number): number => (lines === 0 ? 0 : source.split('\n', lines).join('\n').length + 1);
  const [start, end] = [offset(at), offset(at + count)];
  return count === 0 ? [] : tokens.filter((token) => start <= token.start && token.start < end);
}

function tokensThat(were: 'added' | 'removed', old: Node[], fresh: Node[]): Node[] {
  return diffArrays(old, fresh, { comparator: (a, b) => a.text === b.text }).flatMap((run) =>
    run[were] ? run.value : [],
  );
}

function describeHunk(before: Program, after: Program, hunk: Hunk, old: Node[], fresh: Node[]): Change | null {
  let [head, tail] = [0, 0];
  const most = Math.min(old.length, fresh.length);
  // The end is matched first where lines are added, since a new `if` starts just as the old one after it does.
  const matchTail = (): void => {
    while (head + tail < most && old.at(-1 - tail)?.text === fresh.at(-1 - tail)?.text) tail++;
  };
  if (hunk.added.length > hunk.removed.length && textsOf(fresh.slice(-old.length)).join() === textsOf(old).join())
    matchTail();
  while (head + tail < most && old[head]?.text === fresh[head]?.text) head++;
  matchTail();
  const [gone, come] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];
  const lineOf = (token: Node | undefined): number => (token ? lineAt(before.source, token.start) : hunk.at + 1);
  const line = lineOf(gone[0] ?? old[head] ?? old.at(-1));

  if (gone.length === 0 && come.length === 0) {
    const odd = hunk.removed.findIndex((text) => /[^\t -~]/.test(text) && !hunk.added.includes(text));
    if (odd >= 0 && /^[\t -~]*$/.test(hunk.added.join('')))
      return { operation: 'replace', what: 'invisible character', line: hunk.at + odd + 1, ownLine: false };
    const matters = !before.grammar.braces && old.length > 0;
    return matters ? { operation: 'replace', what: 'indentation', line: lineOf(old[0]), ownLine: false } : null;
  }
  if (gone.length === 0 && (old.length === 0 || hunk.added.length > hunk.removed.length)) {
    // Braces that come with it can put it inside a branch or a loop that was all on the line before.
    const owner = come[0] && statementAt(after, come[0])?.parent.owner;
    const isOnLine = head > 0 && (!old[head] || lineOf(old[head]) === lineOf(old[head - 1]));
    const isInside = isOnLine && !!owner && fresh.slice(0, head).some(({ first }) => first === owner.first);
    if (isInside && after.grammar.braces)
      return {
        operation: 'insert',
        what: `${kindOfLines(after, come)}, inside the ${owner.kind === 'loop' ? 'loop' : 'branch'}`,
        line,
        ownLine: false,
      };
    const next = old[head] ? lineOf(old[head]) : old.length > 0 ? line + 1 : line;
    return { operation: 'insert', what: kindOfLines(after, come), line: next, ownLine: true };
  }
  if (come.length === 0 && (fresh.length === 0 || hunk.added.length < hunk.removed.length)) {
    return { operation: 'delete', what: kindOfLines(before, gone), line, ownLine: true };
  }
  const [added, removed] = [tokensThat('added', gone, come), tokensThat('removed', gone, come)];
  if (removed.length === 0) return { ...describeAddition('insert', after, added), line, ownLine: false };
  if (added.length === 0) return { ...describeAddition('delete', before, removed), line, ownLine: false };
  const hasTest = (tokens: Node[]): boolean => textsOf(tokens).includes('if');
  if (hasTest(added) && !hasTest(old) && before.grammar.braces)
    return { operation: 'replace', what: kindOfLines(before, old), line, ownLine: false };
  const node = smallestAround(gone);
  const inHeader = node.type.startsWith('for') && gone[0]?.first !== node.first && hunk.removed.length === 1;
  const gainsValues = /argument/.test(node.parent?.type ?? '') && textsOf(added).includes(',');
  const what = inHeader ? 'loop header' : kindOfNode(before, gainsValues ? (node.parent as Node) : node);
  return { operation: 'replace', what, line, ownLine: false };
}

function describeAddition(
  operation: 'insert' | 'delete',
  program: Program,
  tokens: Node[],
): Pick<Change, 'operation' | 'what'> {
  const what = kindOfAddition(program, tokens);
  if (what === null) return { operation: 'replace', what: kindOfPart(program, tokens[0] as Node) };
  return { operation, what: operation === 'delete' ? what.replace(/^extra /, '') : what };
}

function smallestAround(tokens: Node[]): Node {
  let node = tokens[0] as Node;
  while (node.parent && node.last < (tokens.at(-1) as Node).last) node = node.parent;
  return node;
}
