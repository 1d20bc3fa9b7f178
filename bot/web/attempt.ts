import { InputError } from '../../core/common/index.js';
import type { Visit } from './site.js';

export type Attempt<T> =
  { value: T; fault?: undefined; field?: undefined } | { value?: undefined; fault: string; field?: string | undefined };

/** Makes bad input a value, so that the page can say what is wrong beside the form, with what was typed still in it. */
export async function attempt<T>(c: Visit, work: () => T | Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    c.status(422);
    return { fault: error.message, field: error.field };
  }
}
