/** Weighs what the sources of evidence and the search found, and settles on one story. */
import { type Grade, passesAll } from '../problem/index.js';
import type { Diagnosis, Finding } from './diagnosis.js';
import type { Clue } from './evidence/clue.js';
import type { Repair } from './search/repair.js';

type Conclusion = Pick<Diagnosis, 'finding' | 'repair' | 'confidence'>;

function findingOf({ place, cause, names, evidence }: Clue): Finding {
  return { place, cause, evidence, ...(names && { names }) };
}

/** A number that outgrows its type is often only what another bug leads to, such as a loop that never ends. */
const SYMPTOMS = ['overflow'];

/** The clue that says why a step is needed, if any does. */
function clueBehind({ step, rule, fix }: Repair, clues: readonly Clue[]): Clue | undefined {
  const lines = step.changes.map(({ line }) => line);
  const [keyLine = 0] = lines;
  const isTouched = ({ place }: Clue): boolean => lines.includes(place.line);
  const madeFor = clues.filter(({ cause }) => cause === rule);
  const certain = clues.filter((clue) => clue.certain);
  const touched = certain.filter((clue) => isTouched(clue) && !SYMPTOMS.includes(clue.cause));
  const [best] = [
    ...madeFor.filter(isTouched),
    // What the text shows says more than the crash that it leads to.
    ...touched.filter(({ evidence }) => evidence?.kind === 'fact'),
    // A cause that is worded for "this line" must not be shown under another.
    ...touched.filter(({ place, names }) => names?.line || place.line === keyLine),
    ...certain.filter(({ related }) => related?.includes(keyLine)),
    // The rule is that of the whole fix, and may belong to a later step.
    ...(fix === null || step.code === fix ? madeFor : []),
  ];
  return best;
}

/** Any line that is put into an unwritten function may pass a test, and is no way to begin. */
function fillsStub({ fix, step }: Repair, clues: readonly Clue[]): boolean {
  const isNoHint = fix === null || step.tooLarge;
  return isNoHint && clues.some(({ cause, place }) => cause === 'not-started' && place.within === step.within);
}

/** Lines. A doubtful step that spans more is no place to look. */
const MAX_DOUBTFUL_SPAN = 20;

function isScattered({ step }: Repair): boolean {
  const lines = step.changes.map(({ line }) => line);
  return Math.max(...lines) - Math.min(...lines) >= MAX_DOUBTFUL_SPAN;
}

export function resolve({ mask }: Grade, clues: readonly Clue[], repair: Repair | null): Conclusion {
  const line = repair?.step.changes[0]?.line;
  const outweighed = repair?.step.doubtful && (clues.some(({ certain }) => certain) || isScattered(repair));
  if (!repair || line === undefined || outweighed || fillsStub(repair, clues)) {
    const clue = clues.find(({ certain }) => certain);
    // With no place to name, `location` gives a way to look for one.
    const confidence = passesAll(mask) || (mask === null && !clue) ? 'tests' : clue ? 'operation' : 'location';
    return { finding: clue ? findingOf(clue) : null, repair: null, confidence };
  }
  const { step, rule } = repair;
  const clue = clueBehind(repair, clues);
  const why = clue ? findingOf(clue) : { cause: rule, evidence: { kind: 'step' as const } };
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
