// What students see once staff have vetoed a hint.
import { afterEach, describe, expect, test } from 'vitest';
import { ONE_BUG, query, UNVARIED_COURSE } from '../../core/testing/course.js';
import { deskAt } from '../../core/testing/tutor.js';
import {
  defaultCorrection,
  listVetoes,
  misledBy,
  sendCorrection,
  undoVeto,
  vetoHint,
} from '../../core/tutor/staff/vetoes.js';
import { until } from './testing/screen.js';
import { fenced, onStage, PLATFORMS } from './testing/stage.js';

/** The same bug, with other names, layout and line numbers. */
const RENAMED = `# mine\n\n${ONE_BUG.replaceAll(/\bvalue\b/g, 'v').replace('v >= limit', 'v>=limit')}`;
const VETOED = /\b(value|v) ?> ?limit:/;

describe.each(PLATFORMS)('on %s', (_, open) => {
  const stage = onStage(open, UNVARIED_COURSE);
  const desk = () => deskAt(stage.tutor);
  const vetoLatest = () => vetoHint(desk(), query(stage.data, 'SELECT max(id) AS id FROM hints')[0].id);
  afterEach(() => {
    for (const veto of listVetoes(desk())) undoVeto(desk(), veto);
  });

  /** The reply that this many presses of More help bring. */
  async function climb(person, code, presses) {
    stage.chat.standIn.storm = false;
    let reply = await stage.answer(person.dm(fenced(code)));
    for (let left = presses; left > 0; left--) reply = await stage.answer(person.press(reply, 'More help'));
    return reply;
  }

  test('everyone gets the next best change, wherever they are on the ladder, until the veto is undone', async () => {
    const [top, halfway, later] = [stage.chat.person(), stage.chat.person(), stage.chat.person()];
    const budget = () => stage.read(top.command('budget'));
    await climb(top, ONE_BUG, 0);
    const whole = await budget();
    expect((await climb(top, ONE_BUG, 3)).text).toMatch(VETOED);
    expect(await budget()).not.toBe(whole);
    const operation = await climb(halfway, RENAMED, 2);

    const veto = vetoLatest();
    expect(await budget()).toBe(whole);
    const pressed = await stage.read(halfway.press(operation, 'More help'));
    const resent = await stage.read(top.dm(fenced(ONE_BUG)));
    for (const text of [pressed, resent]) expect(text).toContain('marked a change behind my last hint as wrong');
    const fresh = (await climb(later, ONE_BUG, 3)).text;
    expect(fresh).not.toContain('as wrong');
    for (const text of [pressed, resent, fresh]) {
      expect(text).toMatch(/^\+ /m);
      expect(text).not.toMatch(VETOED);
    }

    const misled = misledBy(desk(), veto).map(({ studentId }) => studentId);
    expect([1, 2].map(() => sendCorrection(desk(), veto, misled, defaultCorrection(veto)))).toEqual([2, 0]);
    const corrections = ({ seen }) => seen.filter(({ text }) => text.includes('Sorry about that')).length;
    await until(() => corrections(top) > 0 && corrections(halfway) > 0);
    expect([top, halfway, later].map(corrections)).toEqual([1, 1, 0]);

    undoVeto(desk(), veto);
    expect((await climb(stage.chat.person(), ONE_BUG, 3)).text).toMatch(VETOED);
  });
});
