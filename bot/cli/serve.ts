import { type Command, InvalidArgumentError } from 'commander';

function url(value: string): string {
  if (!URL.canParse(value)) throw new InvalidArgumentError('Give a whole address, with https:// or http://.');
  return value.replace(/\/$/, '');
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .summary('run the Discord bot')
    .description(
      'Run the Discord bot until Ctrl-C or SIGTERM. It needs DISCORD_TOKEN, in the environment or in .env. ' +
        'If no course has been imported, it serves the example course.',
    )
    .option('--discord-api <url>', "another address for Discord's HTTP API, such as a proxy", url)
    .action(async (options) => (await import('./run-serve.js')).runServe(options));
}
