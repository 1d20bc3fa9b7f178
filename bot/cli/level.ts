import { plainText } from '../../core/hints/reply.js';
import { type CapSetting, openTutor, type Scope } from '../../core/tutor.js';
import { print } from './output.js';
import { type CommonFlags, settingsFrom } from './settings.js';

export async function runLevel(setting: CapSetting, flags: CommonFlags & Scope): Promise<void> {
  const tutor = openTutor(settingsFrom(flags));
  try {
    const by = `terminal:${process.env.USER ?? process.getuid?.()}`;
    print(plainText(tutor.setCap(setting, { channel: flags.channel, problem: flags.problem }, by)));
  } finally {
    await tutor.close();
  }
}
