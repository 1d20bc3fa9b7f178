// The commands, form and button, as the data that Discord is sent.
import {
  type APIActionRowComponent,
  type APIButtonComponent,
  type APIModalInteractionResponseCallbackData,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  ButtonStyle,
  ComponentType,
  InteractionContextType,
  PermissionFlagsBits,
  type RESTPutAPIApplicationCommandsJSONBody,
  TextInputStyle,
} from 'discord.js';
import { CAP_SETTINGS, type CapSetting } from '../../core/tutor.js';
import { LIMITS } from './limits.js';

export const HINT_COMMAND = 'hint';
export const LEVEL_COMMAND = 'hint-level';
export const HINT_FORM = 'hint';

/** Whoever has this is staff, whatever their roles. */
export const STAFF_PERMISSION = PermissionFlagsBits.ManageGuild;

const LEVEL_MEANINGS: Record<CapSetting, string> = {
  off: 'no help at all',
  tests: 'test results only',
  location: 'up to the line to look at',
  operation: 'up to the kind of change',
  code: 'up to the changed line itself',
  default: 'remove the setting',
};

export function commands(hasStaffRoles: boolean): RESTPutAPIApplicationCommandsJSONBody {
  const inServers = {
    contexts: [InteractionContextType.Guild],
    integration_types: [ApplicationIntegrationType.GuildInstall],
  };
  const problem = {
    type: ApplicationCommandOptionType.String,
    name: 'problem',
    autocomplete: true,
    max_length: LIMITS.choice,
  } as const;
  return [
    {
      ...inServers,
      name: HINT_COMMAND,
      description: 'Test your code and get a private hint',
      options: [{ ...problem, description: 'The problem that you are working on', required: true }],
    },
    {
      ...inServers,
      name: LEVEL_COMMAND,
      description: 'Staff: set how much hints reveal in this channel and its threads',
      // This only hides the command, and it would hide it from a staff role that lacks the permission.
      default_member_permissions: hasStaffRoles ? null : String(STAFF_PERMISSION),
      options: [
        {
          type: ApplicationCommandOptionType.String,
          name: 'level',
          description: 'The most that a hint may reveal',
          required: true,
          choices: CAP_SETTINGS.map((value) => ({ name: `${value}: ${LEVEL_MEANINGS[value]}`, value })),
        },
        { ...problem, description: 'Only for this problem' },
      ],
    },
  ];
}

/** Code and file are each optional, as Discord cannot require one of two. */
export function hintForm(problem: string): APIModalInteractionResponseCallbackData {
  const input = { type: ComponentType.TextInput, required: false } as const;
  return {
    custom_id: HINT_FORM,
    title: 'Get a hint',
    components: [
      {
        type: ComponentType.Label,
        label: 'Problem',
        component: { ...input, custom_id: 'problem', style: TextInputStyle.Short, value: problem, required: true },
      },
      {
        type: ComponentType.Label,
        label: 'Paste your code',
        description: 'Only you will see the reply.',
        component: { ...input, custom_id: 'code', style: TextInputStyle.Paragraph, max_length: LIMITS.textInput },
      },
      {
        type: ComponentType.Label,
        label: 'Or upload it',
        description: 'One source file. Use this for a long program.',
        component: { type: ComponentType.FileUpload, custom_id: 'file', max_values: 1, required: false },
      },
    ],
  };
}

/** The button holds a stored conversation's id and nothing else, so it works after a restart. */
export function moreButton(conversation: number): APIActionRowComponent<APIButtonComponent> {
  return {
    type: ComponentType.ActionRow,
    components: [
      { type: ComponentType.Button, style: ButtonStyle.Primary, label: 'More help', custom_id: `more:${conversation}` },
    ],
  };
}

export function conversationOf(buttonId: string): number | null {
  const match = /^more:(\d{1,15})$/.exec(buttonId);
  return match ? Number(match[1]) : null;
}
