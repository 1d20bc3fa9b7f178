/** A note as a student reads it. */
import { type Part, type Reply, say, text } from '../../common/index.js';
import type { Diagnosis } from '../../diagnosis/index.js';
import type { Test } from '../../problem/index.js';
import type { Wordings } from '../causes/wording.js';
import { testName } from '../failure.js';
import { readStaffText } from '../staff-text.js';
import { type Note, placeOfTest } from './note.js';

/** A diagnosis with what the staff add to its ladder. That is looked up for each reply, and never stored with it. */
export interface Annotated extends Diagnosis {
  /** Those that fit the program, from the lowest rung. */
  notes?: readonly Note[];
  wordings?: Wordings;
}

function about({ kind, subject }: Note, tests: readonly Test[]): Part[] {
  if (kind === 'begin') return [', on how to begin'];
  const place = kind === 'test' ? placeOfTest(tests, subject) : -1;
  const test = tests[place];
  return test ? [', on test ', testName(test, place + 1)] : [];
}

export function noteReply(note: Note, tests: readonly Test[]): Reply {
  const heading = ['From the course staff', ...about(note, tests), ':'];
  const body = readStaffText(note.text);
  const [first] = body;
  // The quotation marks show where the staff's words end and Rung's go on.
  const words =
    body.length === 1 && first?.kind === 'text'
      ? say(...heading, ' “', ...first.parts, '”')
      : [text(...heading), ...body];
  return [...words, ...(note.link === null ? [] : say('They point you to ', { code: note.link, link: true }))];
}
