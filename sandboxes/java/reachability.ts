/**
 * javac refuses a statement that cannot be reached and a method that can end without a value (JLS 14.22), and a schema
 * can see neither. A `return` put in the middle of a block would then look like a very small fix. These rules are
 * applied here to each candidate, as far as they are certain.
 */

import type { Span } from '../sandbox.js';
import { encloses } from '../schema/places.js';
import type { Variant } from '../schema/plan.js';
import type { Region } from './protocol.js';

/** `invalid` is a statement that holds an unreachable one. */
type Completion = 'completes' | 'jumps' | 'unknown' | 'invalid';

interface Statement extends Region {
  children: Statement[];
  /** Without variants. */
  completion?: Completion;
}

/** The outline lists statements outermost first. */
function treeOf(outline: readonly Region[]): Statement[] {
  const roots: Statement[] = [];
  const open: Statement[] = [];
  for (const region of outline.filter(({ kind }) => kind === 'statement')) {
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= region.start) open.pop();
    const statement = { ...region, children: [] };
    (open.at(-1)?.children ?? roots).push(statement);
    open.push(statement);
  }
  return roots;
}

const isAt = ({ place }: Variant, span: Span) => place.start === span.start && place.end === span.end;
/** It may be only a comment, which can stand anywhere. */
const mayBeBlank = ({ text }: Variant) => /^\s*($|\/)/.test(text);

/** Returns a test of a candidate's variants. `abrupt` holds those that always jump away, and may grow. */
export function createFlowCheck(outline: readonly Region[], abrupt: ReadonlySet<Variant>) {
  const ofVariant = (variant: Variant): Completion => (abrupt.has(variant) ? 'jumps' : 'completes');

  function ofBlock({ children }: Statement, variants: readonly Variant[]): Completion {
    const inserted = variants.filter(({ place }) => place.kind === 'gap' && !children.some((c) => encloses(c, place)));
    let completion: Completion = 'completes';
    const add = (next: Completion) => {
      if (completion === 'jumps' || completion === 'invalid') completion = 'invalid';
      else if (next !== 'completes') completion = next;
    };
    const addVariant = (variant: Variant) => {
      if (!mayBeBlank(variant)) add(ofVariant(variant));
      else if (completion === 'completes' && abrupt.has(variant)) completion = 'jumps';
    };
    for (const child of children) {
      while (inserted[0] && inserted[0].place.start <= child.start) inserted.splice(0, 1).forEach(addVariant);
      const replacement = variants.find((variant) => isAt(variant, child));
      if (replacement) addVariant(replacement);
      else add(of(child, variants));
    }
    inserted.forEach(addVariant);
    return completion;
  }

  function ofParts(statement: Statement, variants: readonly Variant[]): Completion {
    if (statement.type === 'block') return ofBlock(statement, variants);
    const parts = statement.children.map((child) => of(child, variants));
    if (parts.includes('invalid')) return 'invalid';
    if (statement.type === 'choice') {
      return parts.includes('completes') ? 'completes' : parts.includes('unknown') ? 'unknown' : 'jumps';
    }
    // A loop's new condition may be the constant `true`.
    if (statement.type === 'loop')
      return variants.some(({ place }) => place.kind === 'condition') ? 'unknown' : 'completes';
    return statement.type === 'completes' || statement.type === 'jumps' ? statement.type : 'unknown';
  }

  function of(statement: Statement, all: readonly Variant[]): Completion {
    const variants = all.filter(({ place }) => encloses(statement, place));
    const replacement = variants.find((variant) => isAt(variant, statement));
    if (replacement) return ofVariant(replacement);
    if (variants.length > 0) return ofParts(statement, variants);
    statement.completion ??= ofParts(statement, variants);
    return statement.completion;
  }

  const valued = new Set(
    outline.filter(({ kind, type }) => kind.endsWith('method') && type !== 'void').map(({ start }) => start),
  );
  const bodies = treeOf(outline);
  const isValid = (variants: readonly Variant[]) =>
    bodies.every((body) => {
      const completion = of(body, variants);
      return completion !== 'invalid' && !(completion === 'completes' && valued.has(body.start));
    });

  const statements = bodies.flatMap(function within(statement): Statement[] {
    return [statement, ...statement.children.flatMap(within)];
  });
  const neutral = new Map<Variant, boolean>();

  /** Most variants leave the flow as it was, and so does any combination of those. */
  function isNeutral(variant: Variant): boolean {
    let known = neutral.get(variant);
    if (known === undefined) {
      const replaced = statements.find((statement) => isAt(variant, statement));
      known = ofVariant(variant) === (replaced ? of(replaced, []) : 'completes') && isValid([variant]);
      neutral.set(variant, known);
    }
    return known;
  }

  return (variants: readonly Variant[]): boolean => variants.every(isNeutral) || isValid(variants);
}
