import { expect, it } from 'vitest';
import { codeBlock, text } from '../common/reply.js';
import { startModelServer } from '../llm/testing/server.js';
import { problemOf } from '../testing/problems.js';
import { openAnswerer } from './answers.js';

const code = 'def count_from(low, values):\n    unseen_name = 0\n    if x > low:  # Synthetic Student\n        pass';
const problem = {
  ...problemOf('python', 'call', [['count_from(777, [])', '0']], { reference: 'def secret_reference(): pass' }),
  statement: 'Count the values from low upwards.',
};
const shown = [text('Look at line 3.'), codeBlock('3 | if x > low:  # Synthetic Student')];
const followUp = { problem, code, shown, level: 'location', question: '¿por qué falla?' } as const;

it('is off unless it is asked for', async () => {
  expect(openAnswerer(undefined, (await startModelServer('')).config)).toBeUndefined();
});

it('sends the hint and the question alone, and shows only what keeps to the hint', async () => {
  const { config, received, say } = await startModelServer('');
  const answerer = openAnswerer(undefined, { ...config, uses: ['questions'] });
  const fair = ['Mira la línea 3. ¿Qué valores cumplen la condición?', '请看第 3 行的条件。它决定哪些值被计算。'];
  const unfair = [
    'Escribe `x >= low` en la línea 3.',
    '把它改成 x ＞＝ low 就可以了。',
    'El error está en la línea 2.',
    'You should use greater or equal there.',
    'Mira https://example.org para saber más.',
    'Pregunta a @everyone por favor.',
    'Muy largo. '.repeat(50),
    'NONE',
  ];
  for (const [i, words] of [...fair, ...unfair].entries()) {
    say(words);
    const answer = await answerer.answer({ ...followUp, question: followUp.question + '?'.repeat(i) });
    expect(answer, words).toBe(fair.includes(words) ? words : null);
  }
  expect(received[0].body).toMatch(/Look at line 3.*x > low.*por qué falla/);
  expect(received[0].body).not.toMatch(/Count the values|unseen_name|secret_reference|777|Synthetic/);
});
