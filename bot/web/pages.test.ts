import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { codeBlock, inline, plainText, text } from '../../core/common/reply.js';
import { upsertChannelName } from '../../core/store/channels.js';
import { insertHint, updateQuestion } from '../../core/store/hints.js';
import { selectSettings } from '../../core/store/settings.js';
import { enrolStudent, updateSeen } from '../../core/store/students.js';
import { addProblem, addSubmission } from '../../core/testing/log.js';
import { deskOf } from '../../core/testing/records.js';
import { eraseOwnData } from '../../core/tutor/privacy/own-data.js';
import { logAction } from '../../core/tutor/staff/desk.js';
import { RULE_FORMS } from './rule-forms.js';
import { emptySite, HOUR, NOW } from './testing/site.js';
import { loggedReply } from './views/code.js';

/** Submission n, and hint n, were made n hours before 15:00 UTC on 17 March. */
async function classOf(submissions: number) {
  const site = await emptySite();
  const store = site.course('cs1');
  const problems = [addProblem(store, 'even'), addProblem(store, 'odd')];
  for (let n = 1; n <= submissions; n++) {
    const where = { student: `s${n % 3}`, problemId: problems[n % 2], channel: `10${n % 4}` };
    const levels = [n % 5 === 0 ? 'code' : 'tests'] as const;
    addSubmission(store, { ...where, at: NOW - n * HOUR, mask: '01', levels: [...levels], code: `=${n}+1` });
  }
  return { site, store, staff: await site.signIn(store) };
}

const numbers = (page: string, pattern: RegExp) => [...page.matchAll(pattern)].map(([, n]) => Number(n));
const hintsOn = (page: string) => numbers(page, /#hint-(\d+)/g);
const upTo = (last: number) => Array.from({ length: last }, (_, i) => i + 1);
const linkCalled = (label: string, page: string) =>
  new RegExp(`href="/c/cs1([^"]*)">${label}<`).exec(page)?.[1].replaceAll('&amp;', '&');

describe('the log', () => {
  test.each([
    ['', () => true],
    ['problem=ODD&student=&channel=&level=&from=&to=', (n) => n % 2 === 1],
    ['student=+s1+', (n) => n % 3 === 1],
    ['channel=102', (n) => n % 4 === 2],
    ['level=code', (n) => n % 5 === 0],
    ['from=2027-03-16&to=2027-03-16', (n) => n > 15 && n <= 39],
    ['problem=even&student=s0&to=2027-03-15', (n) => n % 6 === 0 && n > 39],
  ])('under "%s" has the same hints on its pages and in its file', async (query, wanted) => {
    const { staff } = await classOf(70);
    const pages: string[] = [];
    for (let path = `/log?${query}`; path; path = linkCalled('Older', pages.at(-1))) pages.push(await staff.read(path));
    expect(pages.flatMap(hintsOn)).toEqual(upTo(70).filter(wanted));

    const file = await staff.get(linkCalled('Download[^<]*', pages.at(-1)));
    expect(file.headers.get('content-disposition')).toContain('attachment');
    const rows = parse(await file.text(), { columns: true, bom: true });
    expect(rows.map(({ code }) => code)).toEqual(upTo(70).flatMap((n) => (wanted(n) ? [`'=${n}+1`] : [])));
  });

  test('shows a question as text, and calls it refused only if a program was turned away with it', async () => {
    const { store, staff } = await classOf(1);
    const about = { studentId: enrolStudent(store, 's1'), problemId: null, submissionId: null, channel: 'dm' };
    for (const [requestId, code] of [null, 'x = 1'].entries()) {
      insertHint(store, { ...about, requestId, code, text: 'Sorry', deliveredAt: NOW });
      updateQuestion(store, requestId, '=<b>when</b>');
    }
    const page = await staff.read('/log');
    expect(page.match(/>(question|refused)</g)).toEqual(['>refused<', '>question<']);
    expect(page).toContain('They wrote: =&lt;b&gt;when&lt;/b&gt;');
    expect(await (await staff.get('/log/hints.csv')).text()).toContain(",chat,'=<b>when</b>");
  });

  test('finds a student by part of a name, and offers a choice among several', async () => {
    const { site, staff, store } = await classOf(3);
    updateSeen(store, enrolStudent(store, 's1'), 'José Núñez', NOW);
    updateSeen(store, enrolStudent(store, 's2'), 'Josephine', NOW);
    expect(hintsOn(await staff.read('/log?student=NUNEZ'))).toEqual([1]);
    const undecided = await staff.read('/log?student=jose&level=tests');
    expect([hintsOn(undecided), numbers(undecided, /student=s(\d)&amp;level=tests/g)]).toEqual([[], [1, 2]]);

    const suggested = { students: [{ id: 's2', name: 'Josephine' }], more: 0 };
    expect(await (await staff.get('/students?name=phi')).json()).toEqual(suggested);
    expect((await site.visit(store).get('/students?name=phi')).status).toBe(401);
    const elsewhere = await site.signIn(site.course('cs2'));
    expect(await (await elsewhere.get('/students?name=phi')).json()).toEqual({ students: [], more: 0 });
  });

  test("counts days in the course's time zone", async () => {
    const { staff } = await classOf(30);
    await staff.post('/rules/zone', { value: 'America/Los_Angeles' });
    expect(hintsOn(await staff.read('/log?from=2027-03-17'))).toEqual(upTo(8));
  });

  test.each([
    ['student=nobody', 'not heard from that student'],
    ['level=high', 'location'],
    ['from=2027-03-17&to=2027-03-01', 'ends before it starts'],
  ])('says what is wrong with "%s", and sends no file', async (query, fault) => {
    const { staff } = await classOf(1);
    const [page, file] = [await staff.get(`/log?${query}`), await staff.get(`/log/hints.csv?${query}`)];
    expect([page.status, file.status, file.headers.has('content-disposition')]).toEqual([422, 400, false]);
    expect(/role="alert">(.*)/.exec(await page.text())?.[1]).toContain(fault);
  });

  test('is read back into blocks that hold exactly the text that was logged', () => {
    const words = fc.string({ unit: fc.constantFrom('a', ' ', '    ', '`', '\n', '- ', '+ ', '@@ ') });
    const prose = fc.array(fc.oneof(words, words.map(inline))).map((parts) => text(...parts));
    const replies = fc.array(fc.oneof(prose, words.map(codeBlock)));
    const withoutMarkup = (block) =>
      block.kind === 'text' ? text(...block.parts.map((part) => part.code ?? part)) : block;
    const survives = (logged: string) => plainText(loggedReply(logged).map(withoutMarkup)) === logged;
    fc.assert(fc.property(replies.map(plainText), survives), { seed: 1, numRuns: 500 });
    const diff = [text('Try:'), codeBlock('@@ line 2 @@\n- a\n+ b', 'diff')];
    expect(loggedReply(plainText(diff))).toEqual(diff);
  });
});

describe('a conversation', () => {
  test('that is long comes in pages, and any submission opens the page that holds it', async () => {
    const { staff } = await classOf(72);
    const shown = (page: string) => numbers(page, /id="submission-(\d+)/g);
    const first = await staff.read('/conversations/12');
    expect(shown(first)).toEqual(upTo(10).map((n) => 6 * n));
    expect(shown(await staff.read(linkCalled('Later', first)))).toEqual([66, 72]);
  });

  test('is gone once its student has erased their data, though the rate limit still counts it', async () => {
    const { staff, store } = await classOf(1);
    eraseOwnData(store, enrolStudent(store, 's1'), NOW - 1);
    expect(store.db.prepare('SELECT id FROM submissions').all()).toHaveLength(1);
    expect((await staff.get('/conversations/1')).status).toBe(404);
  });
});

describe('the rules', () => {
  const CHANGES = {
    zone: [{ value: 'Lisbon' }, 'Europe/Lisbon'],
    level: [{ value: 'location', problem: 'odd', channel: '101' }, 'location'],
    lock: [{ value: 'now for 2 hours' }, { from: NOW, until: NOW + 2 * HOUR }],
    release: [{ value: '2027-03-18 15:00', problem: 'odd' }, NOW + 24 * HOUR],
    wait: [{ value: '2 min' }, 120],
    budget: [{ value: '25%' }, 0.25],
    inputs: [{ value: 'off', problem: 'odd' }, 'off'],
    rate: [{ value: '30' }, 30],
    start: [{ value: 'operation', student: 's1' }, 'operation'],
    staff: [{ value: 'ta', account: 'U0COLLEAGUE' }, 'ta'],
    accounts: [{ student: 's1', account: 'U1', confirm: 'yes' }, 'U1'],
    digest: [{ value: '6pm' }, '18:00'],
    alert: [{ value: '7' }, 7],
    retention: [{ value: '12 weeks' }, 84],
  };

  test('can each be set, are logged with their author, and can be removed', async () => {
    const { staff, store } = await classOf(1);
    expect(Object.keys(CHANGES).sort()).toEqual(Object.keys(RULE_FORMS).sort());
    for (const [name, [fields, value]] of Object.entries(CHANGES)) {
      expect((await staff.post(`/rules/${name}`, fields)).status, name).toBe(303);
      expect(selectSettings(store)).toContainEqual(expect.objectContaining({ value, changedBy: 'instructor' }));
    }
    const page = await staff.read('/rules');
    expect(page).toContain('Locked until');
    for (const id of numbers(page, /rules\/(\d+)\/remove/g)) await staff.post(`/rules/${id}/remove`);
    expect(
      selectSettings(store)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['account', 'zone']);
    const [, log = ''] = (await staff.read('/rules')).split('id="changes"');
    expect(log.match(/: removed/g)).toHaveLength(12);
  });

  test('are left alone by a form with a mistake, which comes back as it was typed', async () => {
    const { staff, store } = await classOf(1);
    const response = await staff.post('/rules/wait', { value: '"a while"', problem: 'odd' });
    expect(response.status).toBe(422);
    expect(await response.text()).toMatch(
      /aria-invalid="true" aria-describedby="fault" autofocus value="&quot;a while&quot;".*id="fault" role="alert".*value="odd" selected/s,
    );
    expect(selectSettings(store)).toEqual([]);
  });

  test('offer the students who match part of a name, and act on none until one is chosen', async () => {
    const { staff, store } = await classOf(3);
    updateSeen(store, enrolStudent(store, 's1'), 'Zoë <b>', NOW);
    const page = await (await staff.post('/rules/start', { student: 'zoe', value: 'code' })).text();
    expect(page).toMatch(/name="student" aria-invalid.*name="student" value="s1".*Save for <bdi>Zoë &lt;b&gt;/s);
    expect(selectSettings(store)).toEqual([]);
  });

  test('log what was done beside what was set, as text', async () => {
    const { staff, store } = await classOf(0);
    logAction(deskOf(store), 'Wrote <note> 3', { problemId: addProblem(store, 'odd') });
    expect(await staff.read('/rules')).toContain('Wrote &lt;note&gt; 3 · <a href="/c/cs1/problems/odd">');
  });

  test("take a channel's name, and never pass an unknown one in silence", async () => {
    const { staff, store } = await classOf(3);
    for (const [id, name] of Object.entries({ 101: 'exam', 102: 'lab', 103: 'lab' }))
      upsertChannelName(store, id, name);
    const setFor = (channel: string) => staff.post('/rules/level', { value: 'off', channel });
    for (const typed of ['#exam', 'Exam', 'direct messages']) await setFor(typed);
    expect(await (await setFor('#lab')).text()).toContain('102, 103');
    await setFor('104');
    expect(
      selectSettings(store)
        .map(({ channel }) => channel)
        .sort(),
    ).toEqual(['101', '104', 'dm']);
    expect(await staff.read('/rules')).toMatch(/No student has asked in that channel.*<code>#exam</s);
    expect(await staff.read('/log')).toContain('in #exam');
  });
});

test("the privacy page needs no sign-in, and gives the course's own retention period", async () => {
  const { site, store, staff } = await classOf(0);
  await staff.post('/rules/retention', { value: '45' });
  expect(await site.visit(store).read('/privacy')).toContain('deleted after 45 days');
  expect(await site.visit(store).read('/privacy')).not.toContain('<nav');
  expect(await staff.read('/privacy')).toContain('<nav');
});
