/** Fixed text in a returned string or an exception's message. */

import { diffArrays } from 'diff';
import { distance } from 'fastest-levenshtein';
import { type Node, type Program, replaceRange, together } from '../../../../program/index.js';
import { referencesOf } from '../../../files/context.js';
import { spread } from '../../../search/candidate.js';
import { rewordingCheck } from '../../../search/secrets.js';
import type { Context, Suggestions } from '../../proposer.js';
import { literalOf, missesOf, stringsIn, withText } from './misses.js';

/** Failing calls that are compared with what they should give. */
const MAX_COMPARED = 4;
/** Characters. Comparing takes time that grows with their square. */
const MAX_CHARS = 3000;
/** Of the places where a text stands in one value. */
const MAX_PLACES = 30;
/** The share of two texts that must be the same for one to be a slip for the other. */
const MIN_LIKENESS = 0.6;

const likeness = (a: string, b: string): number => 1 - distance(a, b) / Math.max(a.length, b.length, 1);

/** A stretch of the value that should be another text. */
interface Correction {
  start: number;
  end: number;
  text: string;
}

function correctionsOf(actual: string, expected: string): Correction[] {
  const wordsIn = (text: string): string[] => text.slice(0, MAX_CHARS).match(/\\.|[\p{L}\d]+|./gsu) ?? [];
  const corrections: Correction[] = [];
  let at = 0;
  for (const { value, added, removed } of diffArrays(wordsIn(actual), wordsIn(expected))) {
    const text = value.join('');
    const end = added ? at : at + text.length;
    const open = corrections.at(-1)?.end === at ? corrections.at(-1) : undefined;
    if (open && (added || removed)) Object.assign(open, { end, text: open.text + (added ? text : '') });
    else if (added || removed) corrections.push({ start: at, end, text: added ? text : '' });
    at = end;
  }
  return corrections;
}

/** What a text should be, judging by each place where the value has it. */
function correctedVersions(text: string, actual: string, corrections: readonly Correction[]): string[] {
  const versions = new Set<string>();
  for (
    let at = actual.indexOf(text), seen = 0;
    at >= 0 && seen < MAX_PLACES;
    at = actual.indexOf(text, at + 1), seen++
  ) {
    const inside = corrections.filter(({ start, end }) => at <= start && end <= at + text.length);
    const applied = (some: Correction[]): string =>
      some.reduceRight(
        (result, { start, end, text: fresh }) => result.slice(0, start - at) + fresh + result.slice(end - at),
        text,
      );
    for (const some of [inside, ...inside.map((each) => [each])]) versions.add(applied(some));
  }
  return [...versions].filter((version) => version !== text);
}

/** Each version of a literal in which one of the texts between its holes is corrected, and one in which all are. */
function correctedLiterals(
  program: Program,
  token: Node,
  actual: string,
  corrections: readonly Correction[],
): string[] {
  const { inside } = literalOf(token);
  const holes = program.grammar.formatHoles(token) ?? /$^/g;
  const [texts, between] = [inside.split(holes), inside.match(holes) ?? []];
  const joined = (parts: string[]): string => parts.map((part, i) => part + (between[i] ?? '')).join('');
  const versions = texts.map((text) => (text === '' ? [] : correctedVersions(text, actual, corrections)));
  const singly = versions.flatMap((some, i) => some.map((version) => joined(texts.with(i, version))));
  return [joined(texts.map((text, i) => versions[i]?.[0] ?? text)), ...singly].filter((text) => text !== inside);
}

function fromValues(
  context: Context,
  token: Node,
  compared: { actual: string; corrections: Correction[] }[],
): string[] {
  const versions = compared.flatMap(({ actual, corrections }) =>
    correctedLiterals(context.program, token, actual, corrections),
  );
  return [...new Set(versions)];
}

export function mendTexts(context: Context, suggest: Suggestions): void {
  const { program, problem } = context;
  const shown = missesOf(context).filter(
    ({ test, run }) => test.public && run.ending === 'finished' && /["']|^raises /.test(run.output),
  );
  const compared = spread(shown, MAX_COMPARED).map(({ test, run }) => ({
    actual: run.output,
    corrections: correctionsOf(run.output, test.expected),
  }));
  const own = stringsIn(program);
  const ownTexts = new Set(own.map((token) => literalOf(token).inside));
  const theirs = new Set(
    referencesOf(problem)
      .flatMap(stringsIn)
      .map((token) => literalOf(token).inside),
  );
  // A word that is not the task's own would be a test's data, written into the program.
  const mayReword = rewordingCheck(problem);

  for (const token of own) {
    const literal = literalOf(token);
    const { inside } = literal;
    if (inside === '' || inside.length > MAX_CHARS) continue;
    const twins = own.filter(({ text }) => text === token.text);
    const offer = (text: string, weight: number): void => {
      suggest.edit(weight, () => replaceRange(program, token, withText(literal, text)));
      if (twins.length > 1 && twins[0] === token)
        suggest.edit(weight, () => together(twins.map((twin) => replaceRange(program, twin, withText(literal, text)))));
    };
    for (const text of fromValues(context, token, compared))
      if (mayReword(inside, text)) offer(text, theirs.has(text) ? 2 : 0.3 + likeness(inside, text));
    for (const text of theirs.has(inside) ? [] : theirs) {
      const near = likeness(inside.toLowerCase(), text.slice(0, MAX_CHARS).toLowerCase());
      if (near >= MIN_LIKENESS && !ownTexts.has(text)) offer(text, near);
    }
  }
}
