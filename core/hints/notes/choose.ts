/** Which of a problem's notes a program gets. Pure, so that staff can be shown whom a note would have reached. */
import { LEVELS } from '../../common/index.js';
import type { Test } from '../../problem/index.js';
import { type Note, testId } from './note.js';

/** The cause, and so the mistake, of a program whose function is still empty. */
const NOT_STARTED = 'not-started';

/** What notes are matched against. */
export interface Showing {
  mistake: string | null;
  /** The places, from 0, of the tests that it was seen to fail, in order. */
  failed: readonly number[];
  passesNone: boolean;
}

const isOf = (mistake: string | null, key: string): boolean => mistake === key || !!mistake?.startsWith(`${key}/`);

/** Makes a function that gives the notes which fit a program, with those that fit it most closely first. */
export function noteMatcher<Each extends Note>(notes: readonly Each[], tests: readonly Test[]) {
  const ofKind = (kind: Note['kind']) => notes.filter((note) => note.kind === kind);
  const onMistakes = ofKind('mistake').sort((a, b) => b.subject.length - a.subject.length);
  const [onBeginning, onTests] = [ofKind('begin'), ofKind('test')];
  const ids = onTests.length > 0 ? tests.map(testId) : [];
  const firstShown = Math.max(
    0,
    tests.findIndex((test) => test.public),
  );

  return ({ mistake, failed, passesNone }: Showing): Each[] => {
    // A program that fails everything is not tripped by the special case that a later test is about.
    const telling = passesNone ? failed.filter((place) => place === firstShown) : failed;
    return [
      ...onMistakes.filter(({ subject }) => isOf(mistake, subject)),
      ...(isOf(mistake, NOT_STARTED) ? onBeginning : []),
      ...telling.flatMap((place) => onTests.filter(({ subject }) => subject === ids[place])),
    ];
  };
}

/** Of the notes that fit, the first on each rung, from the lowest. */
export function onePerRung<Each extends Note>(fitting: readonly Each[]): Each[] {
  return LEVELS.flatMap((level) => fitting.find((note) => note.level === level) ?? []);
}
