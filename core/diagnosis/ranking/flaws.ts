/** The marks of a change that only fits the tests. */

import {
  ancestor,
  contains,
  definitionsOf,
  descendants,
  forParts,
  type Node,
  type Program,
  spelling,
  statementAt,
  type Variable,
} from '../../program/index.js';
import {
  bypassesFile,
  excusesBranch,
  foldsOneSide,
  mixesPrinters,
  nudgesVariable,
  overwritesInput,
  readsSpentCounter,
  reordersInput,
  returnsPastWork,
  reusesPrint,
} from './detours.js';
import {
  copiesOneMember,
  countsTruth,
  freezesTest,
  invertsTable,
  overwritesBound,
  overwritesItem,
  wrapsTable,
} from './fitting.js';
import { isChanged, type Revision, textsOf } from './revision.js';
import { bare, countSenseless, hasCrookedGuard, isLiteral, operationOf } from './senseless.js';

/** What the problem itself gives a program reason to hold. */
export interface Grounds {
  /** Those of the statement and of correct programs. */
  numbers: ReadonlySet<number>;
  /** Of the rare ones, those that correct programs use. Null if there are too few programs to tell. */
  operators: ReadonlySet<string> | null;
  /** The whole words of the expected outputs. */
  words: ReadonlySet<string>;
  /** The numbers that a suite's reference works with. */
  needed: ReadonlySet<number>;
  /** The functions of the program's other files. */
  elsewhere: ReadonlySet<string>;
}

export interface Flaw {
  name: string;
  /** In tokens: a change without this flaw is preferred even if it is so much larger. */
  price: number;
  /** Such a change is never shown. Any other flaw is sometimes what a TA would suggest. */
  rulesOut?: true;
  /** Not even the mend of a certain fault may have it. */
  evenInMend?: true;
  isIn(revision: Revision, grounds: Grounds): boolean;
}

const RULED_OUT = { price: 20, rulesOut: true } as const;
/** Any program may need these. */
const PLAIN_NUMBERS = [0, 1, 2];
/** Up to this, a new number is mostly an offset or a length, which differs from one approach to the next. */
const SMALL_NUMBER = 10;
const ROOM = ['array_declarator', 'dimensions_expr'];

export const wordsIn = (text: string): string[] => text.match(/\p{L}+/gu) ?? [];

/** The room in an array is the author's to choose. */
const isRoom = (token: Node): boolean => ancestor(token, ({ type }) => ROOM.includes(type)) !== null;

function strangeNumbers({ before, after, come }: Revision, { numbers }: Grounds): number[] {
  const valuesOf = (tokens: Node[]): number[] => tokens.map(({ text }) => Math.abs(Number.parseFloat(text)));
  const known = [...PLAIN_NUMBERS, ...valuesOf(before.tokens)];
  const fresh = come.filter(
    (token) => after.grammar.numbers.includes(token.type) && statementAt(after, token) && !isRoom(token),
  );
  return valuesOf(fresh).filter((value) => !known.includes(value) && !numbers.has(value));
}

/** Operators that a problem either calls for or does not, as against `+` and `-`. */
export const rareOperatorsIn = (tokens: string[]): string[] =>
  tokens.flatMap((token) => /^(%|\^|\/|\*\*)[/=]?$/.exec(token)?.[1] ?? []);

function hasStrangeOperator({ before, come }: Revision, { operators }: Grounds): boolean {
  const own = rareOperatorsIn(textsOf(before.tokens));
  return rareOperatorsIn(textsOf(come)).some(
    (operator) => !own.includes(operator) && operators?.has(operator) === false,
  );
}

/** A variable that counts events, as against one that steps through positions. */
function isTally(program: Program, { name, uses }: Variable): boolean {
  const steps = [`${name} ++`, `++ ${name}`, `${name} += 1`, `${name} = ${name} + 1`];
  const steers = (use: Node): boolean =>
    ancestor(use, ({ type }) => program.grammar.subscripts.includes(type)) !== null ||
    statementAt(program, use)?.kind === 'loop';
  return uses.some(({ parent }) => parent && steps.includes(spelling(parent))) && !uses.some(steers);
}

/** One is added to a count or taken off it, at its start or once the counting is done. */
function adjustsTally(revision: Revision): boolean {
  const { before, after, come } = revision;
  const tallies = before.variables.filter((variable) => isTally(before, variable)).map(({ name }) => name);
  return descendants(after.root).some((node) => {
    const [left, operator, right] = operationOf(after, node) ?? [];
    const isShift = left && right && /^[-+]$/.test(operator ?? '') && bare(right) === '1' && come.includes(right);
    if (isShift) return tallies.includes(bare(left)) && !come.includes(left);
    const [definition] = isChanged(revision, node) ? definitionsOf(after, node) : [];
    const startsBelowZero = definition && bare(definition.value).replace(' ', '') === '-1';
    return !!startsBelowZero && tallies.includes(definition.name.text);
  });
}

function dropsRelease({ before, after }: Revision): boolean {
  const releases = ({ tokens, grammar }: Program): number =>
    grammar.typed ? tokens.filter(({ text }) => /^(free|delete|fclose)$/.test(text)).length : 0;
  return releases(after) < releases(before);
}

function dropsBound({ before, after }: Revision): boolean {
  const bounds = (program: Program): number =>
    descendants(program.root).filter((node) => {
      const operator = operationOf(program, node)?.[1] ?? '';
      const isSize = ({ text }: Node): boolean => /^(len|length|size|strlen|[A-Z][A-Z_]+)$/.test(text);
      return /^[<>]=?$/.test(operator) && descendants(node).some(isSize);
    }).length;
  const joiners = ({ tokens }: Program): number => tokens.filter(({ text }) => /^(&&|and)$/.test(text)).length;
  return bounds(after) < bounds(before) && joiners(after) < joiners(before);
}

/** Printed text gains a piece of a word, whose rest some other statement prints. */
function splitsWord({ before, after, come }: Revision, { words }: Grounds): boolean {
  const spoken = ({ grammar }: Program, tokens: Node[]): string[] =>
    tokens
      .filter(({ type }) => grammar.strings.includes(type))
      .map((token) => token.text.replace(grammar.formatHoles(token) ?? /$^/g, ' ').replace(/^\w+|\\./g, ' '))
      .flatMap(wordsIn);
  const own = spoken(before, before.tokens);
  const isPrinted = (token: Node): boolean => {
    const statement = statementAt(after, token);
    const tokens = statement ? after.tokens.slice(statement.first, statement.last) : [];
    return textsOf(tokens).some((text) => after.grammar.printers.includes(text));
  };
  const isPiece = (piece: string): boolean => [...words].some((word) => word.startsWith(piece) || word.endsWith(piece));
  return spoken(after, come.filter(isPrinted)).some((word) => !own.includes(word) && !words.has(word) && isPiece(word));
}

/** What was worked out becomes a fixed value, which suits only inputs like the tests'. */
function freezesValue({ before, after, swaps }: Revision): boolean {
  const isVariable = (token: Node): boolean => before.variableAt.has(token);
  const isStart = (token: Node): boolean =>
    after.statements.some(
      ({ kind, node }) => kind === 'loop' && forParts(node).start.some((part) => contains(part, token)),
    );
  return swaps.some(
    ({ gone, come: [only, ...more] }) =>
      only &&
      more.length === 0 &&
      isLiteral(after, only) &&
      gone.some(isVariable) &&
      !isStart(only) &&
      !spellsName(only, gone),
  );
}

/** `x` for `'x'` is a slip of its own. */
const spellsName = (literal: Node, gone: Node[]): boolean => gone[0]?.text === literal.text.slice(1, -1);

/** A test for one character becomes a test for a range that happens to end there. */
function ordersCharacter({ after, swaps }: Revision): boolean {
  return swaps.some(({ gone: [old], come: [fresh] }) => {
    const other = fresh && after.tokens[fresh.last];
    const isOrdered = /^[=!]=$/.test(old?.text ?? '') && /^[<>]=?$/.test(fresh?.text ?? '');
    return isOrdered && after.grammar.characters.includes(other?.type ?? '');
  });
}

/** A number that the task needs gives way to another, and is then nowhere in the program. */
function dropsNumber({ after, swaps }: Revision, { needed }: Grounds): boolean {
  return swaps.some(({ gone: [old, ...more], come: [fresh] }) => {
    const value = Number(old?.text);
    const isReplaced = more.length === 0 && Number.isFinite(Number(fresh?.text)) && !needed.has(Number(fresh?.text));
    return isReplaced && value > 2 && needed.has(value) && !after.tokens.some(({ text }) => Number(text) === value);
  });
}

function isSenseless(revision: Revision): boolean {
  const { before, after } = revision;
  return countSenseless(after) > countSenseless(before) || hasCrookedGuard(after, (node) => isChanged(revision, node));
}

export const FLAWS: readonly Flaw[] = [
  { name: 'senseless', ...RULED_OUT, evenInMend: true, isIn: isSenseless },
  { name: 'adjusted-count', ...RULED_OUT, isIn: adjustsTally },
  { name: 'dropped-release', ...RULED_OUT, isIn: dropsRelease },
  { name: 'split-word', ...RULED_OUT, isIn: splitsWord },
  {
    name: 'strange-number',
    ...RULED_OUT,
    isIn: (revision, grounds) => strangeNumbers(revision, grounds).some((value) => value > SMALL_NUMBER),
  },
  { name: 'new-number', price: 3, isIn: (revision, grounds) => strangeNumbers(revision, grounds).length > 0 },
  { name: 'strange-operator', ...RULED_OUT, isIn: hasStrangeOperator },
  { name: 'dropped-bound', price: 6, isIn: dropsBound },
  { name: 'ordered-character', price: 8, isIn: ordersCharacter },
  { name: 'excused-branch', price: 6, isIn: excusesBranch },
  { name: 'reused-print', price: 8, isIn: reusesPrint },
  { name: 'mixed-printers', price: 4, isIn: mixesPrinters },
  { name: 'nudged-variable', price: 4, isIn: nudgesVariable },
  { name: 'overwritten-input', price: 4, isIn: overwritesInput },
  { name: 'wasted-work', price: 4, isIn: returnsPastWork },
  { name: 'reordered-input', price: 3, isIn: reordersInput },
  { name: 'dropped-number', price: 8, isIn: dropsNumber },
  { name: 'bypassed-file', ...RULED_OUT, isIn: (revision, { elsewhere }) => bypassesFile(revision, elsewhere) },
  { name: 'one-sided-case', price: 6, isIn: foldsOneSide },
  { name: 'spent-counter', price: 8, isIn: readsSpentCounter },
  { name: 'frozen-value', price: 4, isIn: freezesValue },
];

/** Further flaws, for a problem that has only its suite and its reference to go by. */
export const SUITE_FLAWS: readonly Flaw[] = [
  { name: 'frozen-test', ...RULED_OUT, isIn: freezesTest },
  { name: 'counted-truth', ...RULED_OUT, isIn: countsTruth },
  { name: 'wrapped-table', ...RULED_OUT, isIn: wrapsTable },
  { name: 'overwritten-bound', ...RULED_OUT, isIn: overwritesBound },
  { name: 'partial-copy', ...RULED_OUT, isIn: copiesOneMember },
  { name: 'inverted-table', price: 4, isIn: invertsTable },
  { name: 'overwritten-item', price: 4, isIn: overwritesItem },
];
