// What students do: pick a problem, hand in code, ask for more.
import type {
  AutocompleteInteraction,
  ButtonInteraction,
  ChatInputCommandInteraction,
  ModalSubmitInteraction,
} from 'discord.js';
import { type Form, InputError } from '../../core/tutor.js';
import { askerOf } from './asker.js';
import type { Context } from './context.js';
import { conversationOf, hintForm } from './definitions.js';
import { download } from './download.js';
import { clip, LIMITS } from './limits.js';
import { acknowledge, deliveryTo } from './respond.js';
import { OUTDATED, PASTE_CUT } from './wording.js';

export async function suggestProblems(interaction: AutocompleteInteraction, { tutor }: Context): Promise<void> {
  const choices = tutor
    .problems(interaction.options.getFocused())
    .filter(({ id }) => id.length <= LIMITS.choice)
    .slice(0, LIMITS.choices)
    .map(({ id, title }) => ({ name: clip(`${id}: ${title}`, LIMITS.choice), value: id }));
  await interaction.respond(choices);
}

export async function openForm(interaction: ChatInputCommandInteraction): Promise<void> {
  await interaction.showModal(hintForm(interaction.options.getString('problem', true)));
}

export async function submitForm(interaction: ModalSubmitInteraction, context: Context): Promise<void> {
  await acknowledge(interaction);
  await context.tutor.submit(askerOf(interaction), await readForm(interaction), deliveryTo(interaction));
}

async function readForm({ fields }: ModalSubmitInteraction): Promise<Form> {
  const problem = fields.getTextInputValue('problem');
  const upload = fields.getUploadedFiles('file')?.first();
  if (upload) return { problem, file: await download(upload) };
  const code = fields.getTextInputValue('code') ?? '';
  if (code.length >= LIMITS.textInput) throw new InputError(PASTE_CUT);
  return { problem, code };
}

/** Each rung is a new message, so those below it stay in view. The tutor refuses anyone but the owner. */
export async function giveMore(interaction: ButtonInteraction, context: Context): Promise<void> {
  const conversation = conversationOf(interaction.customId);
  if (conversation === null) throw new InputError(OUTDATED);
  await acknowledge(interaction);
  await context.tutor.more(askerOf(interaction), conversation, deliveryTo(interaction));
}
