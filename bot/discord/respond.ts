import { MessageFlags, RESTJSONErrorCodes, type RepliableInteraction } from 'discord.js';
import type { Reply } from '../../core/common/index.js';
import type { Button } from '../../core/hints/index.js';
import { editOriginal, hasCode } from './api.js';
import type { Context } from './context.js';

/** discord.js repeats a call after a 500, although the first may have counted. */
export function unlessAcknowledged(error: unknown): void {
  if (!hasCode(error, [RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged])) throw error;
}

/** Must come before any slow work: Discord waits three seconds, and the first response fixes who can see the rest. */
export async function acknowledge(interaction: RepliableInteraction): Promise<void> {
  if (!interaction.deferred) await interaction.deferReply({ flags: MessageFlags.Ephemeral }).catch(unlessAcknowledged);
}

/** Shows a reply to the user alone. */
export async function respond(
  { api }: Context,
  interaction: RepliableInteraction,
  reply: Reply,
  buttons: Button[] = [],
): Promise<void> {
  await acknowledge(interaction);
  await editOriginal(api, interaction.token, { reply, buttons });
}
