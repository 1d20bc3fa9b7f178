/** The ways in which a program reaches a chat. Each is done to the raw text, with no help from the code that undoes it. */
import type { Language } from '../sandboxes/sandbox.js';

export interface Sent {
  code: string;
  id: string;
  language: Language;
}

export interface Mangling {
  name: string;
  /** What becomes of the program's own text. The student must be told that this was undone. */
  damage?(code: string, language: Language): string;
  wrap(sent: Sent): string;
}

const FENCE = '```';
const ERRORS: Record<Language, string> = {
  python:
    'Traceback (most recent call last):\n  File "main.py", line 3, in <module>\n    y = f(x)\nTypeError: bad operand',
  c: "main.c: In function 'main':\nmain.c:4:5: warning: unused variable 'n'\n    4 |     int n;\n      |         ^",
  cpp: "main.cpp:4:5: error: 'n' was not declared in this scope\n    4 |     n++;\n      |     ^",
  java: 'Main.java:4: error: missing return statement\n}\n^\n1 error',
};

const fenced = ({ id, code }: Sent): string => `${id}\n${FENCE}\n${code}\n${FENCE}`;
const bare = ({ id, code }: Sent): string => `${id}\n${code}`;

function eachLine(change: (line: string, number: number) => string): (code: string) => string {
  return (code) =>
    code
      .split('\n')
      .map((line, i) => change(line, i + 1))
      .join('\n');
}

/** A phone opens a quotation after a space or a bracket, and closes one anywhere else. */
function smartPunctuation(code: string): string {
  return code
    .replace(/(?<=^|[\s([{])"/g, '“')
    .replace(/(?<=^|[\s([{])'/g, '‘')
    .replaceAll('"', '”')
    .replaceAll("'", '’')
    .replaceAll('--', '—');
}

function capitals(code: string): string {
  return code.replace(/^([ \t]*)(def|if|else|for|while|return|int|public)\b/gm, (_, indent, word: string) =>
    [indent, word.charAt(0).toUpperCase(), word.slice(1)].join(''),
  );
}

function fromWebPage(code: string): string {
  return `\uFEFF${eachLine((line) => line.replace(/^ +/, (indent) => '\u00a0'.repeat(indent.length)) || '\u200b')(code)}`;
}

function inConsole(code: string, language: Language): string {
  if (language !== 'python') return code;
  const starts = (line: string, number: number) => number === 1 || /^(?!else|elif)\w/.test(line);
  return eachLine((line, number) => `${starts(line, number) ? '>>>' : '...'} ${line}`)(code);
}

const WRAPPINGS: Mangling[] = [
  { name: 'a fence', wrap: fenced },
  { name: 'a fence on the lines of the code', wrap: ({ id, code }) => `${id} ${FENCE}${code}${FENCE}` },
  { name: 'a fence left open', wrap: ({ id, code, language }) => `${id}\n${FENCE}${language}\n${code}\nany idea?` },
  { name: 'quotes for a fence', wrap: ({ id, code }) => `${id}\n'''\n${code}\n'''` },
  { name: 'single backticks', wrap: ({ id, code }) => `${id} \`${code}\`` },
  { name: 'a spoiler', wrap: ({ id, code }) => `${id} ||${code}||` },
  { name: 'no fence', wrap: bare },
  {
    name: 'no fence, amid prose',
    wrap: ({ id, code }) => `hi all, I'm stuck on ${id.toUpperCase()}:\n${code}\nit fails test 2 (no idea why)\nthanks`,
  },
  { name: 'no fence, then an error', wrap: (sent) => `${bare(sent)}\nI get this\n${ERRORS[sent.language]}` },
  {
    name: 'an error in the same fence',
    wrap: (sent) => fenced({ ...sent, code: `${sent.code}\n\n${ERRORS[sent.language]}` }),
  },
  {
    name: 'an error in its own fence',
    wrap: (sent) => `${FENCE}\n${ERRORS[sent.language]}\n${FENCE}\n${fenced(sent)}`,
  },
];

const DAMAGES: [string, NonNullable<Mangling['damage']>][] = [
  ['smart punctuation', smartPunctuation],
  ['capitals', capitals],
  ['invisible characters', fromWebPage],
  ['indented', (code, language) => (language === 'python' ? eachLine((line) => `    ${line}`)(code) : code)],
  ['line numbers', eachLine((line, number) => `${String(number).padStart(3)}  ${line}`)],
  ['quoted', eachLine((line) => `> ${line}`)],
  ['console prompts', inConsole],
];

export const MANGLINGS: Mangling[] = [
  ...WRAPPINGS,
  ...DAMAGES.flatMap(([name, damage]) => [
    { name: `${name}, fenced`, damage, wrap: fenced },
    { name: `${name}, bare`, damage, wrap: bare },
  ]),
];
