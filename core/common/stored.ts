import { z } from 'zod';

/**
 * A reader of JSON that Rung wrote itself. `shape` may leave fields out, or take them whole, to keep a large value
 * cheap. What it returns is the value as stored and not zod's copy, since hashes depend on the order of keys.
 */
export function storedJson<T>(what: string, shape: z.ZodType<Partial<T>>): (json: string | null) => T {
  return (json) => {
    try {
      const value = JSON.parse(json ?? 'null');
      shape.parse(value);
      return value;
    } catch (error) {
      // A parser's own message quotes the text, which may be a student's.
      const fault =
        error instanceof z.ZodError ? `Its field "${error.issues[0]?.path.join('.')}" is wrong` : 'It is not JSON';
      throw new Error(`A stored ${what} is damaged. ${fault}. Restore a backup.`);
    }
  };
}

/** A list whose items are not looked at. */
export const anyList = <Item>() => z.custom<Item[]>(Array.isArray);
