import { InputError, openTutor } from '../../core/tutor.js';
import { assertIsolated } from '../../sandboxes/doctor.js';
import { type DiscordBot, startDiscord } from '../discord/bot.js';
import { hasCourse, prepareDemo } from './demo.js';
import { print, printError, warn } from './output.js';
import { type CommonFlags, settingsFrom } from './settings.js';

interface Flags extends CommonFlags {
  discordApi?: string;
}

/** All that can fail on this machine is tried before the login, so a crash loop never reaches Discord. */
export async function runServe(flags: Flags): Promise<void> {
  const settings = settingsFrom(flags);
  const token = settings.discordToken;
  if (!token) {
    throw new InputError(
      'There is no DISCORD_TOKEN in the environment or in .env. docs/discord.md says how to get one, and `rung chat` needs none.',
    );
  }
  await assertIsolated();
  const tutor = openTutor({ ...settings, data: chooseData(settings.data), onFault: logFault, warn });
  try {
    const staffRoles = settings.discordStaffRoles;
    await runUntilStopped(await startDiscord({ token, api: flags.discordApi, tutor, staffRoles, onFault: logFault }));
  } finally {
    await tutor.close();
  }
}

function chooseData(data: string): string {
  if (hasCourse(data)) return data;
  printError(`No course has been imported into ${data}, so this is the example course.`);
  printError('For your own, run `rung import COURSE` and start again.');
  return prepareDemo(data);
}

async function runUntilStopped(bot: DiscordBot): Promise<void> {
  // The listeners stay on: under npm one Ctrl-C arrives twice, from the terminal and from npm.
  const signalled = new Promise<null>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve(null));
  });
  if (bot.public) warn('anyone can add this bot to a server of their own. See docs/discord.md.');
  print(`Logged in to Discord as ${bot.name}. To add it to a server, open\n${bot.invite}`);

  const lost = await Promise.race([signalled, bot.lost]);
  printError('Stopping, once the requests in hand are answered.');
  await bot.stop();
  if (lost) throw lost;
}

/** The stack alone: discord.js's errors also carry the request, with its token and the student's text. */
function logFault(error: unknown): void {
  printError(`${new Date().toISOString()} ${error instanceof Error ? error.stack : error}`);
}
