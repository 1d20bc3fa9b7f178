/** A note as a student reads it. */
import { codeBlock, inline, type Part, type Reply, say, text } from '../../common/index.js';
import type { Diagnosis } from '../../diagnosis/index.js';
import type { Test } from '../../problem/index.js';
import type { Wordings } from '../causes/wording.js';
import { testName } from '../failure.js';
import { type Note, placeOfTest } from './note.js';

/** A diagnosis with what the staff add to its ladder. That is looked up for each reply, and never stored with it. */
export interface Annotated extends Diagnosis {
  /** Those that fit the program, from the lowest rung. */
  notes?: readonly Note[];
  wordings?: Wordings;
}

const FENCED = /^```\w*\n([\s\S]*?)\n```$/m;

function withInlineCode(prose: string): Part[] {
  return prose.split(/`([^`\n]+)`/).map((piece, i) => (i % 2 === 1 ? inline(piece) : piece));
}

/** Backticks and fences mark code, and nothing else is markup. */
export function noteBody({ text: written }: Pick<Note, 'text'>): Reply {
  return written.split(FENCED).flatMap((piece, i) => {
    if (piece.trim() === '') return [];
    return i % 2 === 1 ? codeBlock(piece) : text(...withInlineCode(piece.trim()));
  });
}

function about({ kind, subject }: Note, tests: readonly Test[]): Part[] {
  if (kind === 'begin') return [', on how to begin'];
  const place = kind === 'test' ? placeOfTest(tests, subject) : -1;
  const test = tests[place];
  return test ? [', on test ', testName(test, place + 1)] : [];
}

export function noteReply(note: Note, tests: readonly Test[]): Reply {
  const heading = ['From the course staff', ...about(note, tests), ':'];
  const body = noteBody(note);
  const [first] = body;
  // The quotation marks show where the staff's words end and Rung's go on.
  const words =
    body.length === 1 && first?.kind === 'text'
      ? say(...heading, ' “', ...first.parts, '”')
      : [text(...heading), ...body];
  return [...words, ...(note.link === null ? [] : say('They point you to ', { code: note.link, link: true }))];
}
