import { expect, it } from 'vitest';
import { withStore } from '../store/index.js';
import { type Files, temporaryFolder, UNVARIED_COURSE, writeFiles } from '../testing/course.js';
import { copyImported } from '../testing/imported.js';
import { EDITOR_FORMAT } from './browser-edits.js';
import { importCourse } from './import.js';
import type { Choices } from './plan.js';
import { findStored } from './problems.js';
import { readCourse } from './read-course.js';

const PATH = 'problems/count-above/problem.yaml';
const saying = (words: string): Files => ({
  ...UNVARIED_COURSE,
  [PATH]: String(UNVARIED_COURSE[PATH]).replace('Count the', words),
});

it('keeps an edit from the browser until the files hold it, or the instructor chooses theirs', async () => {
  const data = temporaryFolder();
  await copyImported(data, UNVARIED_COURSE);
  await withStore({ data }, async (store) => {
    const read = (words: string) => readCourse(writeFiles(saying(words)), { problems: ['p1'], history: true });
    const fromFiles = (words: string, choices: Choices = {}) => importCourse(store, read(words), undefined, choices);
    const edit = (words: string) =>
      importCourse(store, { ...read(words), history: [], format: EDITOR_FORMAT }, undefined, { edited: ['p1'] });
    const stored = () => JSON.stringify(findStored(store, 'p1')?.problem);

    await edit('Tally the');
    await edit('Number the');
    expect((await fromFiles('Count the')).problems).toMatchObject([{ keepsEdit: true, attempts: 4, absent: 0 }]);
    await expect(fromFiles('Sum the')).rejects.toThrow(/edited in the browser.*--edited count-above/);
    expect(stored()).toContain('Number the');

    await fromFiles('Number the');
    await fromFiles('Sum the');
    expect(stored()).toContain('Sum the');

    await edit('Tally the');
    await fromFiles('Sum the', { edited: ['p1'] });
    expect(stored()).toContain('Sum the');
  });
});
