import type { Interaction } from 'discord.js';
import { text } from '../../core/hints/reply.js';
import { InputError } from '../../core/tutor.js';
import type { Context } from './context.js';
import { HINT_COMMAND, HINT_FORM, LEVEL_COMMAND } from './definitions.js';
import { giveMore, openForm, submitForm, suggestProblems } from './hint.js';
import { respond } from './respond.js';
import { setLevel } from './staff.js';
import { FAULT, OUTDATED } from './wording.js';

/** Handles one interaction to its end, failures included. */
export async function handle(interaction: Interaction, context: Context): Promise<void> {
  try {
    await route(interaction, context);
  } catch (error) {
    if (error instanceof InputError) return tell(interaction, error.message, context);
    context.onFault(error);
    await tell(interaction, FAULT, context);
  }
}

export async function tell(interaction: Interaction, notice: string, { onFault }: Context): Promise<void> {
  if (interaction.isRepliable()) await respond(interaction, [text(notice)]).catch(onFault);
}

function route(interaction: Interaction, context: Context): Promise<void> {
  if (interaction.isAutocomplete()) return suggestProblems(interaction, context);
  if (interaction.isButton()) return giveMore(interaction, context);
  if (interaction.isModalSubmit() && interaction.customId === HINT_FORM) return submitForm(interaction, context);
  if (interaction.isChatInputCommand()) {
    if (interaction.commandName === HINT_COMMAND) return openForm(interaction);
    if (interaction.commandName === LEVEL_COMMAND) return setLevel(interaction, context);
  }
  throw new InputError(OUTDATED);
}
