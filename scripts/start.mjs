// `npm start`: the bots if there is a token, otherwise the example course in the terminal.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { rungBin } from './shell.mjs';

if (existsSync('.env')) process.loadEnvFile('.env');
const hasToken = ['DISCORD_TOKEN', 'SLACK_BOT_TOKEN', 'SLACK_APP_TOKEN'].some((name) => process.env[name]?.trim());
const command = hasToken ? ['serve'] : ['chat', '--example'];

// In this process rather than a child, so that signals and the exit status are Rung's own.
process.argv.splice(1, 1, rungBin(), ...command);
await import(pathToFileURL(rungBin()).href);
