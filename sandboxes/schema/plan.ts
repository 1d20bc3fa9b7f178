import type { Base, Splice } from '../sandbox.js';
import { applySplices } from '../splice.js';
import { encloses, homeOf, type Place, placesOf } from './places.js';

/** One text for one place. Equal texts are one object. */
export interface Variant {
  place: Place;
  text: string;
}

/** A candidate, as variants of disjoint places plus the splices that no place can switch. */
export interface Plan {
  variants: readonly Variant[];
  fixed: readonly Splice[];
}

/** Consecutive splices of a candidate and the place that takes them, or null for the top level. */
interface Part {
  place: Place | null;
  splices: Splice[];
}

const NONE: readonly Splice[] = [];

function comesBefore(a: Place, b: Place): boolean {
  return a.end <= b.start && a.order < b.order;
}

function commonPlace(a: Place, b: Place): Place | null {
  let outer: Place | null = a;
  while (outer && outer !== b && !encloses(outer, b)) outer = outer.parent;
  return outer;
}

function outermost(place: Place): Place {
  return place.parent ? outermost(place.parent) : place;
}

/** Joins parts until their places are disjoint and in order. */
function joinNested(parts: readonly Part[]): Part[] {
  const joined: Part[] = [];
  for (let part of parts) {
    for (let last = joined.at(-1); last?.place && part.place; last = joined.at(-1)) {
      if (comesBefore(last.place, part.place)) break;
      joined.pop();
      part = { place: commonPlace(last.place, part.place), splices: [...last.splices, ...part.splices] };
    }
    joined.push(part);
  }
  return joined;
}

/** Fixed text may reshape the function that it touches, so nothing else there is switched. See also pinning.ts. */
function touchesFixed(place: Place, parts: readonly Part[]): boolean {
  const { start, end } = outermost(place);
  return parts.some((part) => !part.place && part.splices.some((splice) => splice.start < end && splice.end > start));
}

/** Returns a function that plans candidates of this base. `labels` says whether a statement label may be repeated. */
export function createPlanner(base: Base, labels: boolean): (candidate: readonly Splice[]) => Plan {
  const places = placesOf(base, labels);
  const interned = places.map(() => new Map<string, Variant | null>());
  const seen = new WeakMap<Splice, { home: Place | null; variant: Variant | null }>();

  function variantOf(place: Place, splices: readonly Splice[]): Variant | null {
    const text = applySplices(base.source, splices, place.start, place.end);
    let variant = interned[place.order]?.get(text);
    if (variant === undefined) {
      variant = place.accepts(text) ? { place, text } : null;
      interned[place.order]?.set(text, variant);
    }
    return variant;
  }

  function alone(splice: Splice) {
    let known = seen.get(splice);
    if (!known) {
      const home = homeOf(places, splice);
      known = { home, variant: home && variantOf(home, [splice]) };
      seen.set(splice, known);
    }
    return known;
  }

  /** Text that cannot stand alone in a gap, such as `if (x) `, may belong to the statement that starts there. */
  function wider(place: Place): Place | null {
    const next = places[place.order + 1];
    return place.kind === 'gap' && next?.start === place.start ? next : place.parent;
  }

  function planJointly(candidate: readonly Splice[]): Plan {
    let parts: Part[] = candidate.map((splice) => ({ place: alone(splice).home, splices: [splice] }));
    for (;;) {
      parts = joinNested(parts);
      const variants: Variant[] = [];
      const misfit = parts.find(({ place, splices }) => {
        if (!place) return false;
        const variant = touchesFixed(place, parts) ? null : variantOf(place, splices);
        if (variant) variants.push(variant);
        return !variant;
      });
      if (!misfit?.place) return { variants, fixed: parts.flatMap((part) => (part.place ? [] : part.splices)) };
      misfit.place = wider(misfit.place);
    }
  }

  return (candidate) => {
    const variants: Variant[] = [];
    let last: Place | undefined;
    for (const splice of candidate) {
      const { variant } = alone(splice);
      if (!variant || (last && !comesBefore(last, variant.place))) return planJointly(candidate);
      variants.push(variant);
      last = variant.place;
    }
    return { variants, fixed: NONE };
  };
}
