import { InputError } from '../../core/common/index.js';
import type { Visit } from './site.js';

/** Throws `InputError` if what staff wrote quotes a student's program. `before` is the saved text that it replaces. */
export async function refuseQuoting({ var: { site, store } }: Visit, text: string, before?: string): Promise<void> {
  const [fault] = await site.reports.run(store, 'quoting', [{ text, before }]);
  if (fault) throw new InputError(fault);
}
