import { randomUUID } from 'node:crypto';
import { inline, text } from '../../core/hints/reply.js';
import { openTutor } from '../../core/tutor.js';
import { assertIsolated } from '../../sandboxes/doctor.js';
import { wrongPrograms } from '../examples.js';
import { answer, type Chat, help } from '../terminal/chat.js';
import { readMessages } from '../terminal/input.js';
import { openScreen } from '../terminal/screen.js';
import { hasCourse, prepareDemo } from './demo.js';
import { print, printError, warn } from './output.js';
import { type CommonFlags, settingsFrom } from './settings.js';

interface Flags extends CommonFlags {
  example?: boolean;
}

const FIRST_TRY = 'try second-largest two-bugs';
/** What is played when nobody is there to type: one program, up the whole ladder. */
const PLAYED = [FIRST_TRY, 'more', 'more', 'more'];
const EXAMPLE_OPENING = [
  text('This is the example course. The first hint on each problem takes longer, while Rung studies it.'),
  text('Start with ', inline(FIRST_TRY)),
];

export async function runChat(flags: Flags): Promise<void> {
  const settings = settingsFrom(flags);
  await assertIsolated();
  const terminal = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  const playing = flags.example && !terminal;
  const example = flags.example || !hasCourse(settings.data);
  const data = example ? prepareDemo(settings.data) : settings.data;
  const tutor = openTutor({ ...settings, data, waitSeconds: 0, onFault: reportFault, warn });
  const chat: Chat = {
    tutor,
    // A new student each time, so that every chat starts at the bottom rung with a whole budget.
    asker: { student: `terminal-${randomUUID().slice(0, 8)}`, channel: 'terminal' },
    examples: example ? wrongPrograms() : [],
    ...openScreen(process.stdout, process.stdout.isTTY && process.stdout.hasColors()),
  };
  try {
    await (playing ? play(chat) : converse(chat, terminal));
  } finally {
    await tutor.close();
  }
}

async function converse(chat: Chat, terminal: boolean): Promise<void> {
  if (terminal) chat.show([...help(chat), ...(chat.examples.length > 0 ? EXAMPLE_OPENING : [])]);
  for await (const message of readMessages(process.stdin, process.stdout, terminal)) {
    if (!(await answer(chat, message))) break;
  }
}

async function play(chat: Chat): Promise<void> {
  print('There is no terminal, so here is a short conversation with the example course, run just now.\n');
  for (const message of PLAYED) {
    print(`> ${message}`);
    await answer(chat, message);
  }
  print('Run `npm start` in a terminal to chat, or see docs/discord.md to run the bot.');
}

function reportFault(error: unknown): void {
  printError(`rung: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
