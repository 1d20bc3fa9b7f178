import { requireCourse, storeOf } from '../../core/store/store.js';
import type { Tutor } from '../../core/tutor/index.js';
import { type ExampleClass, playExampleClass } from '../example-class.js';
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
  const { installation, analyst, defaults, search } = tutor;
  const store = storeOf(installation, requireCourse(installation));
  let exampleClass: ExampleClass | undefined;

  function banner(): Banner {
    exampleClass ??= playExampleClass(installation.folder, onFault);
    const progress = exampleClass.progress();
    return progress ? { text: `${LABEL} They are asking now:`, progress } : { text: LABEL };
  }

  const web = await startWeb({
    installation,
    analyst,
    defaults,
    search,
    ...loadWebConfig(),
    anyPort: true,
    banner,
    onFault,
  });
  return {
    link: () => createSignInLink(store, { account: 'terminal', role: 'instructor' }, web.url, Date.now()),
    async stop() {
      await web.stop();
      await exampleClass?.stop();
    },
  };
}
