import { decodeText, plainText } from '../../core/common/index.js';
import type { Answer } from '../../core/hints/index.js';
import { MAX_MESSAGE_BYTES, openTutor } from '../../core/tutor/index.js';
import { fromMrkdwn } from '../slack/incoming.js';
import { inPlaceOf } from '../terminal/render.js';
import { print, printError, printJson, warn } from './output.js';
import { type CommonFlags, settingsFrom } from './settings.js';

interface Flags extends CommonFlags {
  as: string;
  in: string;
  slack?: boolean;
  json?: boolean;
}

/** Keeps only enough of an oversized message to show that it is one. */
async function readInput(): Promise<Buffer> {
  if (process.stdin.isTTY) printError('Type the message, then press Ctrl-D.');
  let input = Buffer.alloc(0);
  for await (const chunk of process.stdin) {
    if (input.length <= MAX_MESSAGE_BYTES) input = Buffer.concat([input, chunk]);
  }
  return input;
}

export async function runAsk(flags: Flags): Promise<void> {
  const input = await readInput();
  const faults: unknown[] = [];
  const tutor = openTutor({ ...settingsFrom(flags), oneRequest: true, warn, onFault: (fault) => faults.push(fault) });
  const asker = { student: flags.as, channel: flags.in };

  function deliver({ problem, code, files, mask, level, reply, buttons, file }: Answer): void {
    const text = [plainText(reply), ...(file ? [file.text] : [])].join('\n');
    if (flags.json) printJson({ problem, code, files, mask, level, text });
    else print([text, ...inPlaceOf(buttons).map((block) => plainText([block]))].join('\n'));
  }

  try {
    const message = decodeText(input);
    // Bytes that are not text cannot be a chat message, and are answered as the upload that they would have been.
    if (message === null) await tutor.submit(asker, { problem: '', files: [{ name: '', bytes: input }] }, { deliver });
    else await tutor.ask(asker, flags.slack ? fromMrkdwn(message) : message, { deliver });
  } finally {
    await tutor.close();
  }
  if (faults.length > 0) throw faults[0];
}
