// The commands and the form, as the data that Discord is sent.
import {
  type APIApplicationCommandBasicOption,
  type APIModalInteractionResponseCallbackData,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  ComponentType,
  InteractionContextType,
  PermissionFlagsBits,
  type RESTPutAPIApplicationCommandsJSONBody,
  TextInputStyle,
} from 'discord.js';
import { STUDENT_COMMANDS } from '../../core/hints/index.js';
import { MAX_STAFF_MESSAGE_CHARS } from '../../core/tutor/index.js';
import { buttonId } from '../chat/buttons.js';
import { MAX_UPLOADS } from '../chat/download.js';
import { STAFF_COMMAND_LIST, STAFF_COMMANDS, type StaffArgument } from '../chat/staff-commands.js';
import { FORM, TEXT_FORMS, type TextForm } from '../chat/wording.js';
import { LIMITS } from './limits.js';

/** Permissions apply to a whole command, so students and staff have separate ones. */
export const NAMES = { hint: 'hint', student: 'rung', staff: 'rung-staff', level: 'hint-level', menu: FORM.title };
export const HINT_FORM = 'hint';

/** Whoever has this is an instructor, whatever their roles. */
export const INSTRUCTOR_PERMISSION = PermissionFlagsBits.ManageGuild;

const { Subcommand, String: Text, User } = ApplicationCommandOptionType;

function option({ name, about, required, kind, choices }: StaffArgument): APIApplicationCommandBasicOption {
  const common = { name, description: about, required: required ?? false };
  if (kind === 'person') return { ...common, type: User };
  if (choices) return { ...common, type: Text, choices: choices.map((value) => ({ name: value, value })) };
  return { ...common, type: Text, max_length: LIMITS.choice, ...(kind === 'problem' && { autocomplete: true }) };
}

function problemOption(required: boolean): APIApplicationCommandBasicOption {
  return { ...option({ name: 'problem', about: "The problem's ID", kind: 'problem' }), required };
}

/** Staff commands are in everyone's list, since who is staff may be known only to Rung. It checks on each use. */
export function commands(): RESTPutAPIApplicationCommandsJSONBody {
  const installed = { integration_types: [ApplicationIntegrationType.GuildInstall] };
  const inServers = { ...installed, contexts: [InteractionContextType.Guild] };
  const anywhere = { ...installed, contexts: [InteractionContextType.Guild, InteractionContextType.BotDM] };
  return [
    {
      ...anywhere,
      name: NAMES.hint,
      description: 'Test your code and get a private hint',
      options: [problemOption(false)],
    },
    { ...anywhere, name: NAMES.menu, type: ApplicationCommandType.Message },
    {
      ...anywhere,
      name: NAMES.student,
      description: 'Problems, your history and your data',
      options: Object.entries(STUDENT_COMMANDS).map(([name, command]) => ({
        type: Subcommand,
        name,
        description: command.summary,
        options: 'problem' in command ? [problemOption(command.problem === 'required')] : [],
      })),
    },
    {
      ...inServers,
      name: NAMES.staff,
      description: "Staff: the course's rules, logs and mistakes",
      options: STAFF_COMMAND_LIST.map(([name, command]) => ({
        type: Subcommand,
        name,
        description: command.summary,
        options: command.arguments.map(option),
      })),
    },
    {
      ...inServers,
      name: NAMES.level,
      description: `Staff: short for /${NAMES.staff} level`,
      options: STAFF_COMMANDS.level.arguments.map(option),
    },
  ];
}

/** Code and file are each optional, as Discord cannot require one of two. */
export function hintForm(problem: string | null): APIModalInteractionResponseCallbackData {
  const input = { type: ComponentType.TextInput, required: false } as const;
  const named = problem ? { value: problem } : {};
  return {
    custom_id: HINT_FORM,
    title: FORM.title,
    components: [
      {
        type: ComponentType.Label,
        label: FORM.problem,
        description: FORM.problemHelp,
        component: { ...input, ...named, custom_id: 'problem', style: TextInputStyle.Short, max_length: LIMITS.choice },
      },
      {
        type: ComponentType.Label,
        label: FORM.code,
        description: FORM.codeHelp,
        component: { ...input, custom_id: 'code', style: TextInputStyle.Paragraph, max_length: LIMITS.textInput },
      },
      {
        type: ComponentType.Label,
        label: FORM.file,
        description: FORM.fileHelp,
        component: { type: ComponentType.FileUpload, custom_id: 'file', max_values: MAX_UPLOADS, required: false },
      },
      {
        type: ComponentType.Label,
        label: FORM.question,
        description: FORM.questionHelp,
        component: { ...input, custom_id: 'question', style: TextInputStyle.Paragraph, max_length: LIMITS.textInput },
      },
    ],
  };
}

/** Its id is that of the button that opens it. */
export function textForm(action: TextForm, id: number): APIModalInteractionResponseCallbackData {
  const { title, label, help: description } = TEXT_FORMS[action];
  const box = { custom_id: 'text', style: TextInputStyle.Paragraph, max_length: MAX_STAFF_MESSAGE_CHARS };
  return {
    custom_id: buttonId({ action, id }),
    title,
    components: [
      { type: ComponentType.Label, label, description, component: { type: ComponentType.TextInput, ...box } },
    ],
  };
}
