/** A Slack command is one line of text. This reads it as `level operation where:course problem:lab 2`. */
import { InputError, inline, type Reply, table, text } from '../../core/common/index.js';
import {
  isStaffCommand,
  STAFF_COMMAND_LIST,
  STAFF_COMMANDS,
  type StaffArgument,
  type StaffCommandName,
  type StaffValues,
} from '../chat/staff-commands.js';
import { fromMrkdwn } from './incoming.js';

function usage(name: string, expected: readonly StaffArgument[]): string {
  const shown = ({ name, required, choices }: StaffArgument) => {
    const value = choices?.join('|') ?? name.toUpperCase();
    return required ? value : `[${name}:${value}]`;
  };
  return [name, ...expected.map(shown)].join(' ');
}

export const STAFF_HELP: Reply = [
  text('Put one of these after ', inline('/rung-staff'), '. With a word missing, it says what it takes.'),
  table(STAFF_COMMAND_LIST.map(([name, { summary }]) => [name, summary])),
];

/** Values with no name before them fill the arguments in order. The last required one may hold spaces. */
function fill(expected: readonly StaffArgument[], words: string[]): StaffValues | undefined {
  const values: StaffValues = {};
  const last = expected.findLast(({ required }) => required) ?? expected[0];
  for (const argument of expected) {
    const takesRest = argument === last && !argument.choices && argument.kind !== 'person';
    if (words.length > 0) values[argument.name] = words.splice(0, takesRest ? words.length : 1).join(' ');
  }
  return words.length === 0 ? values : undefined;
}

/** Nothing if the line names no command. */
export function readStaffWords(line: string): { name: StaffCommandName; values: StaffValues } | undefined {
  const typed = fromMrkdwn(line.replace(/<@(\w+)(?:\|[^>]*)?>/g, '$1')).replace(/["“”]/g, '');
  const [first = '', ...words] = typed.trim().split(/\s+/);
  const name = first.toLowerCase();
  if (!isStaffCommand(name)) return undefined;

  const expected: readonly StaffArgument[] = STAFF_COMMANDS[name].arguments;
  const label = new RegExp(`(?:^| )(${expected.map((argument) => argument.name).join('|') || '(?!)'}): ?`, 'i');
  const [leading = '', ...labelled] = words.join(' ').split(label);
  const named = Object.fromEntries(labelled.flatMap((key, i) => (i % 2 ? [] : [[key.toLowerCase(), labelled[i + 1]]])));
  const unnamed = fill(
    expected.filter((argument) => !(argument.name in named) && argument.kind !== 'confirmation'),
    leading.split(' ').filter(Boolean),
  );
  const values: StaffValues = { ...unnamed, ...named };
  const hasRepeat = labelled.length > 2 * Object.keys(named).length;
  if (unnamed && !hasRepeat && expected.every((argument) => !argument.required || values[argument.name]))
    return { name, values };
  const meanings = expected.map((argument) => `\n${argument.name}: ${argument.about}.`).join('');
  throw new InputError(`Write it as: /rung-staff ${usage(name, expected)}${meanings}`);
}
