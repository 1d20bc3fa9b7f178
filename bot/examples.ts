import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, parse } from 'node:path';

const EXAMPLES = dirname(createRequire(import.meta.url).resolve('#root/examples/README.md'));

export const EXAMPLE_COURSE = join(EXAMPLES, 'course');

export interface WrongProgram {
  problem: string;
  /** What is wrong with it: `two-bugs`. */
  name: string;
  path: string;
}

/** The example course's programs to ask about. */
export function wrongPrograms(): WrongProgram[] {
  const root = join(EXAMPLES, 'wrong');
  return readdirSync(root, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((path) => ({ problem: parse(path).dir, name: parse(path).name, path: join(root, path) }))
    .filter(({ problem, name }) => problem !== '' && !name.startsWith('.'));
}
