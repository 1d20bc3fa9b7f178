import type { Reply } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';
import type { Problem } from '../problem/index.js';

export function showValues(_problem: Problem, _code: string, _diagnosis: Diagnosis): Reply {
  return [];
}

/** What the Show what happened button gives. Empty if there is no trace. */
export function showWhatHappened(_problem: Problem, _code: string, _diagnosis: Diagnosis): Reply {
  return [];
}
