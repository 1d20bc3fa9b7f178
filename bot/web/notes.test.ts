import { expect, test } from 'vitest';
import { selectNotes, selectWordings } from '../../core/store/notes.js';
import { selectChanges } from '../../core/store/settings.js';
import { addProblem, addSubmission } from '../../core/testing/log.js';
import { emptySite, HOUR, NOW } from './testing/site.js';

const ANNS = 'best = max(best, row[k] - lowest_so_far)';

const words = (page: string) =>
  page
    .replace(/<[^>]+>/g, '')
    .replaceAll('&#39;', "'")
    .replace(/\s+/g, ' ');

/** The hidden fields and chosen options that a browser would send back. */
function fieldsOf(page: string) {
  const hidden = [...page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
  const chosen = [...page.matchAll(/<select name="(\w+)"(?:(?!<\/select>).)*?value="([^"]*)" selected/gs)];
  return Object.fromEntries([...hidden, ...chosen].map(([, name, value]) => [name, value]));
}

test('a TA sees whom a note would reach, and writes, edits, downloads and removes it', async () => {
  const site = await emptySite();
  const store = site.course('ours');
  const problemId = addProblem(store, 'p', ['a', 'b', 'c']);
  const send = (student, mask, rest = {}) =>
    addSubmission(store, { student, mask, problemId, at: NOW - HOUR, levels: ['tests'], ...rest });
  const anns = send('ann', '101', { mistake: 'missing-case/too-low', code: ANNS });
  send('ann', '101', { mistake: 'missing-case/too-low' });
  send('bob', '110', { mistake: 'missing-case/crashes' });
  send('cat', '000', { mistake: 'missing-case-of-another-kind' });
  addProblem(store, 'p', ['new', 'c', 'a', 'b']);
  const [ta, outsider] = [await site.signIn(store, 'ta'), await site.signIn(site.course('theirs'))];
  const save = async (page, fields) => ta.post('/notes/save', { ...fieldsOf(page), ...fields });

  expect(words(await ta.read('/notes/new?problem=p&mistake=missing-case'))).toContain(
    "2 students, in 3 of the problem's 4",
  );
  expect(words(await ta.read('/notes/new?problem=p&test=4'))).toMatch(/1 student, in 2 of .* leaves out 1 submission/);
  const form = await ta.read(`/notes/new?submission=${anns}`);
  expect(form).toMatch(/That submission[^>]*>(?:(?!<\/optgroup>).)*Test b/s);
  expect(form).not.toContain('lowest_so_far');

  const quoted = await save(form, { text: `Not\n${ANNS}` });
  expect([quoted.status, await quoted.text()]).toEqual([422, expect.stringMatching(/lowest_so_far.*Line 2 quotes/s)]);
  expect((await save(form, { text: 'a', link: 'ftp://example.edu' })).status).toBe(422);
  expect(await (await save(form, { text: 'a', about: 'begin:' })).text()).toContain('It is not saved yet');
  expect(await (await save(form, { text: '<b>Hi</b>', preview: 'yes' })).text()).toContain('“&lt;b&gt;Hi');
  expect(selectNotes(store, null)).toEqual([]);

  for (const _ of [1, 2]) expect((await save(form, { text: '<b>Hi</b>' })).status).toBe(303);
  expect((await save(form, { text: 'Another' })).status).toBe(422);
  expect(words(await ta.read('/notes'))).toContain('Reached 0 students &lt;b&gt;Hi');
  expect(words(await ta.read('/notes/new?problem=p&mistake=missing-case'))).toContain(
    'fits 2 more, where a closer note',
  );

  const editing = await ta.read('/notes/edit?note=1');
  site.clock.now += 1000;
  expect((await save(editing, { text: 'First' })).status).toBe(303);
  expect(await (await save(editing, { text: 'Second' })).text()).toContain('has changed this note since');
  expect(await (await ta.post('/notes/export')).text()).toMatch(/mistake: missing-case\/too-low.*text: First/s);

  for (const path of ['/notes/edit?note=1', `/notes/new?submission=${anns}`, '/notes/new?problem=p'])
    expect((await outsider.get(path)).status).toBe(404);
  for (const path of ['/notes/remove', '/notes/save'])
    expect((await outsider.post(path, { note: '1', text: 'Theirs' })).status).toBe(404);
  expect(await (await outsider.post('/notes/export')).text()).not.toContain('First');
  await ta.post('/notes/remove', { note: '1' });
  expect(selectNotes(store, null)).toEqual([]);

  const reword = (fields) => ta.post('/notes/wording', { cause: 'loop-stops-early', ...fields });
  for (const idea of ['It is {unknown}.', ANNS]) expect((await reword({ idea })).status).toBe(422);
  await reword({ idea: 'A fence post at `{code}`.' });
  expect(selectWordings(store)).toEqual({ 'loop-stops-early': { idea: 'A fence post at `{code}`.' } });
  await reword({ idea: 'Ignored.', reset: 'yes' });
  expect(selectWordings(store)).toEqual({});
  const log = selectChanges(store, 10).map(({ entry, changedBy }) => `${changedBy} ${entry.split(' ', 3).join(' ')}`);
  expect(log.reverse()).toEqual(
    ['Wrote the note', 'Changed the note', 'Removed the note', 'Changed the wording', 'Removed the wording'].map(
      (done) => `ta ${done}`,
    ),
  );
});
