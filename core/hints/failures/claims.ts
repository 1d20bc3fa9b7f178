/** A lifted assertion whose value is only true or false. That value would tell a student nothing, so the claim is put in words. */
import type { Call } from '../../../sandboxes/sandbox.js';
import { inline, type Part } from '../../common/index.js';
import { outerText, split } from '../../problem/index.js';
import { clipped } from '../clip.js';

export interface Claim {
  /** Such as "`f(0)` should give `ERROR`". */
  due: Part[];
  /** Such as "yours gave something else". */
  broken: string;
  /** The set-up, where it is not the call's own. */
  setup?: string;
}

/** Of `counted` in core/course/suites/native/loops.ts. */
const COUNTER = { name: 'mismatches', start: /^int mismatches = 0;\n/m, step: /if \(!\((.*)\)\) mismatches\+\+;/g };
const COMPARISON = /[=!]=|\s(?:[<>]=?|is|in)\s|^not |^!/;

export const expression = (code: string): Part => inline(clipped(code.replace(/\s*\n\s*/g, ' ')));

function counted({ text, setup = '' }: Call): Claim | null {
  if (text !== COUNTER.name || !COUNTER.start.test(setup)) return null;
  const asserting = setup.replace(COUNTER.start, '').replace(COUNTER.step, 'assert($1);');
  return { due: ['every ', inline('assert'), ' should hold'], broken: 'with your code one fails', setup: asserting };
}

function sameContent(text: string): Claim | null {
  const [, name, inside = ''] = /^(memcmp|strcmp)\((.*)\) == 0$/s.exec(text) ?? [];
  const [first, second] = split(inside, ',') ?? [];
  if (!first || !second) return null;
  const content = name === 'memcmp' ? 'values' : 'text';
  return {
    due: [expression(second), ' and ', expression(first), ` should hold the same ${content}`],
    broken: 'with your code they differ',
  };
}

/** A call on one side of `==`, and none on the other. */
function equality(text: string): Claim | null {
  const sides = split(text, ' == ') ?? [];
  const isSimple = sides.length === 2 && !/&&|\|\||\?|\s(and|or|if)\s|^not /.test(outerText(text));
  const [call, given] = [sides.find((side) => /\w\(/.test(side)), sides.find((side) => !side.includes('('))];
  if (!isSimple || !call || !given) return null;
  return { due: [expression(call), ' should give ', expression(given)], broken: 'yours gave something else' };
}

function presence(text: string): Claim | null {
  const [, subject, none] = /^(.*) (?:is not|!=) (None|null|NULL|nullptr)$/s.exec(text) ?? [];
  if (!subject || !none || /\s/.test(outerText(subject))) return null;
  return { due: [expression(subject), ' should not be ', inline(none)], broken: 'with your code it is' };
}

/** Null for a call whose value is worth showing. */
export function claimOf(call: Call, expected: string): Claim | null {
  const { text } = call;
  if (expected === '0') return counted(call);
  if (!/^(1|true)$/i.test(expected)) return null;
  const assertion = /^passes\(\(\) -> (.*)\)$/s.exec(text)?.[1];
  if (assertion) return { due: [expression(assertion), ' should pass'], broken: 'with your code it fails' };
  if (!COMPARISON.test(outerText(text)) || (expected === '1' && outerText(text).includes('?'))) return null;
  const general = { due: [expression(text), ' should be true'], broken: 'with your code it is false' };
  return sameContent(text) ?? equality(text) ?? presence(text) ?? general;
}
