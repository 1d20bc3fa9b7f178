import { setClosed } from '../../core/course/closing.js';
import { plainText } from '../../core/hints/reply.js';
import { print } from './output.js';
import { withRecords } from './records.js';
import { type CommonFlags, settingsFrom } from './settings.js';

export function runClose(problem: string, closed: boolean, flags: CommonFlags): Promise<void> {
  return withRecords(flags, (store) => {
    const by = `terminal:${process.env.USER ?? process.getuid?.()}`;
    const desk = { store, by, role: 'instructor', defaults: settingsFrom(flags), now: Date.now } as const;
    print(plainText(setClosed(desk, problem, closed)));
  });
}
