/** What staff do. */
import type { ButtonInteraction, ChatInputCommandInteraction, Interaction, ModalSubmitInteraction } from 'discord.js';
import { InputError, type Role } from '../../core/common/index.js';
import type { CallAction } from '../../core/hints/index.js';
import { roleOf, type Store } from '../../core/tutor/index.js';
import { actOnCall, answerInChat } from '../chat/calls.js';
import { type Caller, deskOf, runInChat } from '../chat/staff.js';
import { isStaffCommand } from '../chat/staff-commands.js';
import { OUTDATED } from '../chat/wording.js';
import type { Context } from './context.js';
import { INSTRUCTOR_PERMISSION, textForm } from './definitions.js';
import { askerOf, courseOf } from './place.js';
import { acknowledge, respond, unlessAcknowledged } from './respond.js';

/** A command's own permissions are only a default, which any server admin can override, so they are not relied on. */
function roleOnDiscord({ staffRoles }: Context, interaction: Interaction): Role | null {
  if (!interaction.inCachedGuild()) return null;
  if (interaction.memberPermissions.has(INSTRUCTOR_PERMISSION)) return 'instructor';
  const wanted = new Set(staffRoles.map((role) => role.replace(/^@/, '').toLowerCase()));
  const isTa = interaction.member.roles.cache.some(({ id, name }) => wanted.has(id) || wanted.has(name.toLowerCase()));
  return isTa ? 'ta' : null;
}

export function isStaff(context: Context, interaction: Interaction, store: Store): boolean {
  return roleOf(store, interaction.user.id, roleOnDiscord(context, interaction)) !== null;
}

async function callerOf(
  context: Context,
  interaction: ButtonInteraction | ChatInputCommandInteraction | ModalSubmitInteraction,
): Promise<Caller> {
  return {
    store: (await courseOf(context, interaction)).store,
    platform: 'discord',
    account: interaction.user.id,
    name: interaction.user.displayName,
    place: interaction.channelId ?? '',
    onPlatform: roleOnDiscord(context, interaction),
    ...askerOf(interaction),
  };
}

export async function runStaff(context: Context, interaction: ChatInputCommandInteraction): Promise<void> {
  const subcommand = interaction.options.getSubcommand(false);
  // `/hint-level` is the one command with no subcommands.
  const name = subcommand ?? 'level';
  if (!isStaffCommand(name)) throw new InputError(OUTDATED);
  await acknowledge(interaction);
  const given = (subcommand ? interaction.options.data[0]?.options : interaction.options.data) ?? [];
  const values = Object.fromEntries(given.map((option) => [option.name, String(option.value)]));
  const caller = await callerOf(context, interaction);
  await respond(context, interaction, await runInChat(context, caller, name, values));
}

export async function pressOnCall(context: Context, interaction: ButtonInteraction, action: CallAction, id: number) {
  // A form must be the first response. In a server, finding who is asking takes no call to Discord.
  if (action !== 'answer') await acknowledge(interaction);
  const desk = deskOf(context, await callerOf(context, interaction));
  const shown = actOnCall(context, desk, action, id);
  if (shown === 'form') await interaction.showModal(textForm('answer', id)).catch(unlessAcknowledged);
  else await respond(context, interaction, shown.reply, shown.buttons);
}

export async function submitAnswer(context: Context, interaction: ModalSubmitInteraction, id: number): Promise<void> {
  await acknowledge(interaction);
  const text = interaction.fields.getTextInputValue('text');
  const { reply, buttons } = await answerInChat(context, () => callerOf(context, interaction), id, text);
  await respond(context, interaction, reply, buttons);
}
