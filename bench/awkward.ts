/** What the most awkward texts of the largest size cost the thread that acknowledges chat, step by step. */
import { print, printTable } from '../bot/cli/output.js';
import { render as renderForDiscord } from '../bot/discord/render.js';
import { fromMrkdwn } from '../bot/slack/incoming.js';
import { render as renderForSlack } from '../bot/slack/render.js';
import { diffBetween, listing } from '../bot/web/views/code.js';
import { codeBlock } from '../core/common/index.js';
import { explainDiagnostic, hunksBetween } from '../core/diagnosis/index.js';
import { readCommand } from '../core/hints/index.js';
import { withoutComments } from '../core/llm/index.js';
import { type Listing, MAX_CODE_BYTES } from '../core/problem/index.js';
import { essence, GRAMMARS } from '../core/program/index.js';
import { readForm, readMessage, tidyCode } from '../core/tutor/index.js';
import { median } from './measure.js';

const RETIMED = 10;
const FENCE = '```';
const PROBLEMS: Listing[] = ['sum', 'lab1-ex2', 'isOdd'].map((id) => ({
  id,
  title: id,
  aliases: [],
  language: 'python',
  functions: [id],
}));

/** Each is repeated to fill a text: signs that open something, short lines, and what a repair or a pattern looks for. */
const UNITS = [
  ...' \t\n\r`\'"\\([{<>|#*&@.,:;=~^-_1aAé“‘\u00a0\u200b\u0301\u0001中'.split(''),
  ...['a\n', 'a\nb\n', '1\n', ' \n', '(\n', '}\n', ';\n', '#\n', '"\n', '\\\n', '> a\n', '>>> a\n', 'a b\n', '`a`\n'],
  ...['x = 1\n', 'f()\nmy code\n', 'def f():\n', 'Return a\n', '1 a\n', '$ ./a\n', 'a.c:1: error\n', 'if a:\n b\n'],
  ...[
    'a ',
    'sum ',
    'a(',
    'a (a) ',
    'a.',
    'a-',
    'a, ',
    '/*',
    '/* ',
    "\\'",
    '"""',
    '\\"',
    '&lt;',
    '\\*',
    '||',
    '<@',
    '} ',
    "1'",
    'R"(',
  ],
  ...[
    FENCE,
    `${FENCE}\n`,
    `${FENCE}a${FENCE}`,
    `${FENCE}f()${FENCE}\n`,
    `${FENCE}\ndef f(): a\n${FENCE}\n`,
    '~~~',
    '<code>',
  ],
];
/** What stands before and after the repeats. */
const FRAMES = [
  ['', ''],
  ['sum\nx = 1\n', 'x\n  Return\u00a0“2”'],
  [`sum\n${FENCE}\nx = """`, `"""\n${FENCE}`],
];

/** Every other line changed, or every thousandth. */
const edited = (text: string, every: number): string =>
  text.replace(/\n/g, (end, at) => (at % every < 2 ? `z${end}` : end));
const asReply = (text: string) => ({ reply: [codeBlock(text)], buttons: [] });
const error = (text: string, message: string) => ({ line: text.split('\n').length, column: 1, message });

const STEPS: Record<string, (text: string) => unknown> = {
  'Read a message': (text) => [readCommand(text), fromMrkdwn(text), readMessage(text, PROBLEMS)],
  'Read a form': (text) => readForm({ problem: text, code: text }, PROBLEMS),
  'Straighten Python': (text) => tidyCode(text, 'python'),
  'Straighten C++': (text) => tidyCode(text, 'cpp'),
  'Compare tokens': (text) => essence(text, 'python'),
  'Compare lines': (text) => [hunksBetween(text, edited(text, 4)), hunksBetween(text, edited(text, 1000))],
  'Explain an error': (text) => explainDiagnostic('java', error(text, 'reached end of file while parsing'), text),
  'Strip comments': (text) => withoutComments(GRAMMARS.c, text),
  'Render for Discord': (text) => renderForDiscord(asReply(text)),
  'Render for Slack': (text) => renderForSlack(asReply(text)),
  'Render for the web': (text) => [listing(text), diffBetween(text, edited(text, 1000))],
};

function cpuMs(work: () => unknown): number {
  const started = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}

export function runAwkward(): void {
  const texts = UNITS.flatMap((unit) =>
    FRAMES.map(([head = '', tail = '']) => {
      const repeats = (MAX_CODE_BYTES - Buffer.byteLength(head + tail)) / Buffer.byteLength(unit);
      return { unit, text: head + unit.repeat(repeats) + tail };
    }),
  );
  const rows = Object.entries(STEPS).map(([name, step]) => {
    const timesOf = (some: typeof texts) =>
      some.map((each) => ({ ...each, ms: cpuMs(() => step(each.text)) })).sort((a, b) => b.ms - a.ms);
    const times = timesOf(texts);
    // The slowest are timed again, since one of them may have paid for compiling a pattern or for another's garbage.
    const [worst] = timesOf(times.slice(0, RETIMED));
    return [
      name,
      median(times.map(({ ms }) => ms)).toFixed(0),
      worst?.ms.toFixed(0) ?? '',
      JSON.stringify(worst?.unit),
    ];
  });
  print(`${texts.length} texts of ${MAX_CODE_BYTES / 1024} KB, in milliseconds of CPU.`);
  printTable([['STEP', 'MEDIAN', 'MOST', 'FOR REPEATS OF'], ...rows]);
}
