/** A real bot, tutor and sandbox on one platform's stand-in, for the tests of a file. All of it runs in a storm. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { createReports } from '../../../core/reports/review/reports.js';
import { AMPLE_SECONDS, COURSE, ONE_BUG } from '../../../core/testing/course.js';
import { copyImported } from '../../../core/testing/imported.js';
import { openTutor, type Tutor } from '../../../core/tutor/tutor.js';
import { openDiscord } from '../../discord/testing/platform.js';
import { openSlack } from '../../slack/testing/platform.js';
import type { ChatBot, ChatContext } from '../context.js';
import type { Platform } from './platform.js';
import { answerTo, until } from './screen.js';

export const PLATFORMS: [string, () => Promise<Platform>][] = [
  ['Discord', openDiscord],
  ['Slack', openSlack],
];

export const fenced = (code = ONE_BUG, problem = 'p1') => `${problem}\n\`\`\`\n${code}\n\`\`\``;

let variants = 0;
/** The same bug in a program that no cache has. */
export const unseen = () => ONE_BUG.replaceAll('count ', `count${++variants} `).replace(/count$/, `count${variants}`);

export function onStage<Own extends Platform>(open: () => Promise<Own>, course = COURSE) {
  let bot: ChatBot;
  const reports = createReports();
  const stage = {
    data: mkdtempSync(join(tmpdir(), 'rung-test-')),
    chat: undefined as unknown as Own,
    tutor: undefined as unknown as Tutor,
    context: undefined as unknown as ChatContext,
    faults: [] as unknown[],
    clock: Date.parse('2030-01-07T12:00Z'),

    async start() {
      const options = { waitSeconds: 0, budgetSeconds: AMPLE_SECONDS, now: () => stage.clock };
      stage.tutor = openTutor({ ...options, data: stage.data, onFault: (error) => stage.faults.push(error) });
      stage.context = { tutor: stage.tutor, reports, webUrl: 'http://127.0.0.1:1' };
      bot = await stage.chat.startBot(stage.context);
    },

    async stop() {
      await stage.tutor.queue.drain();
      await bot.stop();
      await stage.tutor.close();
    },

    idle: () => until(() => stage.tutor.queue.size() === 0),

    /** The answer, once the bot has finished with it. */
    async answer(exchange: Parameters<typeof answerTo>[0]) {
      const answer = await answerTo(exchange);
      await stage.idle();
      return answer;
    },

    read: async (exchange: Parameters<typeof answerTo>[0]) => (await stage.answer(exchange)).text,

    /** Searches run as ever, and their results are kept back until the returned function is called. */
    holdSearches() {
      const { analyst } = stage.tutor;
      const diagnose = analyst.diagnose;
      let release = () => {};
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      const spy = vi
        .spyOn(analyst, 'diagnose')
        .mockImplementation((...job) => diagnose(...job).finally(() => released));
      return () => {
        spy.mockRestore();
        release();
      };
    },
  };

  beforeAll(async () => {
    await copyImported(stage.data, course);
    stage.chat = await open();
    await stage.start();
    // The first server to be used becomes the course's.
    await stage.answer(stage.chat.person().command('help'));
    stage.chat.standIn.storm = true;
  });
  afterEach(async () => {
    await stage.idle();
    expect(stage.chat.standIn.violations.splice(0)).toEqual([]);
    expect(stage.faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await stage.stop();
    await Promise.all([stage.chat.standIn.close(), reports.close()]);
    rmSync(stage.data, { recursive: true });
  });
  return stage;
}
