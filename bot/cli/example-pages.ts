import { gradeInBackground } from '../../core/course/index.js';
import { type ExampleClass, playExampleClass, type Tutor } from '../../core/tutor/index.js';
import { loadWebConfig } from '../web/config.js';
import { createSignInLink } from '../web/links.js';
import { startWeb } from '../web/server.js';
import type { Banner } from '../web/site.js';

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

  const web = await startWeb({ ...tutor, ...loadWebConfig(), anyPort: true, banner, onFault });
  // For history that is published from the pages.
  const isBusy = () => Object.values(tutor.analyst.load()).some((jobs) => jobs > 0);
  const stopGrading = gradeInBackground(tutor.installation, { isBusy, onFault });
  return {
    link: () => createSignInLink(tutor.store(), { account: 'terminal', role: 'instructor' }, web.url, Date.now()),
    async stop() {
      await web.stop();
      await stopGrading();
      await exampleClass?.stop();
    },
  };
}
