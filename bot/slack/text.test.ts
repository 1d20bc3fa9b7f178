// Text on its way in from Slack, and out to it.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeBlock, inline, text } from '../../core/common/reply.js';
import { fromMrkdwn, requestOf, SlackMessage } from './incoming.js';
import { render } from './render.js';
import { readStaffWords } from './staff-words.js';
import { Message } from './testing/checks.js';
import { toMrkdwn } from './testing/platform.js';

const SEEDED = { seed: 1, numRuns: 200 };
const piece = fc.constantFrom(
  ...['```', '*', '\n', '<!channel>', '@here', '<@U1>', '&amp;', '&', '|', 'vector<int>', ' System.in ', ' ', '😀'],
);
const markup = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));

test("Slack's entities and links are undone exactly", () => {
  fc.assert(
    fc.property(markup, (typed) => fromMrkdwn(toMrkdwn(typed)) === typed),
    SEEDED,
  );
});

test('a code block in rich text is read as typed, whatever the text beside it says', () => {
  const code = [
    { type: 'text', text: 'if a &lt; b: ' },
    { type: 'link', url: 'http://self.name', text: 'self.name' },
  ];
  const elements = [
    { type: 'rich_text_section', elements: [{ type: 'user' }, { type: 'text', text: ' p1' }] },
    { type: 'rich_text_preformatted', elements: code },
  ];
  const message = SlackMessage.parse({ ts: '1', text: 'cut short', blocks: [{ type: 'rich_text', elements }] });
  expect(requestOf(message, false).text).toBe('p1\n```\nif a &lt; b: self.name\n```');
});

test('any reply is one that Slack takes, pings nobody, and keeps its closing hint', () => {
  const anyLength = fc.tuple(markup, fc.constantFrom(1, 1, 10, 300)).map(([unit, times]) => unit.repeat(times));
  const block = fc.oneof(
    anyLength.map((code) => codeBlock(code)),
    fc.array(fc.oneof(anyLength, anyLength.map(inline)), { maxLength: 4 }).map((parts) => text(...parts)),
  );
  fc.assert(
    fc.property(fc.array(block, { maxLength: 60, size: 'max' }), (blocks) => {
      const { content } = render({ reply: [...blocks, text('Look at line 3.')], buttons: [] });
      expect(JSON.stringify(Message.parse(content))).toContain('Look at line 3.');
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test.each([
  ['Level tests', { level: 'tests' }],
  ['level off course', { level: 'off', where: 'course' }],
  ['level off Problem: lab 2 where:dm', { level: 'off', problem: 'lab 2', where: 'dm' }],
  ['lock “Jan 15 9:00 to 12:00”', { when: 'Jan 15 9:00 to 12:00' }],
  ['release p1 2030-01-15 09:00', { problem: 'p1', when: '2030-01-15 09:00' }],
  ['support <@U0123|ann> location', { student: 'U0123', level: 'location' }],
])('the staff command %j is read', (line, values) => {
  expect(readStaffWords(line)?.values).toEqual(values);
});
