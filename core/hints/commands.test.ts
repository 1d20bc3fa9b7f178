import { expect, test } from 'vitest';
import { readCommand } from './commands.js';

test.each([
  [' More help, please! ', { name: 'more' }],
  ['/rung statement Lab 2', { name: 'statement', problem: 'Lab 2' }],
  ['ask a TA', { name: 'ta' }],
  ['Erase my data', { name: 'erase' }],
  ['erase  my data NOW.', { name: 'erase-now' }],
  ['one more thing', undefined],
  ['history = []', undefined],
  ['show(x)', undefined],
  ['help\nprint(1)', undefined],
])('%j is read as %j', (typed, command) => {
  expect(readCommand(typed)).toEqual(command);
});
