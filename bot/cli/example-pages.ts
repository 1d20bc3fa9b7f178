import { type ExampleClass, gradeWhenIdle, playExampleClass, type Tutor } from '../../core/tutor/index.js';
import { isLocked } from '../../models/lock.js';
import { loadWebConfig } from '../web/config.js';
import { createSignInLink } from '../web/links.js';
import { startWeb } from '../web/server.js';
import type { Banner } from '../web/site.js';
import { serviceLock } from './settings.js';

const LABEL = 'Example course. Its students, their timing and their ratings are synthetic. Every hint was really run.';

export interface ExamplePages {
  /** A new one each time. */
  link(): string;
  stop(): Promise<void>;
}

/** The synthetic class begins when a page is first opened, so it costs nothing to someone who only chats. */
export async function serveExample(tutor: Tutor, onFault: (error: unknown) => void): Promise<ExamplePages> {
  let exampleClass: ExampleClass | undefined;

  function banner(): Banner {
    exampleClass ??= playExampleClass(tutor.installation.folder, onFault);
    const progress = exampleClass.progress();
    return progress ? { text: `${LABEL} They are asking now:`, progress } : { text: LABEL };
  }

  const isShared = isLocked(serviceLock(tutor.installation.folder));
  const web = await startWeb({ ...tutor, ...loadWebConfig(), anyPort: true, isShared, banner, onFault });
  // For history that is published from the pages.
  const stopGrading = gradeWhenIdle({ ...tutor, onFault });
  return {
    link: () => createSignInLink(tutor.store(), { account: 'terminal', role: 'instructor' }, web.url, Date.now()),
    async stop() {
      await web.stop();
      await stopGrading();
      await exampleClass?.stop();
    },
  };
}
