import { expect, it, onTestFinished, vi } from 'vitest';
import { demoFolder } from '../../core/course/examples.js';
import { addProblem } from '../../core/testing/log.js';
import { addVisit, DAY, dump, NOW, temporaryStore } from '../../core/testing/records.js';
import { openTutor } from '../../core/tutor/tutor.js';
import { startUpkeep } from '../../core/tutor/upkeep.js';

it('expires what students sent to the example course, after it is no longer served', async () => {
  const { folder } = temporaryStore();
  const demo = temporaryStore(undefined, demoFolder(folder));
  const problemId = addProblem(demo, 'p');
  addVisit(demo, problemId, 'departed', NOW - 181 * DAY);
  addVisit(demo, problemId, 'recent', NOW);
  const tutor = openTutor({ data: folder, now: () => NOW, oneRequest: true });
  onTestFinished(() => tutor.close());
  onTestFinished(startUpkeep(tutor, () => {}));
  await vi.waitUntil(() => !dump(demo).includes('departed'), { timeout: 60_000 });
  expect(dump(demo)).toContain('recent-wrote');
});
