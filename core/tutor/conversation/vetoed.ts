/** A student who is partway up a ladder that staff have since vetoed. */
import { type Reply, say } from '../../common/index.js';
import { Vetoes } from '../../diagnosis/index.js';
import type { DiagnosedFile } from '../../hints/index.js';
import { GRAMMARS } from '../../program/index.js';
import { type Conversation, type Store, selectVetoedKeys } from '../../store/index.js';

const WITHDRAWN = say('The course staff have marked a change behind my last hint as wrong, so I have looked again.');

export function isVetoed(store: Store, problemId: number, { problem, code, diagnosis }: DiagnosedFile): boolean {
  return new Vetoes(GRAMMARS[problem.language], code, selectVetoedKeys(store, problemId)).barsHint(diagnosis);
}

/** Why the hint has changed. One who has seen only the test results needs no reason. */
export function whyWithdrawn({ level }: Conversation): Reply {
  return level === null || level === 'tests' ? [] : WITHDRAWN;
}
