/** Names an exception's cause, and the piece of the student's line that raised it. */
import {
  ancestor,
  contains,
  descendants,
  type Edit,
  lineAt,
  type Node,
  routineAt,
  textOf,
} from '../../../program/index.js';
import { calleeOf, callsIn, nameOfCall, readsInput } from '../facts/effects.js';
import { tighterBounds } from './bounds.js';
import type { Crash, CrashKind } from './crash.js';
import { defineName, isUnknown, isUnset, setFirst } from './names.js';

const callOf =
  (names: RegExp) =>
  (node: Node, { program }: Crash): boolean =>
    program.grammar.calls.includes(node.type) && names.test(nameOfCall(node));
const isSubscript = (node: Node, { program }: Crash): boolean => program.grammar.subscripts.includes(node.type);

/** The first that matches applies. */
const KINDS: readonly CrashKind[] = [
  {
    pattern: /^(IndexError|\w*IndexOutOfBounds)/,
    cause: 'bad-index',
    suspect: (node, crash) =>
      isSubscript(node, crash) || callOf(/^(charAt|substring|get|set|remove|pop)$/)(node, crash),
    mends: tighterBounds,
  },
  { pattern: /^KeyError/, cause: 'missing-key', suspect: isSubscript },
  { pattern: /^UnboundLocalError/, cause: 'unset-local', suspect: isUnset, mends: setFirst },
  { pattern: /^NameError/, cause: 'unknown-name', suspect: isUnknown, mends: defineName },
  { pattern: /^NullPointer|^(Type|Attribute)Error: .*NoneType/, cause: 'no-value' },
  {
    pattern: /^(ZeroDivisionError|ArithmeticException: .*zero)/,
    cause: 'zero-divisor',
    suspect: ({ children }) => /^(\/\/?|%)=?$/.test(children[1]?.text ?? ''),
  },
  { pattern: /^(RecursionError|StackOverflowError)/, cause: 'endless-recursion' },
  {
    pattern: /^(EOFError|NoSuchElementException)/,
    cause: 'input-used-up',
    suspect: (node, crash) => callOf(/./)(node, crash) && readsInput(node.children[0] as Node),
  },
  {
    pattern: /^(NumberFormat|InputMismatch|ValueError: (invalid literal|could not convert))/,
    cause: 'not-a-number',
    suspect: callOf(/^(int|float|parse\w+|next\w+)$/),
  },
  { pattern: /^ValueError: .*empty/, cause: 'empty-collection', suspect: callOf(/^(min|max)$/) },
  { pattern: /^ValueError: .*(not in|not found)/, cause: 'absent-item', suspect: callOf(/^(remove|index)$/) },
  { pattern: /^ValueError: .*to unpack/, cause: 'wrong-unpacking' },
  {
    pattern: /^TypeError: .*\b(takes|missing \d+ required|expected .*arguments?|unexpected keyword)\b/,
    cause: 'wrong-arguments',
    suspect: callOf(/./),
  },
  { pattern: /^TypeError: .*not callable/, cause: 'not-a-function', suspect: callOf(/./) },
  { pattern: /^AttributeError/, cause: 'no-such-member', suspect: ({ type }) => type === 'attribute' },
  { pattern: /^(TypeError|ClassCastException)/, cause: 'type-mismatch' },
];

/** The smallest piece of code that holds every suspect, if that fits on the line. */
function pieceAround(crash: Crash, suspects: Node[]): string {
  const { program, line } = crash;
  const [first] = suspects;
  const holdsAll = (node: Node): boolean => suspects.every((each) => contains(node, each));
  const node = first && (holdsAll(first) || first.type === 'identifier' ? first : ancestor(first, holdsAll));
  const code = node && textOf(program, node);
  return code && !code.includes('\n') ? code : (program.source.split('\n')[line - 1] ?? '').trim();
}

/** The stack runs out on any line of a function that calls itself. The call is what matters. */
function recursiveCall({ program }: Crash, at: Node | undefined): Node | undefined {
  const routine = at && routineAt(program, at.start);
  const calls = routine ? callsIn(program, routine.node).filter((call) => calleeOf(program, call) === routine) : [];
  return calls.find(({ start }) => at && start >= at.start) ?? calls[0];
}

export function explainCrash(crash: Crash): {
  line: number;
  cause: string;
  names?: Record<string, string>;
  mends: Edit[];
} {
  const { program, line, message } = crash;
  const kind = KINDS.find(({ pattern }) => pattern.test(message.slice(0, 300)));
  if (!kind) return { line, cause: 'crash', mends: [] };
  const lines = program.source.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const nodes = descendants(program.root).filter((node) =>
    contains({ start, end: start + (lines[line - 1]?.length ?? 0) }, node),
  );
  const call = kind.cause === 'endless-recursion' ? recursiveCall(crash, nodes[0]) : undefined;
  const suspects = call ? [call] : nodes.filter((node) => kind.suspect?.(node, crash));
  return {
    line: call ? lineAt(program.source, call.start) : line,
    cause: kind.cause,
    names: { code: pieceAround(crash, suspects) },
    mends: (kind.mends?.(suspects, crash) ?? []).filter((mend) => mend !== null),
  };
}
