import { expect, test } from 'vitest';
import { addProblem, addSubmission } from '../testing/log.js';
import { NOW, temporaryStore } from '../testing/records.js';
import { dropWorkInHand } from './snapshot.js';
import { openTicket } from './tickets.js';

test('a call made after a restore never has the number of one that the backup lacks', () => {
  const store = temporaryStore();
  const sent = { student: 'ann', problemId: addProblem(store, 'p1'), at: NOW, mask: '0', levels: [] };
  const numbers = [1, 2].map(() => {
    dropWorkInHand(store);
    return openTicket(store, addSubmission(store, sent), NOW).id;
  });
  expect(numbers).toEqual([100_001, 200_002]);
});
