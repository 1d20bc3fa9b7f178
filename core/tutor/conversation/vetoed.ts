/** A student who is partway up a ladder that staff have since vetoed. */
import { type Reply, say } from '../../common/index.js';
import { Vetoes } from '../../diagnosis/index.js';
import type { DiagnosedFile } from '../../hints/index.js';
import { GRAMMARS } from '../../program/index.js';
import { type Conversation, type Store, selectVetoedKeys } from '../../store/index.js';
import type { Move } from './policy.js';

const WITHDRAWN = say('The course staff have marked a change behind my last hint as wrong, so I have looked again.');

export function isVetoed(store: Store, problemId: number, { problem, code, diagnosis }: DiagnosedFile): boolean {
  return new Vetoes(GRAMMARS[problem.language], code, selectVetoedKeys(store, problemId)).barsHint(diagnosis);
}

/** The same code now gets another ladder. As after an edit, the student is shown it up to the rung that they were due. */
export const moveAfterVeto = (move: Move): Move => (move === 'again' ? 'edit' : move);

/** Why the hint has changed. One who has seen only the test results needs no reason. */
export function whyWithdrawn({ level }: Conversation): Reply {
  return level === null || level === 'tests' ? [] : WITHDRAWN;
}
