import { expect, test } from 'vitest';
import { enrolStudent, mergeStudents, updateSeen } from '../../store/students.js';
import { temporaryStore } from '../../testing/records.js';
import { lookUpStudentId, searchStudents } from './student-search.js';

const NAMES = [
  'Ann',
  'Joanna Groß',
  'Lee Anne',
  'Łukasz Sørensen',
  'ΟΔΥΣΣΕΑΣ',
  'İpek Işık',
  '100% a_b',
  '李小龙',
  'U0999999',
];

function classOfNames() {
  const store = temporaryStore();
  const ids = NAMES.map((_, i) => enrolStudent(store, `U000000${i}`));
  for (const [i, id] of ids.entries()) updateSeen(store, id, NAMES[i], 0);
  return { store, ids, search: (typed: string) => searchStudents(store, typed).map((each) => each.displayName) };
}

test('part of a name is found in any case, with or without its accents, and no character is a wildcard', () => {
  const { search } = classOfNames();
  const wanted = {
    ann: ['Ann', 'Lee Anne', 'Joanna Groß'],
    'anne  LEE': ['Lee Anne'],
    GROSS: ['Joanna Groß'],
    'lukasz soren': ['Łukasz Sørensen'],
    οδυσ: ['ΟΔΥΣΣΕΑΣ'],
    σσέας: ['ΟΔΥΣΣΕΑΣ'],
    'ipek isik': ['İpek Işık'],
    '%': ['100% a_b'],
    _: ['100% a_b'],
    小: ['李小龙'],
    '\u0301': [],
    U000: [],
    '<@U0000001>': ['Joanna Groß'],
    U0999999: [],
  };
  expect(Object.fromEntries(Object.keys(wanted).map((typed) => [typed, search(typed)]))).toEqual(wanted);
});

test('a whole name beats a part, and a part that several have names them', () => {
  const { store, ids } = classOfNames();
  expect(['ann', 'joan'].map((typed) => lookUpStudentId(store, typed))).toEqual(ids.slice(0, 2));
  expect(() => lookUpStudentId(store, 'nn')).toThrow('Ann (U0000000), Joanna Groß (U0000001), Lee Anne (U0000002).');
});

test('a student with two accounts is found once, by either', () => {
  const { store, ids, search } = classOfNames();
  mergeStudents(store, ids[1], enrolStudent(store, 'joanna-at-home'));
  expect([search('joanna'), search('home')]).toEqual([['Joanna Groß'], ['Joanna Groß']]);
});
