import { randomUUID } from 'node:crypto';
import { codeBlock, inline, type Reply, text } from '../../core/common/index.js';
import { hasCourse, prepareDemo, wrongPrograms } from '../../core/course/index.js';
import { openTutor } from '../../core/tutor/index.js';
import { assertIsolated } from '../../sandboxes/doctor.js';
import { answer, type Chat, help } from '../terminal/chat.js';
import { readMessages } from '../terminal/input.js';
import { openScreen } from '../terminal/screen.js';
import type { ExamplePages } from './example-pages.js';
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
  const example = flags.example || !(await hasCourse(settings.data));
  const data = example ? prepareDemo(settings.data) : settings.data;
  const course = example ? undefined : settings.course;
  const tutor = openTutor({ ...settings, data, course, waitSeconds: 0, onFault: reportFault, warn });
  const chat: Chat = {
    tutor,
    // A new student each time, so that every chat starts at the bottom rung with a whole budget.
    asker: { student: `terminal-${randomUUID().slice(0, 8)}`, channel: 'terminal' },
    examples: example ? wrongPrograms() : [],
    ...openScreen(process.stdout, process.stdout.isTTY && process.stdout.hasColors()),
  };
  let pages: ExamplePages | undefined;
  try {
    if (flags.example) pages = await (await import('./example-pages.js')).serveExample(tutor, reportFault);
    await (playing ? play(chat, pages) : converse(chat, terminal, pages));
  } finally {
    await pages?.stop();
    await tutor.close();
  }
}

function invitation(pages: ExamplePages): Reply {
  return [
    text(
      "The instructor's pages are open while this runs. The link works once; type ",
      inline('pages'),
      ' for another.',
    ),
    codeBlock(pages.link()),
  ];
}

async function converse(chat: Chat, terminal: boolean, pages: ExamplePages | undefined): Promise<void> {
  const opening = [
    ...help(chat),
    ...(pages ? invitation(pages) : []),
    ...(chat.examples.length > 0 ? EXAMPLE_OPENING : []),
  ];
  if (terminal) chat.show(opening);
  for await (const message of readMessages(process.stdin, process.stdout, terminal)) {
    if (pages && /^\/?pages$/i.test(message.trim())) chat.show(invitation(pages));
    else if (!(await answer(chat, message))) break;
  }
}

async function play(chat: Chat, pages: ExamplePages | undefined): Promise<void> {
  if (pages) print(`The instructor's pages, until this ends: ${pages.link()}`);
  print('There is no terminal, so here is a short conversation with the example course, run just now.\n');
  for (const message of PLAYED) {
    print(`> ${message}`);
    await answer(chat, message);
  }
  print('Run `npm start` in a terminal to chat, or see docs/discord.md to run the bot.');
  print('To keep the pages open with no terminal, run `npx rung serve`, and `npx rung login` for a link.');
}

function reportFault(error: unknown): void {
  printError(`rung: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
