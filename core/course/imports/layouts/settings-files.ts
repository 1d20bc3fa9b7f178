/** Reads other tools' settings. */

import { parse, YAMLError } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../../common/index.js';
import { describeIssues } from '../../faults.js';
import type { Tree } from '../tree.js';

/** JSON or YAML, by the file's name. Every value of a YAML file is text, as it is to GitHub's actions. */
export function readSettings<T>(tree: Tree, file: string, schema: z.ZodType<T>): T {
  const isJson = /\.json$/i.test(file);
  try {
    const text = tree.read(file);
    return schema.parse(isJson ? JSON.parse(text) : (parse(text, { schema: 'failsafe', logLevel: 'error' }) ?? {}));
  } catch (error) {
    if (error instanceof z.ZodError) throw new InputError(describeIssues(tree.label(file), error).join(' '));
    // An alias that leads nowhere is a ReferenceError.
    if (![SyntaxError, YAMLError, ReferenceError].some((kind) => error instanceof kind)) throw error;
    const cause = (error as Error).message.split('\n')[0]?.replace(/:$/, '');
    throw new InputError(`${tree.label(file)}: not valid ${isJson ? 'JSON' : 'YAML'}: ${cause}. Correct it.`);
  }
}
