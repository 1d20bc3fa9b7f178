// `npm start`: the bot if there is a token, otherwise the example course in the terminal.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { rungBin } from './shell.mjs';

if (existsSync('.env')) process.loadEnvFile('.env');
const command = process.env.DISCORD_TOKEN?.trim() ? ['serve'] : ['chat', '--example'];

// In this process rather than a child, so that signals and the exit status are Rung's own.
process.argv.splice(1, 1, rungBin(), ...command);
await import(pathToFileURL(rungBin()).href);
