/** One student's evening, and what their screen showed. */
import { setTimeout } from 'node:timers/promises';
import type { Person, Platform } from '../../bot/chat/testing/platform.js';
import { type Exchange, isAnswer, labelsOf, type Shown } from '../../bot/chat/testing/screen.js';
import type { Program } from './programs.js';

const POLL_MS = 500;
/** How long they look at a hint before asking for more. */
const READING_MS = 5000;
const RESULTS = /✅|❌|of \d+ tests|not compile yet|cannot read your code yet/;

export interface Evening {
  program: Program;
  person: Person;
  /** Their program, and then their click. Empty if the form never opened. */
  exchanges: Exchange[];
}

/** A third each: pasted in the form, uploaded in it, and by the menu of a message. Named files are uploaded. */
function send(chat: Platform, person: Person, { stored, files }: Program, turn: number): Exchange | Promise<Exchange> {
  const [{ problem }, [{ name, text: code }]] = [stored, files];
  const way = name === '' && code.length < chat.boxChars / 2 ? turn % 3 : 0;
  const attached = files.map((file) => ({ ...(file.name && { name: file.name }), bytes: Buffer.from(file.text) }));
  if (way === 0) return person.form(problem.id, { files: attached });
  return way === 1 ? person.form(problem.id, { code }) : person.menu(`${problem.id}\n\`\`\`\n${code}\n\`\`\``);
}

export function answersTo({ person }: Evening): Shown[] {
  return person.seen.filter(isAnswer);
}

/** Ends once they have done all that they will, or when `over` says so. */
export async function ask(chat: Platform, evening: Evening, turn: number, over: () => boolean): Promise<void> {
  const { person, program, exchanges } = evening;
  // The form does not open while the service is down.
  const asked = await Promise.resolve(send(chat, person, program, turn)).catch(() => undefined);
  if (!asked) return;
  exchanges.push(asked);
  while (!over() && answersTo(evening).length === 0) await setTimeout(POLL_MS);
  const [answer] = answersTo(evening);
  if (!answer || !labelsOf(answer).includes('More help')) return;
  await setTimeout(READING_MS);
  if (!over()) exchanges.push(person.press(answer, 'More help'));
}

/** From sending the program. Undefined for what never came. */
export function secondsTo(what: 'mask' | 'hint', { person, exchanges: [asked] }: Evening): number | undefined {
  const texts = person.seen.flatMap(({ history }) => history).filter(({ text }) => RESULTS.test(text));
  const shown = texts.find((each) => what === 'mask' || isAnswer(each));
  return asked && shown && (shown.at - asked.sentAt) / 1000;
}
