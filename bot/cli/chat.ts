import type { Command } from 'commander';

export function addChatCommand(program: Command): void {
  program
    .command('chat')
    .summary('talk to the tutor in the terminal')
    .description(
      'Talk to the tutor as a new student would, with no wait between rungs. ' +
        'If no course has been imported, this opens the example course.',
    )
    .option('--example', 'open the example course; with no terminal, play a short conversation')
    .action(async (options) => (await import('./run-chat.js')).runChat(options));
}
