/** Compares the values of calls, as the sandboxes write them: each in its language's own literals. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { split } from './split.js';

export interface ValueRules {
  language: Language;
  /** Whether `25.0` differs from `25`, and a subclass from its container. */
  strictTypes: boolean;
  /** How far a float may be off. Either will do. */
  absolute: number;
  relative: number;
}

/** Far more than the order of operations changes. The absolute part is for an expected zero. */
export const FLOAT_TOLERANCE = { relative: 1e-9, absolute: 1e-12 };

/** Another spelling of a value is never this much longer, so a flood of output is not taken apart. */
const MAX_GROWTH = { factor: 20, chars: 1000 };
/** A value that holds a longer text is not taken apart either: it would overflow the patterns' stack. */
const MAX_CHARS = 2 ** 21;

/** Only as the sandboxes write numbers, so that the `1.10` in a class's own `repr` stays a text. */
const NUMBER = /^(\((?:short|byte)\) )?(-?(?:0|[1-9]\d*))((?:\.(?:0|\d*[1-9]))?(?:[eE][+-]?\d+)?)([Lf]?)$/;
/** `[…]`, `List.of(…)`, `new int[]{…}`, or Python's `<Point {…}>`. */
const GROUP = /^(new [^\s[(]+(?:\[\])+\{|[^'"()[\]{}]*[([{])(.*)([)\]}]>?)$/s;
/** The `x=` of `Point(x=1.5)`. */
const FIELD = /^\w+=/;
const JAVA_NUMBER_ARRAY = /^new (?:byte|short|int|long|float|double|Byte|Short|Integer|Long|Float|Double)(?=\[)/;
/** Written by sandboxes/cpp/runner/show.hpp before a hash table's elements. */
const UNORDERED = 'unordered{';
const byNumber = new Intl.Collator('en', { numeric: true }).compare;

function numbersAgree(given: string[], expected: string[], rules: ValueRules): boolean {
  const [a, b] = [given, expected].map(([, cast = '', whole = '', fraction = '', suffix = '']) => ({
    type: `${cast}${fraction ? 'real' : 'whole'}${suffix}`,
    whole: fraction ? null : whole,
    value: Number(whole + fraction),
  }));
  if (!a || !b || (rules.strictTypes && a.type !== b.type)) return false;
  // Whole numbers are exact, however long.
  if (a.whole !== null && b.whole !== null) return a.whole === b.whole;
  const error = Math.abs(a.value - b.value);
  const allowed = Math.max(rules.absolute, rules.relative * Math.max(Math.abs(a.value), Math.abs(b.value)));
  return Number.isFinite(error) && error <= allowed;
}

function inOrder(given: string[], expected: string[], rules: ValueRules): boolean {
  return given.length === expected.length && given.every((item, i) => agree(item, expected[i] as string, rules));
}

/** Items are written sorted as text, which need not be the same order for `10.0` as for `9.999999999999998`. */
function inAnyOrder(given: string[], expected: string[], rules: ValueRules): boolean {
  if (given.length !== expected.length) return false;
  // Sorted alike, nearly every item matches the first that is left.
  const unmatched = expected.toSorted(byNumber);
  return given.toSorted(byNumber).every((item) => {
    const match = unmatched.findIndex((other) => agree(item, other, rules));
    return match >= 0 && unmatched.splice(match, 1).length > 0;
  });
}

/** `Map.of` lists each key and then its value. */
function entriesOf(items: string[]): string[] {
  return items.flatMap((item, i) => (i % 2 === 0 ? `(${item}, ${items[i + 1]})` : []));
}

function groupsAgree(given: string, expected: string, rules: ValueRules): boolean {
  const [[, openA = '', insideA = '', closeA], [, open = '', inside = '', close]] = [
    GROUP.exec(given) ?? [],
    GROUP.exec(expected) ?? [],
  ];
  const kindOf = (opener: string) =>
    opener === UNORDERED ? '{' : rules.strictTypes ? opener : opener.replace(JAVA_NUMBER_ARRAY, 'new Number');
  if (!close || closeA !== close || kindOf(openA) !== kindOf(open)) return false;
  const [items, wanted] = [split(insideA, ','), split(inside, ',')];
  if (!items || !wanted) return false;
  if (open === 'Map.of(') return inAnyOrder(entriesOf(items), entriesOf(wanted), rules);
  const unordered =
    rules.language === 'python' ? open.endsWith('{') : open === 'Set.of(' || [open, openA].includes(UNORDERED);
  return (unordered ? inAnyOrder : inOrder)(items, wanted, rules);
}

/** Python writes a subclass of a container as itself, and then as the container: `Point(x=1, y=2) == (1, 2)`. */
function readingsOf(text: string): { own: string; plain: string } {
  const [own = text, plain] = (text.includes(' == ') && split(text, ' == ')) || [];
  if (plain !== undefined) return { own, plain };
  return { own: text, plain: /^(?:Counter|defaultdict)\((\{.*\})\)$/s.exec(text)?.[1] ?? text };
}

function pythonGroupsAgree(given: string, expected: string, rules: ValueRules): boolean {
  const [a, b] = [readingsOf(given), readingsOf(expected)];
  // An expected value that was stored without its container can be matched only by its own text.
  if (a.own === b.own && b.own === b.plain) return true;
  // As in Python, the order counts between two of these, and only their own texts show it.
  if ([a, b].every(({ own }) => own.startsWith('OrderedDict('))) {
    const [items, wanted] = [a, b].map(({ own }) => split(own.slice('OrderedDict(['.length, -2), ',') ?? []);
    return inOrder(items ?? [], wanted ?? [], rules);
  }
  if (rules.strictTypes && GROUP.exec(a.own)?.[1] !== GROUP.exec(b.own)?.[1]) return false;
  return a.plain === b.plain || groupsAgree(a.plain, b.plain, rules);
}

function agree(given: string, expected: string, rules: ValueRules): boolean {
  if (given === expected) return true;
  const [a, b] = [NUMBER.exec(given), NUMBER.exec(expected)];
  if (a || b) return a !== null && b !== null && numbersAgree(a, b, rules);
  if (rules.language !== 'python') return groupsAgree(given, expected, rules);

  const field = FIELD.exec(expected)?.[0];
  if (field) return given.startsWith(field) && agree(given.slice(field.length), expected.slice(field.length), rules);
  const entry = split(expected, ':');
  if (entry?.length === 2) return inOrder(split(given, ':') ?? [], entry, rules);
  return pythonGroupsAgree(given, expected, rules);
}

/** Numbers agree by value, and containers by what they hold. All else, a string or a boolean say, must read the same. */
export function valuesAgree(given: string, expected: string, rules: ValueRules): boolean {
  const most = Math.min(MAX_CHARS, MAX_GROWTH.chars + MAX_GROWTH.factor * expected.length);
  return given === expected || (given.length <= most && expected.length <= MAX_CHARS && agree(given, expected, rules));
}
