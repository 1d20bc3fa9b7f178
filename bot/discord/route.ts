import type { Interaction } from 'discord.js';
import { InputError } from '../../core/common/index.js';
import { isCallAction, readButtonId } from '../chat/buttons.js';
import { apologyFor } from '../chat/context.js';
import { OUTDATED } from '../chat/wording.js';
import type { Context } from './context.js';
import { HINT_FORM, NAMES } from './definitions.js';
import { respond } from './respond.js';
import { pressOnCall, runStaff, submitAnswer } from './staff.js';
import {
  hintOnMessage,
  openForm,
  openReplyForm,
  press,
  runCommand,
  submitForm,
  submitReply,
  suggestProblems,
} from './students.js';

/** Handles one interaction to its end, failures included. */
export async function receiveInteraction(context: Context, interaction: Interaction): Promise<void> {
  try {
    await route(context, interaction);
  } catch (error) {
    const apology = apologyFor(context, error);
    const telling = interaction.isAutocomplete() ? interaction.respond([]) : respond(context, interaction, apology);
    await telling.catch(context.tutor.onFault);
  }
}

function route(context: Context, interaction: Interaction): Promise<void> {
  if (interaction.isAutocomplete()) return suggestProblems(context, interaction);
  if (interaction.isModalSubmit() && interaction.customId === HINT_FORM) return submitForm(context, interaction);
  if (interaction.isMessageContextMenuCommand()) return hintOnMessage(context, interaction);
  if (interaction.isModalSubmit()) {
    const form = readButtonId(interaction.customId);
    if (form?.action === 'answer') return submitAnswer(context, interaction, form.id);
    if (form?.action === 'reply') return submitReply(context, interaction, form.id);
  }
  if (interaction.isButton()) {
    const button = readButtonId(interaction.customId);
    if (!button) throw new InputError(OUTDATED);
    const { action, id } = button;
    if (isCallAction(action)) return pressOnCall(context, interaction, action, id);
    return action === 'reply' ? openReplyForm(interaction, id) : press(context, interaction, action, id);
  }
  if (interaction.isChatInputCommand()) {
    const name = interaction.commandName;
    if (name === NAMES.hint) return openForm(interaction);
    if (name === NAMES.student) return runCommand(context, interaction);
    if (name === NAMES.staff || name === NAMES.level) return runStaff(context, interaction);
  }
  throw new InputError(OUTDATED);
}
