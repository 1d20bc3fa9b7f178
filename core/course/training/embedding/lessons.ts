/** The edits that one problem's history gives to learn from: the students' own, planted slips, and those derived from both. */

import type { JobEdit } from '../../../../models/embedding/job.js';
import { groupBy } from '../../../../sandboxes/collections.js';
import type { Language } from '../../../../sandboxes/sandbox.js';
import type { Random } from '../../../common/index.js';
import { passesAll } from '../../../problem/index.js';
import { parse, parseIfSound, type Transcript, transcribe } from '../../../program/index.js';
import { nameMistakes } from '../../mistakes/name.js';
import { plantSlips } from '../slips/index.js';
import type { Sample, SampleEdit } from './corpus.js';

export interface Version {
  transcript: Transcript;
  /** Null for a program with a planted slip. */
  sample: Sample | null;
}

export interface Lesson {
  before: Version;
  after: Version;
  source: JobEdit['source'];
  /** Of the mistakes that it mends. */
  names: string[];
}

const SLIPS_OF_A_PROGRAM = 6;

function lessonOf(before: Version, after: Version, source: Lesson['source'], isNamed = true): Lesson {
  const names = isNamed ? nameMistakes(before.transcript.program, after.transcript.program) : [];
  return { before, after, source, names };
}

/** In up to `count` programs, the correct ones first. */
function plantedIn(versions: readonly Version[], count: number, random: Random): Lesson[] {
  const isWrong = ({ sample }: Version): number => Number(!passesAll(sample?.mask ?? null));
  return versions
    .toSorted((a, b) => isWrong(a) - isWrong(b))
    .slice(0, count)
    .flatMap((after) =>
      plantSlips(after.transcript.program, random, SLIPS_OF_A_PROGRAM).flatMap(({ code }) => {
        const program = parseIfSound(after.transcript.program.language, code);
        return program ? [lessonOf({ transcript: transcribe(program), sample: null }, after, 'planted')] : [];
      }),
    );
}

/** `edits` are those of the students who are trained on. Slips are planted in `planted` of their programs. */
export function lessonsOf(language: Language, edits: readonly SampleEdit[], planted: number, random: Random): Lesson[] {
  const versions = new Map<Sample, Version>();
  const versionOf = (sample: Sample): Version => {
    if (!versions.has(sample)) versions.set(sample, { transcript: transcribe(parse(language, sample.code)), sample });
    return versions.get(sample) as Version;
  };
  const history = edits.map(({ before, after }) => lessonOf(versionOf(before), versionOf(after), 'history'));
  const slips = plantedIn([...new Set(history.map(({ after }) => after))], planted, random);
  const leaving = groupBy(edits, ({ before }) => before);
  const doubles = edits.flatMap(({ student, before, after }) => {
    const next = leaving.get(after)?.find((each) => each.student === student && each.after !== before);
    return next ? [lessonOf(versionOf(before), versionOf(next.after), 'derived', false)] : [];
  });
  const backwards = [...history, ...slips, ...doubles].map(({ before, after, source }) =>
    lessonOf(after, before, 'derived', source === 'history'),
  );
  return [...history, ...slips, ...doubles, ...backwards];
}
