/** Patterns of tokens with holes, such as `$a < $b`, which read the same in every language. See `docs/causes.md`. */
import {
  calledName,
  descendants,
  isNumeric,
  type Node,
  type Program,
  spelling,
  typeOf,
  withoutBrackets,
} from '../../program/index.js';

function numberIn(node: Node): number | null {
  const digits = spelling(withoutBrackets(node)).replaceAll(' ', '');
  return /^-?\d+(\.\d*)?$/.test(digits) ? Number(digits) : null;
}

const isReal = (type: string): boolean => type === 'double' || type === 'float';

const isCalled = ({ grammar }: Program, node: Node): boolean =>
  [node.parent, node.parent?.parent].some(
    (call) => call && grammar.calls.includes(call.type) && calledName(call) === node,
  );

/** What a hole may stand for. */
const KINDS: Record<string, (program: Program, node: Node) => boolean> = {
  code: (_, { text, children }) => children.length > 0 || /^[\w"']/.test(text),
  number: (_, node) => numberIn(node) !== null,
  text: ({ grammar }, { type }) => grammar.strings.includes(type) || grammar.characters.includes(type),
  format: ({ grammar }, { type, text }) => grammar.strings.includes(type) && text.includes('%'),
  characters: ({ grammar }, { type, text }) => grammar.characters.includes(type) && /^'[^\\].+'$/.test(text),
  variable: ({ variableAt }, node) => variableAt.has(node),
  truth: (_, { text }) => /^(true|false)$/i.test(text),
  // Python's whole numbers divide as real ones do.
  whole: (program, node) => program.grammar.typed && isNumeric(typeOf(program, node)) && !isReal(typeOf(program, node)),
  comparison: (_, { text }) => /^([<>]=?|[=!]=)$/.test(text),
  arithmetic: (_, { text }) => /^([-+*%]|\/\/?|\*\*)=?$/.test(text),
  function: isCalled,
  field: (program, node) => /^(field|attribute)$/.test(node.field ?? '') && !isCalled(program, node),
};

type Element = { hole: string; kind: string } | { tokens: string[] } | 'any';

export interface Pattern {
  elements: Element[];
  /** It stands between two `...`, and so matches any code that holds it. */
  isInner: boolean;
}

/** The code that each hole stands for. `code` is all that the pattern matched. */
export type Holes = Record<string, Node>;

function elementOf(word: string): Element {
  if (word === '...') return 'any';
  const [, hole, kind = 'code'] = /^\$(\w+)(?::(\w+))?$/.exec(word) ?? [];
  if (hole === undefined) return { tokens: /^[^|]+(\|[^|]+)+$/.test(word) ? word.split('|') : [word] };
  if (!Object.hasOwn(KINDS, kind)) throw new SyntaxError(`${word} is none of ${Object.keys(KINDS).join(', ')}`);
  return { hole, kind };
}

export function readPattern(text: string): Pattern {
  const elements = (text.match(/"[^"]*"|\S+/g) ?? []).map(elementOf);
  const isInner = elements.length > 2 && elements[0] === 'any' && elements.at(-1) === 'any';
  return { elements: isInner ? elements.slice(1, -1) : elements, isInner };
}

export function holesOf({ elements }: Pattern): string[] {
  return elements.flatMap((element) => (element !== 'any' && 'hole' in element ? [element.hole] : []));
}

/** The token and each node that begins with it, the largest first. */
function nodesFrom(node: Node, last: number): Node[] {
  const { parent } = node;
  return [...(parent?.first === node.first && parent.last <= last ? nodesFrom(parent, last) : []), node];
}

const plain = (node: Node): string => spelling(withoutBrackets(node));

function matchWhole(program: Program, elements: Element[], node: Node, known: Holes): Holes | null {
  const { tokens, grammar } = program;
  const words: Record<string, string | undefined> = { ...grammar.words, not: grammar.words.not.trim() };
  const last = tokens[node.last - 1]?.text === ';' ? node.last - 1 : node.last;
  // Java's tree leaves the `else` out of its branch.
  const first = node.field === 'alternative' && tokens[node.first - 1]?.text === 'else' ? node.first - 1 : node.first;

  function from(index: number, at: number, holes: Holes): Holes | null {
    const [element, token] = [elements[index], at < last ? tokens[at] : undefined];
    if (element === undefined) return at >= last ? holes : null;
    if (element === 'any') {
      for (let next = at; next <= last; next++) {
        const rest = from(index + 1, next, holes);
        if (rest) return rest;
      }
      return null;
    }
    if (!token) return null;
    if ('tokens' in element)
      return element.tokens.some((word) => (words[word] ?? word) === token.text)
        ? from(index + 1, at + 1, holes)
        : null;
    const bound = holes[element.hole];
    for (const each of nodesFrom(token, node.last)) {
      const fits = bound ? plain(bound) === plain(each) : KINDS[element.kind]?.(program, each);
      const rest = fits ? from(index + 1, each.last, { [element.hole]: each, ...holes }) : null;
      if (rest) return rest;
    }
    return null;
  }

  return from(0, first, { code: node, ...known });
}

/** Null unless the node fits. A hole that is `known` must stand for the same code again. */
export function match(program: Program, { elements, isInner }: Pattern, node: Node, known: Holes = {}): Holes | null {
  for (const each of isInner ? descendants(node) : new Set([withoutBrackets(node), node])) {
    const holes = matchWhole(program, elements, each, known);
    if (holes) return holes;
  }
  return null;
}
