import type { Reply } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';
import type { Problem } from '../problem/index.js';

export function showExample(_problem: Problem, _code: string, _diagnosis: Diagnosis): Reply {
  return [];
}
