import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { codeBlock, inline, text } from '../../core/common/reply.js';
import { openScreen } from './screen.js';

function screen(colour = false) {
  const output = new PassThrough({ encoding: 'utf8' });
  return { ...openScreen(output, colour), written: () => output.read() };
}

test("control characters in a program's output are spelt out", () => {
  const { show, written } = screen();
  show([text('a\u0007', inline('\u009b2J')), codeBlock('\u001b[2Jb\rc\u202e\n')]);
  expect(written()).toBe('a\\x07`\\x9b2J`\n    \\x1b[2Jb\\x0dc\\u202e\n\n');
});

test('a reply goes on from its preview, and the next one is whole again', () => {
  const { preview, show, written } = screen();
  preview([text('mask')]);
  show([text('mask'), text('hint')]);
  show([text('mask')]);
  expect(written()).toBe('mask\nhint\n\nmask\n\n');
});

test('only a diff is coloured as one', () => {
  const { show, written } = screen(true);
  show([codeBlock('-1'), codeBlock('- a', 'diff')]);
  expect(written()).toBe('    -1\n    \u001b[31m- a\u001b[39m\n\n');
});
