import { expect, test } from 'vitest';
import { readCourtesy } from '../words/courtesy.js';
import { wordsForStaff } from './call-ta.js';

test('words for a TA are told from code', () => {
  const messages = ['TA: why?\nIt ran before.', 'ta: int = 3', 'data: x', 'ta:'];
  expect(messages.map(wordsForStaff)).toEqual(['why?\nIt ran before.', undefined, undefined, undefined]);
});

test('only bare thanks are kept from the staff', () => {
  expect(['Thank you so much!', 'ok, got it'].map(readCourtesy)).toEqual(['thanks', 'okay']);
  const forStaff = ['thank you. do I need two loops?', 'ok thanks, can we meet tomorrow at 3', 'yes', 'no', 'ok?'];
  expect(forStaff.filter(readCourtesy)).toEqual([]);
});
