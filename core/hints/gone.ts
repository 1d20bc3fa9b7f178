import type { Reply } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';

/** One line on what the bug of an earlier submission was. Empty unless the later one shows that it has gone. */
export function whatItWas(_before: Diagnosis, _after: Diagnosis): Reply {
  return [];
}
