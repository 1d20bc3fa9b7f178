/** What students do through commands, the form, the message menu and buttons. */

import { setTimeout } from 'node:timers/promises';
import type {
  AutocompleteInteraction,
  ButtonInteraction,
  ChatInputCommandInteraction,
  MessageContextMenuCommandInteraction,
  ModalSubmitInteraction,
  RepliableInteraction,
} from 'discord.js';
import { InputError } from '../../core/common/index.js';
import { listProblems } from '../../core/course/index.js';
import { type Request, STUDENT_COMMANDS, type StudentAction, type StudentCommand } from '../../core/hints/index.js';
import { searchListings } from '../../core/problem/index.js';
import { released, type Store, storeOfRequest, storeOfStaffMessage } from '../../core/tutor/index.js';
import { clip } from '../chat/fit.js';
import { NOT_YOUR_MESSAGE, OUTDATED, pasteCut } from '../chat/wording.js';
import type { Context } from './context.js';
import { hintForm, textForm } from './definitions.js';
import { LIMITS } from './limits.js';
import { requestOf, uploadOf } from './messages.js';
import { askerOf, courseOf } from './place.js';
import { acknowledge, unlessAcknowledged } from './respond.js';
import { isStaff } from './staff.js';

/** Of Discord's three seconds, what may go on finding a direct message's course, which takes a call for each server. */
const LOOK_UP_MS = 1000;

function inTime<T>(lookUp: Promise<T>): Promise<T | undefined> {
  return Promise.race([lookUp, setTimeout(LOOK_UP_MS, undefined, { ref: false })]);
}

async function storeOfInteraction(context: Context, interaction: RepliableInteraction): Promise<Store> {
  const course = courseOf(context, interaction);
  if (!(await inTime(course))) await acknowledge(interaction).catch(context.tutor.onFault);
  return (await course).store;
}

/** The request is stored first if there is time, so that what Discord shows as taken is answered even after a crash. */
async function enqueue(context: Context, interaction: RepliableInteraction, request: Request, known?: Store) {
  const start = context.tutor.queue.accept(context.courier, {
    store: known ?? (await storeOfInteraction(context, interaction)),
    asker: askerOf(interaction),
    request,
    address: { user: interaction.user.id, token: interaction.token },
    key: interaction.id,
  });
  // If the acknowledgement fails, the answer goes by direct message.
  if (start) await acknowledge(interaction).catch(context.tutor.onFault).finally(start);
}

export async function suggestProblems(context: Context, interaction: AutocompleteInteraction): Promise<void> {
  const { store } = (await inTime(courseOf(context, interaction))) ?? {};
  if (!store) return interaction.respond([]).catch(unlessAcknowledged);
  const known = isStaff(context, interaction, store) ? listProblems(store) : released({ ...context.tutor, store });
  const choices = searchListings(known, interaction.options.getFocused())
    .filter(({ id }) => id.length <= LIMITS.choice)
    .slice(0, LIMITS.choices)
    .map(({ id, title }) => ({ name: clip(`${id}: ${title}`, LIMITS.choice), value: id }));
  await interaction.respond(choices).catch(unlessAcknowledged);
}

export async function openForm(interaction: ChatInputCommandInteraction): Promise<void> {
  await interaction.showModal(hintForm(interaction.options.getString('problem'))).catch(unlessAcknowledged);
}

export function submitForm(context: Context, interaction: ModalSubmitInteraction): Promise<void> {
  const { fields } = interaction;
  const upload = uploadOf(fields.getUploadedFiles('file')?.values() ?? []);
  const [problem, code] = [fields.getTextInputValue('problem') ?? '', fields.getTextInputValue('code') ?? ''];
  if (!upload && code.length >= LIMITS.textInput) throw new InputError(pasteCut(LIMITS.textInput));
  const question = fields.getTextInputValue('question');
  return enqueue(context, interaction, { kind: 'form', problem, code, upload, question });
}

export async function openReplyForm(interaction: ButtonInteraction, id: number): Promise<void> {
  await interaction.showModal(textForm('reply', id)).catch(unlessAcknowledged);
}

/** It stays with the course of the message that it replies to. */
export function submitReply(context: Context, interaction: ModalSubmitInteraction, id: number): Promise<void> {
  const request = { kind: 'reply', id, text: interaction.fields.getTextInputValue('text') } as const;
  return enqueue(context, interaction, request, storeOfStaffMessage(context.tutor.installation, id));
}

export function runCommand(context: Context, interaction: ChatInputCommandInteraction): Promise<void> {
  const name = interaction.options.getSubcommand();
  if (!Object.hasOwn(STUDENT_COMMANDS, name)) throw new InputError(OUTDATED);
  const problem = interaction.options.getString('problem') ?? undefined;
  return enqueue(context, interaction, { kind: 'command', name: name as StudentCommand, problem });
}

export function hintOnMessage(context: Context, interaction: MessageContextMenuCommandInteraction): Promise<void> {
  const { targetMessage, user, guildId } = interaction;
  if (targetMessage.author.id !== user.id) throw new InputError(NOT_YOUR_MESSAGE);
  return enqueue(context, interaction, { ...requestOf(targetMessage), public: guildId !== null });
}

/** In a direct message a button stays with the course that it came from, whichever the student has used since. */
export function press(context: Context, interaction: ButtonInteraction, action: StudentAction, id: number) {
  const store = interaction.guildId === null ? storeOfRequest(context.tutor.installation, id) : undefined;
  return enqueue(context, interaction, { kind: 'button', action, id }, store);
}
