import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { mayBeAboutProgram, readTopic } from './topic.js';

const PHRASINGS = Object.entries<string>(
  parse(readFileSync(new URL('testing/phrasings.yaml', import.meta.url), 'utf8')),
).map(([topic, all]) => ({ topic, phrasings: all.split('|').map((each) => each.trim()) }));
const labelled = PHRASINGS.flatMap(({ topic, phrasings }) => phrasings.map((words) => ({ topic, words })));
const read = (words: string) => readTopic(words) ?? 'none';

test.each(PHRASINGS)('understands the ways of saying $topic', ({ topic, phrasings }) => {
  expect(phrasings.filter((words) => read(words) !== topic)).toEqual([]);
});

test('a sentence that is not understood may be about the program, unless it is plainly about something else', () => {
  const unknown = ['the average is rounded', 'partial score only', '¿por qué falla?', '为什么不对'];
  const others = ['when is the deadline', 'tell me a joke', 'who are you', 'good morning', 'lol'];
  expect([...unknown, ...others].filter(mayBeAboutProgram)).toEqual(unknown);
});

test('capitals, courtesies and closing marks change nothing', () => {
  const [opening, closing] = [fc.constantFrom('', 'hi ', 'Sir, ', 'pls '), fc.constantFrom('', '??', '!', ' please')];
  fc.assert(
    fc.property(
      fc.constantFrom(...labelled),
      opening,
      closing,
      fc.boolean(),
      ({ topic, words }, before, after, loud) => {
        const sent = before + words + after;
        expect(read(loud ? sent.toUpperCase() : sent), sent).toBe(topic);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test('a long word is known with a letter dropped or doubled, or two swapped', () => {
  const words = {
    understand: 'i dont *',
    runtime: '* error',
    solution: 'show me the *',
    elaborate: '*',
    output: 'no *',
  };
  for (const [word, frame] of Object.entries(words)) {
    const slips = [...word.slice(2)].flatMap((_, i) => {
      const [head, one, two, tail] = [word.slice(0, i + 1), word[i + 1], word[i + 2], word.slice(i + 3)];
      return [head + two + tail, head + one + one + two + tail, head + two + one + tail];
    });
    expect(slips.filter((slip) => read(frame.replace('*', slip)) !== read(frame.replace('*', word)))).toEqual([]);
  }
});
