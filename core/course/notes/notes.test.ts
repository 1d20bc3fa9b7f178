import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readNote, testId } from '../../hints/notes/note.js';
import { replaceHistory } from '../../store/history.js';
import { deleteNote, replaceWording, selectNotes, selectWordings, upsertNote } from '../../store/notes.js';
import { selectProblem } from '../../store/problems.js';
import { selectChanges } from '../../store/settings.js';
import { COURSE, EVERYTHING, temporaryFolder, UNVARIED_COURSE, writeFiles } from '../../testing/course.js';
import { copyImported } from '../../testing/imported.js';
import { addProblem, addSubmission } from '../../testing/log.js';
import { temporaryStore } from '../../testing/records.js';
import { noting } from '../faults.js';
import { importInto, readSourceFor } from '../import-into.js';
import { readCourse } from '../read-course.js';
import { exportNotesTo, importNotesFrom } from './in-folder.js';
import { formatNotesFile, parseNotesFile } from './notes-file.js';
import { quotingFaults } from './quoting.js';

const BEGIN = { kind: 'begin', subject: '' } as const;
const beginning = (text) => `notes:\n  - {problem: p, begin: true, text: ${text}}\n`;

function course(tests = ['a', 'b']) {
  const store = temporaryStore();
  const problemId = addProblem(store, 'p', tests);
  const folder = temporaryFolder();
  return {
    store,
    problemId,
    folder,
    texts: () => selectNotes(store, null).map(({ text }) => text),
    onWeb: (text, target = BEGIN, link?) =>
      upsertNote(store, { ...readNote(target, { text, link }), problemId, changedBy: 'ta', changedAt: 1 }),
    bringIn(yaml?, force = false) {
      if (yaml !== undefined) writeFiles({ 'notes.yaml': yaml }, folder);
      return importNotesFrom(store, folder, { force }).join('\n');
    },
  };
}

describe('the file', () => {
  const read = (yaml, selection = EVERYTHING) => readCourse(writeFiles({ ...COURSE, 'notes.yaml': yaml }), selection);

  test.each([
    ['notes:\n- {problem: p1, begin: true, txet: a}', /note 1: text: missing.*unknown key txet/s],
    ['notes:\n- {problem: p1, text: a}', 'note 1: say what it is on'],
    ['notes:\n- {problem: p1, begin: true, rung: code, text: a}', 'one of these rungs: tests, location'],
    ['notes:\n- {problem: double, test: "03", text: a}', 'there is no test "03". Give its call, or one of 01, 02'],
    ['notes:\n- {problem: p1, begin: true, text: a, link: "javascript:alert(1)"}', 'not a web address'],
    [`notes:\n- {problem: p1, begin: true, text: ${'a'.repeat(501)}}`, 'has 501 characters'],
    [
      'notes:\n- {problem: p1, begin: true, text: a}\n- {problem: count-above, begin: yes, text: b}',
      'note 2: note 1 is',
    ],
    ['causes:\n  loop-stop-early: {idea: a}', 'Did you mean `loop-stops-early`?'],
    ['causes:\n  loop-stops-early: {question: "Is {k} last?"}', 'the blank {k}, which nothing fills'],
    ['- problem: p1', 'give some of the keys notes, causes'],
  ])('is refused with its fault named: %j', (yaml, fault) => {
    expect(() => read(yaml)).toThrow(fault);
  });

  test('names a test by its call, and speaks only for the problems that are being imported', () => {
    const yaml = "notes:\n- {problem: p1, test: 'count_above(0,[])', text: a}";
    expect(read(yaml).notes.problems).toEqual(['count-above', 'double']);
    expect(read(yaml, { problems: ['double'], history: false }).notes.problems).toEqual(['double']);
  });

  test("of the manual's example is sound", () => {
    const manual = readFileSync(new URL('../../../docs/notes.md', import.meta.url), 'utf8');
    const { notes, warnings } = read(/```yaml\n(.*?)```/s.exec(manual)[1]);
    expect([notes.notes.length, Object.keys(notes.wordings), warnings]).toEqual([3, ['loop-stops-early'], []]);
  });

  test('warns of a mistake that Rung does not know, and of a test that is named by its place', () => {
    const targets = ['mistake: loop-stop-early', 'mistake: compile-error/x', 'test: 2'];
    const { warnings } = read(`notes:\n${targets.map((target) => `- {problem: p1, ${target}, text: a}\n`).join('')}`);
    expect(warnings).toEqual([
      expect.stringMatching(/note 1: .* no mistake/),
      expect.stringMatching(/note 3: .* its place/),
    ]);
  });

  test('gives back any note that it was written from', () => {
    const pieces = fc.constantFrom(
      'null',
      '~',
      ': ',
      ' #',
      '\n',
      '  ',
      '\t',
      '- ',
      '"',
      "'",
      '`',
      '|',
      'a:\u00a0',
      '\0',
      '01',
      '😀',
    );
    const property = fc.property(fc.array(pieces, { maxLength: 12 }), (typed) => {
      const note = noting([], () => readNote(BEGIN, { text: typed.join('') }));
      fc.pre(note !== undefined);
      const file = { notes: [{ ...note, problem: '01' }], wordings: {} };
      expect(parseNotesFile(formatNotesFile(file), [])).toEqual(file);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test('notes and wording last to a fresh data folder, and a note follows its test', () => {
  const [last, next] = [course(['a', 'b']), course(['new', 'b', 'a'])];
  last.onWeb('On a.', { kind: 'test', subject: testId(selectProblem(last.store, last.problemId).problem.tests[0]) });
  last.onWeb('One\n```\n  two\n```', { kind: 'mistake', subject: 'missing-case/too-low' }, 'https://example.edu/a#b');
  replaceWording(last.store, 'loop-stops-early', { idea: 'It stops at `{code}`.' });
  const file = exportNotesTo(last.store, next.folder, {});

  expect(next.bringIn()).toContain('Added the note on test a at location for p.');
  const bare = ({ store }) => selectNotes(store, null).map(({ changedBy, changedAt, ...note }) => note);
  expect(bare(next)).toEqual(bare(last));
  expect(selectWordings(next.store)).toEqual(selectWordings(last.store));
  const [text, changes] = [readFileSync(file, 'utf8'), selectChanges(next.store, 10)];
  expect(changes).toHaveLength(3);
  expect(next.bringIn()).toBe('');
  expect(selectChanges(next.store, 10)).toEqual(changes);
  expect(readFileSync(exportNotesTo(next.store, next.folder, {}), 'utf8')).toBe(text);
});

test('`rung import` brings notes in, and runs nothing again for a change of them', async () => {
  const data = temporaryFolder();
  await copyImported(data, UNVARIED_COURSE);
  const path = writeFiles({ ...UNVARIED_COURSE, 'notes.yaml': 'notes:\n- {problem: double, test: "02", text: Signs}' });
  const [said, stages] = [[], new Set()];
  const observer = { say: (line) => void said.push(line), progress: (stage) => void stages.add(stage) };
  const { problems } = await importInto({ data }, await readSourceFor({ data }, path, EVERYTHING), {}, observer);
  expect(said).toEqual(['Added the note on test 02 at location for double.']);
  expect(problems.map(({ change }) => change)).toEqual(['unchanged', 'unchanged']);
  expect([...stages]).toEqual(['Checking references']);
});

describe('importing again', () => {
  test('takes an edit or a removal that was made in the folder alone', () => {
    const { bringIn, texts } = course();
    bringIn(beginning('One'));
    expect([bringIn(beginning('Two')), texts()]).toEqual([expect.stringMatching(/^Changed/), ['Two']]);
    expect([bringIn('notes: []'), texts()]).toEqual([expect.stringMatching(/^Removed/), []]);
  });

  test('keeps what was edited on the web, even if the folder has changed too, until it is forced', () => {
    const { bringIn, texts, onWeb } = course();
    bringIn(beginning('One'));
    onWeb('Web');
    expect(bringIn()).toContain('as it was changed on the web.');
    expect(bringIn(beginning('Two'))).toContain('has changed it too');
    expect(bringIn('notes: []')).toContain('has changed it too');
    expect(texts()).toEqual(['Web']);
    bringIn(beginning('Two'), true);
    expect(texts()).toEqual(['Two']);
  });

  test('does not bring back a note that was exported and then removed on the web', () => {
    const { store, folder, bringIn, texts, onWeb } = course();
    const id = onWeb('Web');
    exportNotesTo(store, folder, {});
    deleteNote(store, id);
    expect([bringIn(), texts()]).toEqual([expect.stringContaining('was removed on the web'), []]);
  });

  test('tells a copy from before an export from an edit after it', () => {
    const { store, folder, bringIn, texts, onWeb } = course();
    bringIn(beginning('One'));
    onWeb('Web');
    exportNotesTo(store, folder, {});
    bringIn(beginning('One'));
    expect(texts()).toEqual(['Web']);
    bringIn(beginning('Web and hand'));
    expect(texts()).toEqual(['Web and hand']);
  });

  test("does not take a slip in a test's name for a removal", () => {
    const { bringIn, texts } = course();
    bringIn('notes:\n- {problem: p, test: a, text: One}');
    expect(bringIn('notes:\n- {problem: p, test: aa, text: One}')).toContain('note 1 was left out');
    expect(texts()).toEqual(['One']);
  });
});

test('an export does not overwrite what was never imported', () => {
  const { store, folder } = course();
  writeFiles({ 'notes.yaml': beginning('By hand') }, folder);
  expect(() => exportNotesTo(store, folder, {})).toThrow('the note on how to begin at location for p');
  expect(readFileSync(join(folder, 'notes.yaml'), 'utf8')).toContain('By hand');
  expect(readFileSync(exportNotesTo(store, folder, { force: true }), 'utf8')).not.toContain('By hand');
});

test("a student's own stretch of code may not be quoted, and one that many wrote may", () => {
  const { store, problemId, bringIn, texts } = course();
  const [own, past, usual] = [
    'best = max(best, row[k] - lowest_so_far)',
    'seen[word] = seen.get(word, 0) + 1',
    'for position in range(len(values) - 1):',
  ];
  const send = (student, code) => addSubmission(store, { student, code, problemId, at: 1, mask: '00', levels: [] });
  for (const student of 'abcde') send(student, `${usual}\n    pass`);
  for (const _ of 'abcde') send('ann', `${usual}\n    ${own}`);
  replaceHistory(store, problemId, [{ code: past, mask: '00', student: 's1', order: 1 }]);

  const drafts = [`Look:\n\n\`${own.replaceAll(' ', '')}\``, past.replace('= ', '=\n'), usual, 'max(best, row[k])'];
  const faults = quotingFaults(store, [...drafts.map((text) => ({ text })), { text: `${own}!`, before: own }]);
  expect(faults.map((fault) => fault?.split(' a student')[0])).toEqual([
    'Line 3 quotes',
    'Lines 1 and 2 quote',
    undefined,
    undefined,
    undefined,
  ]);
  expect([bringIn(beginning(`"${own}"`)), texts()]).toEqual([expect.stringContaining('Line 1 quotes'), []]);
});
