import { lineAt } from '../../program/index.js';
import type { EvidenceSource } from './sources.js';

/** The line on which a public test crashed. */
export const findCrash: EvidenceSource = async (_task, { source, routines }, grade) => {
  const failure = grade.mask === null ? null : grade.failure;
  const line = failure?.run.error?.line;
  if (!failure || !line) return [];
  const within = routines.find(({ node }) => lineAt(source, node.start) <= line && line <= lineAt(source, node.end));
  const evidence = { kind: 'crash', test: failure.number } as const;
  return [{ place: { line, within: within?.name || null }, cause: null, evidence }];
};
