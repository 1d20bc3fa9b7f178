/** Which of a course's past edits are learned from. */

import { hashOf } from '../../../common/index.js';
import type { Spelt } from '../../../diagnosis/index.js';
import { editsIn, type Mask, type Version } from '../../../problem/index.js';
import { GRAMMARS, parseIfSound, transcribe } from '../../../program/index.js';
import type { Material } from '../trainer.js';

/** A past attempt, as the model reads it. */
export interface Sample extends Spelt {
  code: string;
  mask: Mask;
}

export interface SampleEdit {
  student: string;
  before: Sample;
  after: Sample;
}

/** For one problem: some ten years of a large course. A request reads them all, so more are sampled. */
const MAX_EDITS = 3000;
/** For all problems together, which bounds the memory of training. */
const MAX_COURSE_EDITS = 20_000;

function editsOf({ problem, history }: Material, most: number): SampleEdit[] {
  const samples = new Map<string, Sample | null>();
  const sampleOf = ({ code, mask }: Version): Sample | null => {
    if (!samples.has(code)) {
      const program = parseIfSound(problem.language, code);
      samples.set(code, program && { code: program.source, mask, symbols: transcribe(program).symbols });
    }
    return samples.get(code) ?? null;
  };
  return editsIn(GRAMMARS[problem.language], history)
    .map((edit) => ({ edit, key: hashOf(edit.student, edit.before.code) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .slice(0, most)
    .flatMap(({ edit }) => {
      const [before, after] = [sampleOf(edit.before), sampleOf(edit.after)];
      // A new comment, name or layout is no edit.
      const differs = before && after && before.symbols.join('\0') !== after.symbols.join('\0');
      return differs ? [{ student: edit.student, before, after }] : [];
    });
}

export interface Corpus extends Material {
  edits: SampleEdit[];
}

/** Problems with no edit are left out. */
export function corporaOf(materials: readonly Material[]): Corpus[] {
  const most = Math.min(MAX_EDITS, Math.ceil(MAX_COURSE_EDITS / materials.length));
  return materials.map((each) => ({ ...each, edits: editsOf(each, most) })).filter(({ edits }) => edits.length > 0);
}
