import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findStored } from '../../core/course/problems.js';
import { DRAFT_HOURS } from '../../core/course/publishing/drafts.js';
import { editOf } from '../../core/course/publishing/edit.js';
import { testId } from '../../core/hints/notes/note.js';
import { rehearsalOf } from '../../core/reports/review/rehearsal.js';
import { selectSourcedHistory } from '../../core/store/history.js';
import { courseFolder, selectClosedIds } from '../../core/store/index.js';
import { upsertNote } from '../../core/store/notes.js';
import { replacePending } from '../../core/store/pending-history.js';
import { upsertProblem } from '../../core/store/problems.js';
import { selectChanges, selectSettings } from '../../core/store/settings.js';
import { type Files, temporaryFolder, UNVARIED_COURSE } from '../../core/testing/course.js';
import { copyImported } from '../../core/testing/imported.js';
import { addProblem } from '../../core/testing/log.js';
import { answerOf } from '../../core/testing/tutor.js';
import { withLock } from '../../models/lock.js';
import { MAX_UPLOAD_BYTES } from './multipart.js';
import { emptySite, type Fields, HOUR, openSite, type TestSite } from './testing/site.js';

const DOUBLE = Object.fromEntries(Object.entries(UNVARIED_COURSE).filter(([path]) => path.includes('/double/')));

/** As Finder makes one. */
function zipped(files: Files): Uint8Array {
  const entries = Object.entries({ ...files, '../__MACOSX/._course': 'x', '.DS_Store': 'x' });
  return zipSync(Object.fromEntries(entries.map(([path, text]) => [join('course', path), Buffer.from(text)])));
}

function uploadsOf({ tutor }: TestSite): string[] {
  const folder = join(tutor.installation.folder, 'uploads');
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return paths.filter((path) => path.includes('/'));
}

async function instructorOf(site: TestSite, store = site.tutor.store()) {
  const staff = await site.signIn(store);
  const base = `/c/${store.course}`;
  const draftOf = (response: Response) => response.headers.get('location')?.slice(base.length);
  async function settled(draft: string): Promise<string> {
    const page = await staff.read(draft);
    return page.includes('data-busy') ? sleep(100).then(() => settled(draft)) : page;
  }
  function upload(bytes: Uint8Array | null, fields: Fields = {}, to = '/publishing') {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    if (bytes) body.set('file', new Blob([bytes]), 'course.zip');
    const headers = { cookie: staff.cookie, origin: site.url };
    return fetch(`${site.url}${base}${to}/upload`, { method: 'POST', body, headers, redirect: 'manual' });
  }
  const publish = (draft: string, page: string, fields: Fields = {}) =>
    staff.post(`${draft}/publish`, { ...fields, check: /name="check" value="(.*?)"/.exec(page)?.[1] ?? '' });
  return { ...staff, store, draftOf, settled, upload, publish };
}

async function importedSite(): Promise<TestSite> {
  const data = temporaryFolder();
  await copyImported(data, UNVARIED_COURSE);
  const site = await openSite(data);
  onTestFinished(site.close);
  return site;
}

describe('an upload', () => {
  test('to an empty course changes nothing until it is published, and is then served, logged and deleted', async () => {
    const site = await emptySite();
    const { store, upload, draftOf, settled, publish } = await instructorOf(site);
    const draft = draftOf(await upload(zipped(DOUBLE)));
    const page = await settled(draft);
    expect(page).toMatch(/Read as a course folder.*2 \(1 public\).*passed every test 5 times/s);
    expect([findStored(store, 'double'), selectChanges(store, 9), uploadsOf(site).length > 0]).toEqual([
      undefined,
      [],
      true,
    ]);
    expect((await (await instructorOf(site, site.course('other'))).get(draft)).status).toBe(410);
    expect((await publish(draft, 'name="check" value="earlier"')).status).toBe(422);

    await Promise.all([publish(draft, page), publish(draft, page)]);
    expect(await settled(draft)).toContain('Published.');
    expect(selectChanges(store, 9)).toMatchObject([
      { entry: 'Published an upload', problem: 'double', changedBy: 'instructor' },
    ]);
    expect(uploadsOf(site)).toEqual([]);
    const answer = await answerOf(site.tutor, { student: 's', channel: 'dm' }, { kind: 'message', text: 'problems' });
    expect(JSON.stringify(answer)).toContain('Twice a number');
  });

  test('under a used id asks whether it is the same problem, and is deleted when it is discarded', async () => {
    const site = await emptySite();
    const { store, upload, draftOf, settled, post } = await instructorOf(site);
    addProblem(store, 'double', ['other']);
    const draft = draftOf(await upload(zipped(DOUBLE)));
    const asking = await settled(draft);
    expect([asking.includes('looks like another problem'), asking.includes('name="check"')]).toEqual([true, false]);
    await upload(null, { 'answer:double': 'replace' }, draft);
    expect(await settled(draft)).toMatch(/takes a name from.*name="check"/s);
    await post(`${draft}/discard`);
    expect([uploadsOf(site), findStored(store, 'double').problem.title]).toEqual([[], 'double']);
  });

  test('with a link that leads outside is refused by its own name, keeps its choices, and expires', async () => {
    const site = await emptySite();
    const { upload, draftOf, settled } = await instructorOf(site);
    const secret = join(temporaryFolder(), 'secret');
    writeFileSync(secret, 'not for the page');
    const link = zipSync({ 'p/statement.md': [Buffer.from(secret), { os: 3, attrs: 0o120777 << 16 }] });
    const draft = draftOf(await upload(link, { exclude: 'lab9' }));
    expect(await settled(draft)).toMatch(/imported from course\.zip: p\/statement\.md is a link.*value="lab9"/s);
    site.clock.now += DRAFT_HOURS.upload * HOUR;
    expect(await settled(draft)).toContain('no such draft');
    await expect.poll(() => uploadsOf(site)).toEqual([]);
  });

  test('is refused unread: without a session, from a TA, and then for its size', async () => {
    const site = await emptySite();
    const store = site.course('cs1');
    async function statusFor(cookie: string, path = '/publishing/upload') {
      const type = 'multipart/form-data; boundary=x';
      const headers = { cookie, origin: site.url, 'content-type': type, 'content-length': MAX_UPLOAD_BYTES + 1 };
      const sending = request(`${site.url}/c/cs1${path}`, { method: 'POST', headers }).on('error', () => {});
      sending.flushHeaders();
      const [{ statusCode }] = await once(sending, 'response');
      sending.destroy();
      return statusCode;
    }
    const [ta, instructor] = [await site.signIn(store, 'ta'), await site.signIn(store)];
    expect([await statusFor(''), await statusFor(ta.cookie), await statusFor(instructor.cookie)]).toEqual([
      401, 403, 413,
    ]);
    expect([await statusFor('', '/publishing/edit'), await statusFor(instructor.cookie, '/publishing/edit')]).toEqual([
      401, 413,
    ]);
    expect(await statusFor('', '/publishing/drafts/1/publish')).toBe(413);
  });

  test('leaves no file if its form is wrong, if it is broken off, or if the service restarts', async () => {
    const data = temporaryFolder();
    await copyImported(data, UNVARIED_COURSE);
    mkdirSync(join(data, 'uploads/1/upload-LeftUp'), { recursive: true });
    writeFileSync(join(data, 'uploads/own.csv'), '');
    const site = await openSite(data);
    expect(existsSync(join(data, 'uploads/own.csv'))).toBe(true);
    const { upload, cookie, store } = await instructorOf(site);
    expect(uploadsOf(site)).toEqual([]);
    expect(await (await upload(zipped(DOUBLE), { map: 'thirteen' })).text()).toMatch(
      /aria-invalid="true"[^>]*value="thirteen"/,
    );
    expect(uploadsOf(site)).toEqual([]);

    const headers = { cookie, origin: site.url, 'content-type': 'multipart/form-data; boundary=x' };
    const sending = request(`${site.url}/c/${store.course}/publishing/upload`, { method: 'POST', headers }).on(
      'error',
      () => {},
    );
    sending.write(`--x\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\n${'a'.repeat(1000)}`);
    await expect.poll(() => uploadsOf(site).length, { timeout: 60_000 }).toBe(2);
    sending.destroy();
    await expect.poll(() => uploadsOf(site), { timeout: 60_000 }).toEqual([]);

    await upload(zipped(DOUBLE));
    await site.close();
    expect(uploadsOf(site)).toEqual([]);
  });
});

test('an edit comes back if it fails, says when its problem has changed, and keeps history and rules', async () => {
  const { store, post, get, draftOf, settled, upload, publish } = await instructorOf(await importedSite());
  await post('/rules/level', { value: 'location', problem: 'count-above' });
  const before = findStored(store, 'count-above');
  const [history, rules] = [selectSourcedHistory(store, before.problemId), selectSettings(store)];
  const { version, id, language, kind, timeLimit } = editOf(before.problem);
  const call = before.problem.tests[2].input.text.replace('[]', '[1]');
  const form = { version, id, language, kind, timeLimit, title: '<b>New</b>', 'test.0.key': '', 'test.0.input': call };

  const draft = draftOf(await post('/publishing/edit', { ...form, 'test.0.expected': '7' }));
  const failed = await settled(draft);
  expect(failed).toMatch(/fails test 4.*expected 7.*value="&lt;b&gt;New.*>\n7<\/textarea>/s);
  expect(failed).not.toContain('name="check"');

  await post('/publishing/edit', { ...form, 'test.0.expected': '1', draft: draft.split('/').at(-1) });
  const page = await settled(draft);
  upsertProblem(store, { ...before, problem: { ...before.problem, statement: 'Theirs' } });
  await publish(draft, page);
  expect(await settled(draft)).toContain('count-above changed after this was checked');
  upsertProblem(store, before);
  await publish(draft, page);
  expect(await settled(draft)).toContain('Download as a course folder');

  const { problem, problemId } = findStored(store, 'p1');
  expect(problem).toEqual({
    ...before.problem,
    title: '<b>New</b>',
    tests: [...before.problem.tests, expect.objectContaining({ expected: '1' })],
  });
  expect([problemId, selectSettings(store)]).toEqual([before.problemId, rules]);
  expect(selectSourcedHistory(store, problemId)).toEqual(history);
  const zip = unzipSync(new Uint8Array(await (await get('/publishing/problems/p1/download')).arrayBuffer()));
  expect(Buffer.from(zip['problems/count-above/problem.yaml']).toString()).toContain('title: <b>New</b>');

  const old = await upload(zipped(UNVARIED_COURSE), { problems: 'count-above' });
  expect(await settled(draftOf(old))).toContain('It stays as it was edited here');
});

test('what the dry run calls new leaves a closed problem alone, and nothing is stored while training runs', async () => {
  const { store, post, read, draftOf, settled, upload, publish } = await instructorOf(await importedSite());
  await post('/publishing/problems/double/close');
  const old = findStored(store, 'double');
  // It looks like another problem, although its reference passes the stored tests.
  const files = {
    'problems/double/problem.yaml': 'title: Exam\nlanguage: python\ntime_limit_ms: 1000\n',
    'problems/double/solution.py':
      'import sys\nfor word in sys.stdin.read().split():\n    print(sum([int(word)] * 2))\n',
    'problems/double/tests/1.in': `77${' '.repeat(1000)}\n`,
    'problems/double/tests/1.out': '154\n',
    'notes.yaml': 'notes:\n  - {problem: double, begin: true, text: Read it twice.}\n',
  };
  const draft = draftOf(await upload(zipped(files)));
  const page = await settled(draft);
  expect(page).toMatch(/Adds 1 note on new problems.*takes a name from/s);
  await withLock(join(courseFolder(store), 'training.lock'), expect.fail, async () => {
    await publish(draft, page, { closed: 'yes' });
    await expect.poll(() => read(draft), { timeout: 60_000 }).toContain('Waiting for');
    expect(findStored(store, 'double').problemId).toBe(old.problemId);
  });
  expect(await settled(draft)).toContain('added, and closed to students');
  expect([...selectClosedIds(store)]).toEqual([old.problemId, findStored(store, 'double').problemId]);
  expect(selectChanges(store, 1)).toMatchObject([
    { entry: expect.stringContaining('Added the note'), changedBy: 'instructor' },
  ]);
});

test('a dry run names the notes that would go, and history that has come since is shown and not dropped', async () => {
  const { store, read, draftOf, settled, upload, publish } = await instructorOf(await importedSite());
  const { problem, problemId } = findStored(store, 'double');
  const note = { level: 'tests', text: 'Look again.', link: null, changedBy: 'ta', changedAt: 0 } as const;
  upsertNote(store, { ...note, problemId, kind: 'test', subject: testId(problem.tests[0]) });
  const path = Object.keys(DOUBLE).find((name) => name.endsWith(`/${problem.tests[0].name}.in`));
  const notes = 'notes:\n  - {problem: double, begin: true, text: Read it twice.}\n';
  const files = { ...DOUBLE, [path]: ` ${DOUBLE[path]}`, 'notes.yaml': notes };
  const draft = draftOf(await upload(zipped(files), { history: 'drop' }));
  const page = await settled(draft);
  expect(page).toMatch(/will no longer show.*Adds the note on how to begin/s);

  const stored = selectSourcedHistory(store, problemId).map((each) => ({ ...each, mask: undefined }));
  replacePending(store, problemId, [...stored, { code: '1', student: 'z', order: 0, source: 'added', mask: null }]);
  expect(await read('/problems/double')).toMatch(/1 of\s+\d+ imported attempts? graded/);
  await publish(draft, page);
  expect(await settled(draft)).toContain('Nothing was published. double changed after');
  expect(selectSourcedHistory(store, problemId)).toHaveLength(stored.length + 1);
});

test('the editor marks a bad id, title or time limit at once', async () => {
  const site = await emptySite();
  const { store, post } = await instructorOf(site);
  addProblem(store, 'used');
  const form = { language: 'c', kind: 'stdin', id: 'new', title: 'New' };
  for (const [name, value] of [
    ['id', 'a b'],
    ['id', 'used'],
    ['title', ''],
    ['timeLimit', 'soon'],
  ]) {
    const page = await (await post('/publishing/edit', { ...form, [name]: value })).text();
    expect(page).toMatch(new RegExp(`name="${name}" aria-invalid="true"[^>]*value="${value}"`));
  }
});

test('a form of unknown length, as a proxy may send it, is read up to its limit', async () => {
  const site = await emptySite();
  const { cookie } = await site.signIn(site.course('cs1'));
  async function statusOf(path: string, form: string) {
    const headers = { cookie, origin: site.url, 'content-type': 'application/x-www-form-urlencoded' };
    const body = new Blob([form]).stream();
    return (
      await fetch(`${site.url}/c/cs1${path}`, { method: 'POST', headers, body, duplex: 'half', redirect: 'manual' })
    ).status;
  }
  const long = `language=c&kind=call&statement=${'x'.repeat(500_000)}`;
  expect(await statusOf('/rules/level', 'value=tests')).toBe(303);
  expect([await statusOf('/publishing/edit?add=test', long), await statusOf('/rules/level', long)]).toEqual([200, 413]);
});

test("a hidden problem's page and the list say so, and why", async () => {
  const site = await emptySite();
  const { store, post, read } = await instructorOf(site);
  addProblem(store, 'p');
  const says = async () => [
    /hidden from students\.<\/strong>(.*?)<\/p>/s.exec(await read('/problems/p'))?.[1],
    />hidden<\/span> ([\w ]*)/.exec(await read('/problems'))?.[1],
  ];
  await post('/publishing/problems/p/close');
  expect(await says()).toEqual([expect.stringContaining('It is closed'), 'closed']);
  await post('/publishing/problems/p/reopen');
  expect(await says()).toEqual([undefined, undefined]);
  await post('/rules/level', { value: 'off' });
  expect(await says()).toEqual([expect.stringContaining('level is off'), 'level off']);
  await post('/rules/zone', { value: 'UTC' });
  await post('/rules/release', { value: '2027-03-18 15:00', problem: 'p' });
  expect(await says()).toEqual([expect.stringMatching(/not released until.*level is off/s), 'opens ']);
});

test('a rehearsal that is stopped or meets a restart says so, and is cleared only on a second press', async () => {
  const data = temporaryFolder();
  await copyImported(data, UNVARIED_COURSE);
  const first = await openSite(data);
  const { store, post, settled } = await instructorOf(first);
  const { problemId } = findStored(store, 'p1');
  await post('/problems/p1/rehearsal', { count: '20' });
  // What a kill would leave.
  expect(rehearsalOf(store, problemId).cutShort()).toEqual({ done: 0, total: 2, cause: 'restart' });
  await post('/problems/p1/rehearsal/stop');
  expect(await settled('/problems/p1')).toMatch(/cut short.*after 1 of 2 programs, because it was stopped/s);

  expect(await (await post('/problems/p1/rehearsal/clear')).text()).toContain('deletes the results of 1 program');
  expect(rehearsalOf(store, problemId).outcomes()).toHaveLength(1);
  await post('/problems/p1/rehearsal/clear', { confirm: 'yes' });
  expect([rehearsalOf(store, problemId).outcomes(), rehearsalOf(store, problemId).cutShort()]).toEqual([[], undefined]);

  await post('/problems/p1/rehearsal', { count: '20' });
  await first.close();
  const second = await openSite(data);
  onTestFinished(second.close);
  expect(await (await instructorOf(second)).read('/problems/p1')).toContain('because Rung was restarted');
});
