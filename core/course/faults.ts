import type { z } from 'zod';
import { InputError } from '../common/index.js';

/** A screenful. A file that is wrong on every row needs no more. */
const MAX_FAULTS_SHOWN = 25;

/** Reports all the faults at once, so that mending a course takes one round. */
export function throwFaults(heading: string, faults: readonly string[]): void {
  if (faults.length === 0) return;
  const lines = faults.slice(0, MAX_FAULTS_SHOWN).map((fault) => `  ${fault}`);
  if (faults.length > lines.length) lines.push(`  and ${faults.length - lines.length} more.`);
  throw new InputError([heading, ...lines].join('\n'));
}

/** Does the work, or notes why it could not be done. */
export function noting<T>(faults: string[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    faults.push(error.message);
    return undefined;
  }
}

export function describeIssues(place: string, error: z.ZodError): string[] {
  return error.issues.map(({ path, message }) => {
    const key = path.map((part) => (typeof part === 'number' ? `item ${part + 1}` : String(part))).join(', ');
    return key ? `${place}: ${key}: ${message}` : `${place}: ${message}`;
  });
}

/** A schema's message, for a value that is missing or of the wrong kind. */
export function expecting(what: string) {
  return {
    error: ({ input }: { input?: unknown }) =>
      input === undefined ? `missing. Give ${what}.` : `${JSON.stringify(input).slice(0, 60)} is not ${what}.`,
  };
}

/** Keys are matched without regard to case or blanks around them. */
export function lowerKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.trim().toLowerCase(), item]));
}
