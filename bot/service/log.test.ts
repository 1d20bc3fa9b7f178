import { expect, test } from 'vitest';
import { openLog } from './log.js';

function logged(error) {
  const lines = [];
  openLog(['xoxb-secret', undefined, ''], { write: (line) => lines.push(line) }).fault(error);
  return lines.join('');
}

test("a fault is one JSON line, with no token and none of the error's own fields", () => {
  const cause = new Error('refused xoxb-secret\nprint(answer)');
  const line = logged(Object.assign(new Error('failed', { cause }), { code: 50035, body: 'print(answer)' }));
  expect(JSON.parse(line).fault).toMatchObject({ code: '50035', cause: { message: 'refused [hidden]' } });
  expect(line).not.toMatch(/xoxb|print/);
});

test('text that a parser quotes is left out', async () => {
  const line = logged(await new Response('print(answer)').json().catch((error) => error));
  expect(line).toContain('SyntaxError');
  expect(line).not.toContain('print');
});
