// What staff do.
import type { ChatInputCommandInteraction, Interaction } from 'discord.js';
import { z } from 'zod';
import { CAP_SETTINGS, InputError } from '../../core/tutor.js';
import { askerOf } from './asker.js';
import type { Context } from './context.js';
import { STAFF_PERMISSION } from './definitions.js';
import { acknowledge, respond } from './respond.js';
import { STAFF_ONLY } from './wording.js';

export async function setLevel(interaction: ChatInputCommandInteraction, context: Context): Promise<void> {
  if (!isStaff(interaction, context.staffRoles)) throw new InputError(STAFF_ONLY);
  await acknowledge(interaction);
  const level = z.enum(CAP_SETTINGS).parse(interaction.options.getString('level'));
  const problem = interaction.options.getString('problem') ?? undefined;
  const { student, channel } = askerOf(interaction);
  await respond(interaction, context.tutor.setCap(level, { channel, problem }, student));
}

/** A command's own permissions are only a default, which any server admin can override. */
function isStaff(interaction: Interaction, staffRoles: readonly string[]): boolean {
  if (!interaction.inCachedGuild()) return false;
  const wanted = new Set(staffRoles.map((role) => role.replace(/^@/, '').toLowerCase()));
  return (
    interaction.memberPermissions.has(STAFF_PERMISSION) ||
    interaction.member.roles.cache.some(({ id, name }) => wanted.has(id) || wanted.has(name.toLowerCase()))
  );
}
