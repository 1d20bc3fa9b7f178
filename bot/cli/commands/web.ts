import type { Command } from 'commander';
import { ROLES } from '../../../core/common/index.js';
import { choice, name } from '../values.js';

export function addWebCommands(program: Command): void {
  program
    .command('login')
    .summary('print a link that signs staff in to the web pages')
    .description('Print a short-lived link that signs one member of staff in to the pages of `rung serve`, once.')
    .option('--as <account>', 'whose changes the log will show them as (default: your user name)', name)
    .option('--role <role>', `${ROLES.join(' or ')} (default: instructor)`, (value) => choice(ROLES, value))
    .action(async (options) => (await import('../login.js')).runLogin(options));
}
