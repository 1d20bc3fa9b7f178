/** Says what was wrong with a program, from the edit that improved it. */
import { diffArrays } from 'diff';
import { type Change, describeStep, inOwnLayout } from '../../diagnosis/index.js';
import { contains, distance, type Node, type Program, statementAt, wordsOf } from '../../program/index.js';

export const REWRITE = 'wrong approach';
/** What an edit is called when nothing more can be said of it. */
export const UNNAMED = ['wrong code', 'missing code', 'needless code', 'misplaced code', 'wrong layout'];

/** An edit of more tokens than this, and of more than this share of the program, is a new attempt. */
const REWRITE_FROM = { tokens: 20, share: 0.5 };

/** Tokens that were replaced, each side joined by spaces, and the earlier program's token at that place. */
interface Swap {
  old: string;
  fresh: string;
  at: Node;
}

function swapsBetween(before: Program, after: Program): Swap[] {
  const swaps: Swap[] = [];
  let [at, open] = [0, false];
  for (const { added, removed, value } of diffArrays(wordsOf(before, before.root), wordsOf(after, after.root))) {
    const token = before.tokens[Math.min(at, before.tokens.length - 1)] as Node;
    if ((added || removed) && !open) swaps.push({ old: '', fresh: '', at: token });
    open = added || removed;
    if (open) (swaps.at(-1) as Swap)[added ? 'fresh' : 'old'] = value.join(' ');
    if (!added) at += value.length;
  }
  return swaps;
}

const isPair = ({ old, fresh }: Swap, ...pairs: [string, string][]): boolean =>
  pairs.some(([a, b]) => (old === a && fresh === b) || (old === b && fresh === a));

function isByOne(swap: Swap): boolean {
  const [old, fresh] = [swap.old, swap.fresh].map((text) =>
    Number(/^([-+] )?\d*$/.test(text) ? text.replace(' ', '') : 'x'),
  );
  const isBare = (text: string): boolean => /^\d/.test(text);
  const alike = isBare(swap.old) === isBare(swap.fresh);
  return isPair(swap, ['<', '<='], ['>', '>=']) || (alike && Math.abs((old as number) - (fresh as number)) === 1);
}

function offByOne(program: Program, { at }: Swap): string {
  for (let node: Node | null = at; node; node = node.parent) {
    if (/^(subscript|array_access)/.test(node.type)) return 'index off by one';
  }
  const statement = statementAt(program, at);
  const inHeader =
    statement?.kind === 'loop' && !statement.bodies.some((body) => body.first <= at.first && at.first < body.last);
  if (inHeader) return 'loop bound off by one';
  if (/argument/.test(`${at.parent?.type} ${at.parent?.parent?.type}`)) return 'argument off by one';
  return statement?.condition && contains(statement.condition, at)
    ? 'boundary of a condition off by one'
    : 'value off by one';
}

/** The slips that have a name of their own. */
function nameOfSwap(program: Program, swap: Swap): string | undefined {
  const { and, or, not, true: yes, false: no } = program.grammar.words;
  if (isByOne(swap)) return offByOne(program, swap);
  if (/^[<>]=?$/.test(swap.old) && /^[<>]=?$/.test(swap.fresh)) return 'comparison the wrong way round';
  if (isPair(swap, ['==', '!='], ['', not.trim()])) return 'condition the wrong way round';
  if (isPair(swap, [and, or])) return '"and" confused with "or"';
  if (isPair(swap, [yes, no])) return 'true and false swapped';
  if (isPair(swap, ['=', '=='])) return 'assignment confused with comparison';
  if (isPair(swap, ['=', '+='])) return 'overwriting confused with adding';
  if (isPair(swap, ['+', '-'], ['+=', '-='], ['++', '--'])) return 'plus confused with minus';
  return undefined;
}

const FAULTS: Record<Change['operation'], string> = {
  insert: 'missing',
  delete: 'needless',
  replace: 'wrong',
  move: 'misplaced',
};

/** Each name once, and at least one. */
export function nameMistakes(before: Program, after: Program): string[] {
  const [old, fresh] = [wordsOf(before, before.root), wordsOf(after, after.root)];
  if (distance(old, fresh) > Math.max(REWRITE_FROM.tokens, REWRITE_FROM.share * old.length)) return [REWRITE];
  const slips = swapsBetween(before, after).map((swap) => nameOfSwap(before, swap));
  if (slips.length > 0 && slips.every((slip) => slip !== undefined)) return [...new Set(slips)];
  const { changes } = describeStep(before, inOwnLayout(before.grammar, before.source, after.source));
  const names = changes.map(({ operation, what }) => `${FAULTS[operation]} ${what}`);
  return names.length > 0 ? [...new Set(names)] : ['wrong layout'];
}
