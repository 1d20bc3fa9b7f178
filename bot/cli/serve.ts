import { InputError } from '../../core/common/index.js';
import { hasCourse, prepareDemo } from '../../core/course/index.js';
import { withLock } from '../../models/lock.js';
import { assertIsolated } from '../../sandboxes/doctor.js';
import { loadRedisUrl } from '../redis-config.js';
import { type ApiAddresses, configuredBots, tokensOf } from '../service/bots.js';
import { type Log, openLog } from '../service/log.js';
import { type Service, startService } from '../service/service.js';
import { loadWebConfig } from '../web/config.js';
import { print } from './output.js';
import { type CommonFlags, serviceLock, settingsFrom } from './settings.js';
import { untilSignalled } from './signals.js';

const NO_BOTS =
  'No chat token is set, so only the web pages are served. docs/discord.md and docs/slack.md say how to get one.';

/** Everything that can fail on this machine is checked before a login, so that a crash loop never reaches a platform. */
export async function runServe(flags: CommonFlags & ApiAddresses): Promise<void> {
  const settings = settingsFrom(flags);
  const web = loadWebConfig();
  const [bots, redisUrl] = [configuredBots(settings, flags), loadRedisUrl()];
  const log = openLog([...tokensOf(settings), redisUrl && new URL(redisUrl).password, process.env.RUNG_LLM_KEY]);
  await assertIsolated();
  const data = await chooseData(settings.data);

  function refuse(): never {
    throw new InputError(
      `Another \`rung serve\` is using ${data}, and two would answer everything twice. Stop it first.`,
    );
  }

  await withLock(serviceLock(data), refuse, async () => {
    const signalled = untilSignalled();
    await runUntil(signalled, await startService({ tutor: { ...settings, data, redisUrl }, web, bots, log }), log);
  });
}

async function chooseData(data: string): Promise<string> {
  if (await hasCourse(data)) return data;
  print(`No course has been imported into ${data}, so this is the example course.`);
  print('For your own, run `rung import COURSE` and start again.');
  return prepareDemo(data);
}

async function runUntil(signalled: Promise<null>, { url, bots, stop }: Service, log: Log): Promise<void> {
  // This is how Slack's library gives up on a revoked token. The requests in hand are still answered.
  const rejected = new Promise((resolve) => process.on('unhandledRejection', resolve));
  for (const line of bots.length > 0 ? bots.map(({ greeting }) => greeting) : [NO_BOTS]) print(line);
  print(`The staff's pages are at ${url}. \`rung login\` prints a link that signs you in.`);
  log.info({ url, bots: bots.length }, 'started');

  const cause = await Promise.race([signalled, rejected, ...bots.map(({ lost }) => lost)]);
  if (cause) log.fault(cause);
  log.info('stopping, once the requests in hand are answered');
  await stop();
  log.info('stopped');
  if (cause) throw cause;
}
