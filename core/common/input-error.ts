/** Something that the person at the keyboard can put right. The message names the cause and the remedy. */
export class InputError extends Error {
  override name = 'InputError';
  /** The field of a form that was wrong, where that is known. */
  field?: string;
}

/** Runs `read`, and puts its `InputError` down to that field, unless it names one already. */
export function inField<T>(field: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) error.field ??= field;
    throw error;
  }
}
