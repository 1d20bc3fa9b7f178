import type { Command } from 'commander';
import {
  CCM_METHODS,
  DEFAULT_SEARCH,
  EMBEDDING_METHODS,
  PROPOSERS,
  RANKER_CHOICES,
} from '../../../core/common/index.js';
import { choice, choices, collect, count, mask, name, seconds } from '../values.js';

function withSearchOptions(command: Command): Command {
  const budget = `RUNG_BUDGET_SECONDS, or ${DEFAULT_SEARCH.budgetSeconds}`;
  return command
    .option(
      '--proposers <a,b>',
      `from ${PROPOSERS.join(', ')} (default: ${DEFAULT_SEARCH.proposers.join(',')}, and llm with RUNG_LLM)`,
      choices(PROPOSERS),
    )
    .option(
      '--ccm <method>',
      `how the code model is used: ${CCM_METHODS.join(', ')} (default: ${DEFAULT_SEARCH.ccm})`,
      (value) => choice(CCM_METHODS, value),
    )
    .option(
      '--embedding <method>',
      `add the embedding proposer, by one of ${EMBEDDING_METHODS.join(', ')} (default: RUNG_EMBEDDING)`,
      (value) => choice(EMBEDDING_METHODS, value),
    )
    .option(
      '--ranker <which>',
      `what chooses among the changes found: ${RANKER_CHOICES.join(', ')} (default: trained if there is one, else shipped)`,
      (value) => choice(RANKER_CHOICES, value),
    )
    .option(
      '--budget <seconds>',
      `the work of one search, in seconds of an ordinary core (default: ${budget})`,
      seconds,
    );
}

export function addHintCommands(program: Command): void {
  program
    .command('chat')
    .summary('talk to the tutor in the terminal')
    .description(
      'Talk to the tutor as a new student would, with no wait between rungs. ' +
        'If no course has been imported, this opens the example course.',
    )
    .option('--example', 'open the example course and its web pages; with no terminal, play a short conversation')
    .action(async (options) => (await import('../chat.js')).runChat(options));

  program
    .command('ask')
    .summary('send one chat message as a student')
    .description(
      'Send standard input as one chat message, through the same conversation as the bot: ' +
        'a problem id and code, or "more" for the next rung.',
    )
    .requiredOption('--as <student>', 'who is asking', name)
    .requiredOption('--in <channel>', 'where they are asking', name)
    .option('--slack', 'the message is as Slack delivers it, with its entities and links')
    .option('--json', 'print {problem, code, mask, level, text}')
    .action(async (options) => (await import('../ask.js')).runAsk(options));

  withSearchOptions(program.command('hint'))
    .summary('show staff the whole ladder for one program')
    .description('Show the whole ladder and the fix for one program. No cap applies, and nothing is logged.')
    .argument('<problem>', "the problem's id or alias")
    .argument('<file...>', "the program: its files, or its project's folder or zip file")
    .option('--want <mask>', 'find one step that gives exactly this mask, such as 1101, in place of a fix', mask)
    .option('--json', 'print a result row, with the text of each rung under "hints"')
    .action(async (problem, files, options) => (await import('../hint.js')).runHint(problem, files, options));

  withSearchOptions(program.command('rehearse'))
    .summary('replay wrong programs and report the fixes found')
    .description(
      'Replay wrong programs, write a result row for each and print a summary. Nothing is logged or learned.',
    )
    .argument('<trials>', 'a JSON Lines file of {id, problem, code}, or with files: [{name, text}] in place of code')
    .requiredOption('--out <results>', 'the JSON Lines file to write')
    .option('--problem <id>', 'only the trials of this problem; may be repeated', collect)
    .option('--limit <n>', 'only the first n trials', count)
    .option('--jobs <n>', 'trials to run at once; more than 1 makes each slower', count, 1)
    .action(async (trials, options) => (await import('../rehearse.js')).runRehearse(trials, options));
}
