/** Weighs what the sources of evidence and the search found, and settles on one story. */
import { type Grade, gained } from '../problem/index.js';
import type { Analysis, Finding } from './diagnosis.js';
import type { Repair } from './search/repair.js';

type Conclusion = Pick<Analysis, 'finding' | 'repair' | 'confidence'>;

export function resolve({ mask }: Grade, findings: Finding[], repair: Repair | null): Conclusion {
  if (!repair) return { finding: findings[0] ?? null, repair, confidence: 'tests' };
  const { step, rule, rewrite } = repair;
  const line = step.changes[0]?.line;
  if (rewrite || line === undefined) return { finding: null, repair, confidence: 'location' };
  const gains = mask === null || step.mask === null ? [] : gained(mask, step.mask);
  const finding: Finding = { place: { line, within: step.within }, cause: rule, evidence: { kind: 'step', gains } };
  return { finding, repair, confidence: step.tooLarge ? 'operation' : 'code' };
}
