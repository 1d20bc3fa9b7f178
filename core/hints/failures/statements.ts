/** A test's statements, cut down to what a student needs in order to follow its call. */
import type { Call } from '../../../sandboxes/sandbox.js';
import { codeBlock } from '../../common/index.js';
import { clipped } from '../clip.js';

/** A long set-up keeps its start, which makes the objects, and its end, which leads to the call. */
const CODE = { first: 3, last: 7, chars: 600, shortestLine: 40 };
/** Lines that are kept besides, since they make a variable that is in view. */
const MAX_DECLARATIONS = 4;
/** Of a longer text, the lines between its ends are not searched. */
const MAX_LINES = 1000;
const DECLARED = /^(?:[\w:<>,[\]]+[\s*&]+)*(\w+)(?:\[\w*\])*\s*=(?!=)/;
/** A patch that only hands the work to a helper, and holds none of the test's data. */
const PLUMBING = /^with (?:\w+\.)*patch\([^()]*\b(?:wraps|side_effect)=([\w.]+)[^()]*\)(?: as (\w+))?:\n/;

const mentions = (code: string, name: string): boolean => code.split(/\W+/).includes(name);

function flush(code: string): string[] {
  const lines = code.split(/\r?\n/).filter((line) => line.trim() !== '');
  const margin = Math.min(...lines.slice(0, MAX_LINES).map((line) => line.length - line.trimStart().length));
  return lines.map((line) => line.slice(margin).trimEnd());
}

/** Each value that is written over several lines, on one. */
function folded(lines: string[]): string[] {
  const joined: string[] = [];
  for (const line of lines) {
    const last = joined.at(-1) ?? '';
    const isOpen = /[,([]$|[=,]\s*\{$/.test(last) || (/^\s*([)\]]|\}[;,)])/.test(line) && !/[;}]$/.test(last));
    if (isOpen && last) joined[joined.length - 1] = `${last} ${line.trim()}`;
    else joined.push(line);
  }
  return joined;
}

function essentials(lines: string[], user: string): string[] {
  const isEnd = (at: number) => at < CODE.first || at >= lines.length - CODE.last;
  const inView = [...lines.slice(-CODE.last), user].join('\n');
  const declarations = lines.slice(0, MAX_LINES).flatMap((line, at) => {
    const name = DECLARED.exec(line.trimStart().slice(0, CODE.shortestLine * 2))?.[1];
    return !isEnd(at) && name && mentions(inView, name) ? at : [];
  });
  const isKept = (at: number) => isEnd(at) || declarations.slice(0, MAX_DECLARATIONS).includes(at);
  return lines.flatMap((line, at) =>
    isKept(at) || (isKept(at - 1) && isKept(at + 1)) ? line : isKept(at - 1) ? '…' : [],
  );
}

/** The longest lines give way first. */
function roomFor(lines: string[]): number {
  const total = (room: number) => lines.reduce((sum, { length }) => sum + Math.min(length, room), 0);
  let room = CODE.chars;
  while (room > CODE.shortestLine && total(room) > CODE.chars) room--;
  return room;
}

/** Without blank lines or their common margin. `user` is code that follows them, and uses their variables. */
export function statementsBlock(code: string, user = '') {
  const lines = flush(code);
  const kept = lines.length > CODE.first + CODE.last + 1 ? essentials(folded(lines), user) : lines;
  const room = roomFor(kept);
  return codeBlock(kept.map((line) => clipped(line, room)).join('\n'));
}

export function withoutPatches(call: Call): Call {
  const { setup = '', text } = call;
  const [header, stand = '', alias = ''] = PLUMBING.exec(setup) ?? [];
  if (!header) return call;
  const body = flush(setup.slice(header.length)).join('\n');
  const isNeeded = /^\S/m.test(setup.slice(header.length)) || /^\d/.test(stand) || /Error|Exception/.test(stand);
  if (isNeeded || (alias && mentions(`${body}\n${text}`, alias))) return call;
  const isOnlyResult = !body.includes('\n') && body.startsWith(`${text} = `);
  return isOnlyResult
    ? { ...call, setup: '', text: body.slice(`${text} = `.length) }
    : withoutPatches({ ...call, setup: body });
}
