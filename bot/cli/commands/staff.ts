import { Argument, type Command } from 'commander';
import { CAP_SETTINGS } from '../../../core/rules/cap.js';
import { choice, name } from '../values.js';

export function addStaffCommands(program: Command): void {
  program
    .command('level')
    .summary('cap the hints for the course, a channel or a problem')
    .description(
      'Set the highest rung that students may see. With no option the cap is for the whole course. ' +
        'The strictest cap applies. "off" stops all hints, and "default" removes the cap.',
    )
    .addArgument(new Argument('<level>', CAP_SETTINGS.join(', ')).argParser((value) => choice(CAP_SETTINGS, value)))
    .option('--channel <channel>', 'only in this channel', name)
    .option('--problem <id>', 'only for this problem', name)
    .action(async (level, options) => (await import('../level.js')).runLevel(level, options));
}
