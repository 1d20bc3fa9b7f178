import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { codeBlock, InputError, inline, type Reply, table, text } from '../../core/common/index.js';
import type { WrongProgram } from '../../core/course/index.js';
import type { Asker, Delivery } from '../../core/hints/index.js';
import { searchListings } from '../../core/problem/index.js';
import { filesAt, released, type Tutor } from '../../core/tutor/index.js';
import { inPlaceOf } from './render.js';

export interface Chat {
  tutor: Tutor;
  asker: Asker;
  /** What `try` offers. Empty in a real course. */
  examples: WrongProgram[];
  show(reply: Reply): void;
  /** Shows a reply until the next one takes its place. */
  preview(reply: Reply): void;
}

export function help({ examples }: Chat): Reply {
  const tryRow = ['try PROBLEM [EXAMPLE]', 'hand in one of the example wrong programs'];
  const rows = [
    ['problems', 'list the problems'],
    ['show PROBLEM', 'read a statement'],
    ...(examples.length > 0 ? [tryRow] : []),
    ['file PROBLEM PATH', 'hand in a file, a folder or a zip file'],
    ['more', 'get the next rung of the hint'],
    ['why, where, ...', 'ask about your code in your own words'],
    ['history, budget', 'see your hints, and how much code I can still show'],
    ['help, quit', ''],
  ];
  return [
    text("Type a problem's id, paste your code after it and press Enter. To type several lines, put ``` around them."),
    table(rows),
  ];
}

/** Answers one message, and says whether the chat goes on. Whatever is not a command goes to the tutor. */
export async function answer(chat: Chat, message: string): Promise<boolean> {
  const [, word = '', problem = '', rest = ''] = /^\/?(\w+)(?: +(\S+))?(?: +(.+))?$/.exec(message.trim()) ?? [];
  const command = word.toLowerCase();
  if ((command === 'quit' || command === 'exit') && problem === '') return false;
  try {
    if (command === 'help' && problem === '') chat.show(help(chat));
    else if (command === 'problems') chat.show(listProblems(chat));
    else if (command === 'try' && chat.examples.length > 0 && problem !== 'again')
      await tryExample(chat, problem, rest);
    else if (command === 'file') await handInFile(chat, problem, rest);
    else await chat.tutor.ask(chat.asker, message, delivery(chat));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    chat.show([text(error.message)]);
  }
  return true;
}

function delivery(chat: Chat): Delivery {
  return {
    preview: (reply) => chat.preview(reply),
    deliver({ reply, buttons, file }) {
      chat.show([...reply, ...(file ? [codeBlock(file.text)] : []), ...inPlaceOf(buttons)]);
    },
  };
}

function problemsOf(tutor: Tutor, typed = '') {
  return searchListings(released({ store: tutor.store(), now: tutor.now }), typed);
}

function listProblems({ tutor, examples }: Chat): Reply {
  const names = (id: string) => examples.filter(({ problem }) => problem === id).map(({ name }) => name);
  const rows = problemsOf(tutor).map(({ id, language, title }) => [id, language, title, names(id).join(', ')]);
  return [table([['PROBLEM', 'LANGUAGE', 'TITLE', examples.length > 0 ? 'EXAMPLES' : ''], ...rows])];
}

async function tryExample(chat: Chat, typed: string, wanted: string): Promise<void> {
  const problem = typed === '' ? undefined : problemsOf(chat.tutor, typed)[0]?.id;
  const example = chat.examples.find((each) => each.problem === problem && each.name.startsWith(wanted.toLowerCase()));
  if (!example) {
    chat.show([text('Name a problem and one of its examples: ', inline('try PROBLEM EXAMPLE')), ...listProblems(chat)]);
    return;
  }
  const code = readFileSync(example.path, 'utf8');
  const lines = code.trimEnd().split('\n');
  chat.show([
    text(`Handing in the ${example.name} example for ${example.problem}:`),
    codeBlock(lines.map((line, index) => `${String(index + 1).padStart(2)}  ${line}`.trimEnd()).join('\n')),
  ]);
  await chat.tutor.submit(
    chat.asker,
    { problem: example.problem, files: [{ name: '', bytes: Buffer.from(code) }] },
    delivery(chat),
  );
}

async function handInFile(chat: Chat, problem: string, typed: string): Promise<void> {
  if (typed === '') throw new InputError('Name a problem and a file: file PROBLEM PATH');
  // A file dragged into a terminal arrives quoted, or with its spaces escaped.
  const path = typed
    .replace(/^(['"])(.*)\1$/, '$2')
    .replaceAll('\\ ', ' ')
    .replace(/^~(?=\/)/, homedir);
  await chat.tutor.submit(chat.asker, { problem, files: await filesAt(path) }, delivery(chat));
}
