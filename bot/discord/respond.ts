import { MessageFlags, type RepliableInteraction } from 'discord.js';
import { type Reply, text } from '../../core/hints/reply.js';
import type { Delivery } from '../../core/tutor.js';
import { render } from './render.js';
import { SEARCHING } from './wording.js';

/** Must come before any slow work: Discord waits three seconds, and the first response fixes who can see the rest. */
export async function acknowledge(interaction: RepliableInteraction): Promise<void> {
  await interaction.deferReply({ flags: MessageFlags.Ephemeral });
}

/** Shows a reply to the user alone, in place of any that this interaction has had. */
export async function respond(interaction: RepliableInteraction, reply: Reply, more: number | null = null) {
  const message = render(reply, more);
  if (interaction.deferred || interaction.replied) await interaction.editReply(message);
  else await interaction.reply({ ...message, flags: MessageFlags.Ephemeral });
}

export function deliveryTo(interaction: RepliableInteraction): Delivery {
  return {
    onMask: (reply) => respond(interaction, [...reply, text(SEARCHING)]),
    deliver: ({ reply, more }) => respond(interaction, reply, more),
  };
}
