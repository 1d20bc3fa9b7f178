import { createHash } from 'node:crypto';

/** Identifies plain data by its content. */
export function hashOf(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex');
}
