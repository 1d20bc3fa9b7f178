import { z } from 'zod';
import { InputError } from './input-error.js';

export function number(expected: string, accepts: (value: number) => boolean) {
  const error = `must be ${expected}`;
  return z.coerce.number({ error }).refine(accepts, { error });
}

export type Variables = Record<string, string | undefined>;

/** A variable that is set to nothing counts as unset, as in a copied `.env.example`. */
export function parseEnvironment<T>(schema: z.ZodType<T>, env: Variables): T {
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name.trim(), value.trim()]] : []));
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}.`);
  throw new InputError(`${faults.join('\n')}\nCorrect that in the environment or in .env.`);
}
