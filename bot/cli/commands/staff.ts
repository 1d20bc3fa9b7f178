import { Argument, type Command } from 'commander';
import { PLATFORMS } from '../../../core/common/index.js';
import { STAFF_COMMAND_LIST, type StaffArgument, type StaffValues } from '../../chat/staff-commands.js';
import { choice, count, name } from '../values.js';

const lowerFirst = (text: string) => text.charAt(0).toLowerCase() + text.slice(1);

function addArgument(command: Command, argument: StaffArgument, isLast: boolean): void {
  const { required, kind, choices } = argument;
  const about = lowerFirst(argument.about);
  if (kind === 'place')
    command.option('--channel <channel>', 'only in this channel, by id or name; "dm" for direct messages', name);
  else if (kind === 'confirmation') command.option('-y, --yes', about);
  else if (!required && kind) command.option(`--${argument.name} <id>`, about, name);
  else if (choices)
    command.argument(`<${argument.name}>`, `${about}: ${choices.join(', ')}`, (v) => choice(choices, v));
  // The last takes the rest of the line, so that a date needs no quotes.
  else command.argument(required ? `<${argument.name}${isLast ? '...' : ''}>` : `[${argument.name}]`, about);
}

function valuesOf(command: Command): StaffValues {
  const given = command.registeredArguments.map((argument, index) => {
    const value = command.processedArgs[index];
    return [argument.name(), Array.isArray(value) ? value.join(' ') : value];
  });
  return { ...command.opts(), ...Object.fromEntries(given) };
}

const platform = () =>
  new Argument('<platform>', PLATFORMS.join(' or ')).argParser((value) => choice(PLATFORMS, value));

export function addStaffCommands(program: Command): void {
  const load = () => import('../staff.js');

  for (const [commandName, { summary, arguments: expected, chatOnly }] of STAFF_COMMAND_LIST) {
    if (chatOnly) continue;
    const command = program.command(commandName).description(lowerFirst(summary.replace('Instructors: ', '')));
    const last = expected.findLast(({ required }) => required);
    for (const argument of expected) addArgument(command, argument, argument === last);
    command.action(async () => (await load()).runStaff(commandName, valuesOf(command), command.opts()));
  }

  program
    .command('calls')
    .description('choose the staff channel, where "Ask a TA" posts')
    .addArgument(platform())
    .argument('<channel>', 'the id of a private channel that the bot is in, or "off"', name)
    .action(async (on, channel, options) => (await load()).runCalls(on, channel, options));

  program
    .command('veto')
    .description('mark a hint as wrong, so that its change is not offered again; with no hint, list the vetoes')
    .argument('[hint]', 'its number in `rung log`', count)
    .option('--undo <veto>', 'undo the veto with this number', count)
    .action(async (hint, options) => (await import('../veto.js')).runVeto(hint, options));

  program
    .command('courses')
    .description('list the courses, and the servers and workspaces of each')
    .action(async (options) => (await load()).runCourses(options));

  for (const [verb, description] of [
    ['link', 'give a Discord server or a Slack workspace to a course'],
    ['unlink', 'take a server or a workspace from a course'],
  ] as const) {
    program
      .command(verb)
      .description(description)
      .addArgument(platform())
      .argument('<server>', 'its id, which the bot names when it is used there', name)
      .action(async (on, server, options) => (await load()).runLink(verb, { platform: on, server }, options));
  }
}
