/** Weighs what the sources of evidence and the search found, and settles on one story. */
import { type Grade, gained, passesAll } from '../problem/index.js';
import type { Diagnosis, Finding } from './diagnosis.js';
import type { Clue } from './evidence/clue.js';
import type { Repair } from './search/repair.js';

type Conclusion = Pick<Diagnosis, 'finding' | 'repair' | 'confidence'>;

function findingOf({ place, cause, names, evidence }: Clue): Finding {
  return { place, cause, evidence, ...(names && { names }) };
}

/** The clue that a step was made for, or else a certain one on the line that it changes. */
function clueBehind({ step, rule, fix }: Repair, clues: readonly Clue[]): Clue | undefined {
  const touched = clues.filter(({ place }) => step.changes.some(({ line }) => line === place.line));
  const madeFor = ({ cause }: Clue): boolean => cause === rule;
  return (
    touched.find(madeFor) ??
    // What the text shows says more than the crash that it leads to.
    touched.find(({ certain, evidence }) => certain && evidence?.kind === 'fact') ??
    // A cause that is worded for "this line" must not be shown under another.
    touched.find(({ certain, place, names }) => certain && (names?.line || place.line === step.changes[0]?.line)) ??
    clues.find(({ certain, related }) => certain && related?.includes(step.changes[0]?.line ?? 0)) ??
    (step.code === fix || fix === null ? clues.find(madeFor) : undefined)
  );
}

/** Any line that is put into an unwritten function may pass a test, and is no way to begin. */
function fillsStub({ fix, step }: Repair, clues: readonly Clue[]): boolean {
  const isNoHint = fix === null || step.tooLarge;
  return isNoHint && clues.some(({ cause, place }) => cause === 'not-started' && place.within === step.within);
}

export function resolve({ mask }: Grade, clues: readonly Clue[], repair: Repair | null): Conclusion {
  const line = repair?.step.changes[0]?.line;
  const outweighed = repair?.step.doubtful && clues.some(({ certain }) => certain);
  if (!repair || line === undefined || outweighed || fillsStub(repair, clues)) {
    const clue = clues.find(({ certain }) => certain);
    // With no place to name, `location` gives a way to look for one.
    const confidence = passesAll(mask) || mask === null ? 'tests' : clue ? 'operation' : 'location';
    return { finding: clue ? findingOf(clue) : null, repair: null, confidence };
  }
  const { step, rule } = repair;
  const clue = clueBehind(repair, clues);
  const gains = mask === null || step.mask === null ? [] : gained(mask, step.mask);
  const why = clue ? findingOf(clue) : { cause: rule, evidence: { kind: 'step' as const, gains } };
  return {
    finding: { ...why, place: { line, within: step.within } },
    repair,
    confidence: step.doubtful ? 'location' : step.tooLarge ? 'operation' : 'code',
  };
}

/** A crash is told its line, whichever bug the ladder goes on to. */
export function placeCrash(grade: Grade, clues: readonly Clue[]): Pick<Diagnosis, 'faultLine'> {
  const failure = grade.mask === null ? null : grade.failure;
  if (failure?.run.ending !== 'crashed' || failure.run.error?.line) return {};
  const seen = clues
    .map(({ evidence }) => evidence)
    .find((each) => each?.kind === 'crash' && each.test === failure.number);
  return seen?.kind === 'crash' ? { faultLine: seen.line } : {};
}
