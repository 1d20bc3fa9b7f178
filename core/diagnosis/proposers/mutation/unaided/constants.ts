/** Numbers that the task does not have, and slips in what is declared outside the functions. */

import { distance } from 'fastest-levenshtein';
import type { Problem } from '../../../../problem/index.js';
import {
  ancestor,
  contains,
  descendants,
  editOf,
  fieldsOf,
  isNumeric,
  joined,
  type Node,
  type Program,
  piece,
  type Range,
  replaceNode,
  replaceRange,
  textOf,
  together,
  zeroOf,
} from '../../../../program/index.js';
import { referencesOf } from '../../../files/context.js';
import type { Context, Suggestions } from '../../proposer.js';
import { missesOf } from './misses.js';

/** Of the task's numbers, those nearest to one that it lacks. */
const NEAREST = 3;

const WIDER: Record<string, string[]> = {
  int: ['double', 'long'],
  float: ['double'],
  short: ['int'],
  char: ['int'],
  uint8_t: ['uint32_t'],
  uint16_t: ['uint32_t'],
  uint32_t: ['uint64_t'],
  int32_t: ['int64_t'],
};

const numberIn = (text: string): number => Number(text.replace(/[_']|[uUlLfF]+$/g, ''));

/** A macro's value is one token, whatever it holds. */
function numbersIn({ tokens, grammar }: Program): Node[] {
  return tokens.filter(
    ({ type, text }) => (grammar.numbers.includes(type) || type === 'preproc_arg') && Number.isFinite(numberIn(text)),
  );
}

/** A digit too many is as small a slip as a value that is a little off. */
function gapBetween(a: number, b: number): number {
  return Math.min(distance(String(a), String(b)), 1 + 4 * Math.abs(Math.log((a + 1) / (b + 1))));
}

/** The numbers of the statement, of the reference, and of either that the program lacks. */
function numbersFor(problem: Problem, program: Program) {
  const stated = (problem.statement.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+(\.\d+)?/g) ?? []).map(Number);
  const used = referencesOf(problem)
    .flatMap(numbersIn)
    .map(({ text }) => Math.abs(numberIn(text)));
  const own = numbersIn(program);
  const values = own.map(({ text }) => numberIn(text));
  const lacking = [...new Set([...used, ...stated])].filter((value) => value > 2 && !values.includes(value));
  return { stated, used, own, lacking };
}

/** Whether it has a number that the task does not, one slip away from one that it lacks. Sizes are the author's to choose. */
export function hasStrangeNumber(problem: Problem, program: Program): boolean {
  const { used, own, lacking } = numbersFor(problem, program);
  return own.some(({ text, first }) => {
    const isSize = /MAX|SIZE|LEN|CAP|^\[/i.test(
      program.tokens
        .slice(Math.max(0, first - 2), first)
        .map((token) => token.text)
        .join(''),
    );
    const value = numberIn(text);
    return (
      !isSize &&
      value > 1 &&
      !used.includes(value) &&
      lacking.some((other) => used.includes(other) && gapBetween(value, other) <= 1)
    );
  });
}

function strangeNumbers({ program, problem }: Context, suggest: Suggestions): void {
  const { stated, used, own, lacking } = numbersFor(problem, program);
  for (const token of own) {
    const value = numberIn(token.text);
    const twins = own.filter(({ text }) => text === token.text);
    const isKnown = used.includes(value) || stated.includes(value);
    // A statement is full of numbers that are only examples, and none of them is better than one that the reference has.
    const rivals = used.includes(value) ? lacking.filter((other) => used.includes(other)) : lacking;
    const nearest = rivals.toSorted((a, b) => gapBetween(value, a) - gapBetween(value, b)).slice(0, NEAREST);
    for (const other of value > 1 ? nearest : []) {
      const weight =
        ((isKnown ? 0.15 : 0.8) * (used.includes(other) ? 1 : 0.5)) / Math.max(1, gapBetween(value, other));
      const text = String(other) + (/[uUlL]+$/.exec(token.text)?.[0] ?? '');
      suggest.edit(weight, () => replaceRange(program, token, text));
      if (twins.length > 1 && twins[0] === token)
        suggest.edit(weight, () => together(twins.map((twin) => replaceRange(program, twin, text))));
    }
  }
}

/** A number that the reference adds or takes away, and that the program has nowhere. */
function missingTerms({ program, problem }: Context, suggest: Suggestions): void {
  const isSum = (node: Node | null): boolean =>
    program.grammar.binaries.includes(node?.type ?? '') && /^[-+]$/.test(node?.children[1]?.text ?? '');
  const { lacking } = numbersFor(problem, program);
  const terms = referencesOf(problem)
    .flatMap(numbersIn)
    .filter(({ text, parent }) => lacking.includes(numberIn(text)) && isSum(parent));
  const sums = descendants(program.root).filter((node) => isSum(node) && !isSum(node.parent));
  for (const sum of suggest.eachOf(sums)) {
    for (const { text, parent, field } of terms) {
      const sign = field === 'right' ? (parent?.children[1]?.text ?? '+') : '+';
      suggest.edit(0.4 / terms.length, () =>
        replaceNode(program, sum, joined(program, textOf(program, sum), sign, text)),
      );
    }
  }
}

/** A number that is out by just as much as a failing call's result, if that makes it one of the task's own. */
function solvedNumbers(context: Context, suggest: Suggestions): void {
  const { program, problem } = context;
  const { stated, used, own } = numbersFor(problem, program);
  const gaps = missesOf(context).map(({ test, run }) =>
    test.public ? Number(test.expected) - Number(run.output || Number.NaN) : 0,
  );
  const smallest = [...new Set(gaps.filter((gap) => gap && Number.isInteger(gap)))].sort(
    (a, b) => Math.abs(a) - Math.abs(b),
  );
  for (const gap of smallest.slice(0, 2)) {
    const fitting = own.filter(({ text }) => /^\d+$/.test(text) && [...stated, ...used].includes(Number(text) + gap));
    for (const token of fitting)
      suggest.edit(0.8 / Math.sqrt(fitting.length), () =>
        replaceRange(program, token, String(Number(token.text) + gap)),
      );
  }
}

function alternativesTo({ grammar }: Program, token: Node): readonly string[] {
  const { text, parent, field } = token;
  if (/^\d+$/.test(text)) return [Number(text) + 1, Math.max(0, Number(text) - 1)].map(String);
  if (field === 'type' && Object.hasOwn(WIDER, text)) return WIDER[text] ?? [];
  const isOperator = grammar.binaries.includes(parent?.type ?? '');
  return isOperator || /^(true|false)$/i.test(text)
    ? (grammar.confusables.find((group) => group.includes(text)) ?? [])
    : [];
}

/** Constants, fields and their first values, macros, and the defaults of parameters. Each costs a compilation of its own. */
function declaredValues({ program }: Context, suggest: Suggestions): void {
  const bodies = program.routines.flatMap(({ name, body }): Range[] => (name === '' ? body.statements : [body]));
  for (const token of program.tokens.filter((each) => !bodies.some((body) => contains(body, each)))) {
    const isInTable = ancestor(
      token,
      ({ type }) =>
        /initializer(_list)?$|^(list|dictionary|enum_body)$/.test(type) && type !== 'field_initializer_list',
    );
    // A header's types must agree with its source's, which only a field's can do alone.
    if (token.field === 'type' && token.parent?.type !== 'field_declaration') continue;
    for (const text of alternativesTo(program, token))
      suggest.edit(isInTable ? 0.01 : token.field === 'type' ? 0.05 : 0.15, () => replaceRange(program, token, text));
  }
}

/** A C++ field has no value until it is given one. */
function unsetFields({ program }: Context, suggest: Suggestions): void {
  const fields = program.language === 'cpp' ? fieldsOf(program) : [];
  for (const { at, type, value } of fields)
    if (!value && isNumeric(type))
      suggest.edit(0.3, () => editOf(program, [piece(at.end, at.end, ` = ${zeroOf(program, type)}`)]));
}

export function mutateConstants(context: Context, suggest: Suggestions): void {
  strangeNumbers(context, suggest);
  missingTerms(context, suggest.under('wrong-expression'));
  solvedNumbers(context, suggest);
  declaredValues(context, suggest);
  unsetFields(context, suggest);
}
