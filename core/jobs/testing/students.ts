import { onTestFinished } from 'vitest';
import { DEFAULT_SEARCH, type SearchOptions } from '../../common/search-options.js';
import type { Grade } from '../../problem/grading/grade.js';
import { singleFile } from '../../problem/submission.js';
import { selectNamedProblems } from '../../store/problems.js';
import { openStore } from '../../store/store.js';
import { AMPLE_SECONDS, ONE_BUG } from '../../testing/course.js';
import { type AnalystOptions, createAnalyst } from '../analyst.js';
import { MARK } from './processes.js';

export const AMPLE: SearchOptions = { ...DEFAULT_SEARCH, budgetSeconds: AMPLE_SECONDS };

/** Has one bug, and stays for a moment under a name by which its process can be found. */
export const SLOW_BUG = `import time\nopen('/proc/self/comm', 'w').write('${MARK}')\ntime.sleep(0.25)\n${ONE_BUG}`;

/** An analyst on one problem of a data folder, closed when the test ends. */
export function openAnalyst(data: string, options: Partial<AnalystOptions> = {}, problem = 'count-above') {
  const warnings: string[] = [];
  const store = openStore(data);
  const analyst = createAnalyst({ threads: 1, keepSpare: false, warn: (text) => warnings.push(text), ...options });
  onTestFinished(async () => {
    await analyst.close();
    store.db.close();
  });
  const [stored] = selectNamedProblems(store, [problem]);
  if (!stored) throw new Error(`There is no ${problem}.`);

  /** Asks as a waiting student, and keeps what that student is told. */
  const ask = (code: string, search = AMPLE) => {
    const [masks, control] = [[] as Grade['mask'][], new AbortController()];
    const diagnosis = analyst.diagnose(store, stored, singleFile(code), search, {
      onGrade: ({ mask }) => masks.push(mask),
      onWait() {},
      signal: control.signal,
    });
    return { masks, diagnosis, callOff: () => control.abort(new Error('Called off.')) };
  };
  return { analyst, store, stored, warnings, ask };
}
