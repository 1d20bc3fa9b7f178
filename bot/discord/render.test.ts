import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeBlock, inline, text } from '../../core/common/reply.js';
import { render as renderMessage } from './render.js';

function render(reply) {
  const { body, files } = renderMessage({ reply, buttons: [] });
  return { ...body, files };
}

const SEEDED = { seed: 1, numRuns: 200 };

const piece = fc.constantFrom('`', '```', '\\', '*', '_', '||', '\n', '# ', '@everyone', '<@1>', 'a', ' ', '😀');
const markup = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));
const anyLength = fc.tuple(markup, fc.constantFrom(1, 1, 10, 300)).map(([unit, times]) => unit.repeat(times));
const block = fc.oneof(
  anyLength.map((code) => codeBlock(code)),
  fc.array(fc.oneof(anyLength, anyLength.map(inline)), { maxLength: 4 }).map((parts) => text(...parts)),
);

test('prose, inline code and a diff each get their own Markdown', () => {
  const { content, files } = render([text('Look at line 3: ', inline('a * b_c')), codeBlock('- x\n+ y', 'diff')]);
  expect(content).toBe('Look at line 3: `a * b_c`\n```diff\n- x\n+ y\n```');
  expect(files).toEqual([]);
});

test.each([
  ['__init__ * 2', '\\_\\_init\\_\\_ \\* 2'],
  ['@everyone <@1>', '@\u200beveryone \\<@\u200b1\\>'],
  ['[a](b://c)', '\\[a\\](b\\://c)'],
  ['# a\n- b\n1. c\n> d', '\\# a\n\\- b\n1\\. c\n\\> d'],
  ['\u001b[2J\u202e', '\\\\x1b\\[2J\\\\u202e'],
])('prose stays text: %j', (prose, markdown) => {
  expect(render([text(prose)]).content).toBe(markdown);
});

test('backticks cannot end inline code, and neighbouring spans stay apart', () => {
  expect(render([text(inline('`a``'))]).content).toBe('`` `a`\u200b` ``');
  expect(render([text(inline('a'), '', inline('b'))]).content).toBe('`a`\u200b`b`');
});

test('nothing in a code block can end its fence, and the code reads the same', () => {
  fc.assert(
    fc.property(markup, (code) => {
      const inside = render([codeBlock(code)]).content.slice('```\n'.length, -'\n```'.length);
      expect(inside).not.toContain('``');
      expect(inside.replaceAll('\u200b', '')).toBe(code);
    }),
    SEEDED,
  );
});

test('long output is cut, the hint after it is not, and the whole reply is attached', () => {
  const output = 'spam\n'.repeat(2000);
  const { content, files } = render([text('0 of 4.'), codeBlock(output), codeBlock('- a < b\n+ a <= b', 'diff')]);
  expect(content).toMatch(/^0 of 4\.\n```\nspam/);
  expect(content).toContain('```diff\n- a < b\n+ a <= b\n```');
  expect(String(files[0]?.data).match(/spam/g)).toHaveLength(2000);
});

test('any reply fits a message, keeps its closing hint and splits no character', () => {
  fc.assert(
    fc.property(fc.array(block, { maxLength: 25, size: 'max' }), (blocks) => {
      const { content } = render([...blocks, text('Look at line 3.')]);
      expect(content.length).toBeLessThanOrEqual(2000);
      expect(content).toContain('Look at line 3.');
      expect(content).not.toMatch(/\p{Cs}|\\ud83d/u);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});
