/** Finds the literals in a test's statements that can be varied: arguments, and the values that variables are given. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { DATA_LITERAL } from '../../program/index.js';
import { readLiteral } from './read-call.js';
import { isGroup, sitesOf, type Value } from './value.js';

/** A literal, with the part that it plays. Those of one role, in any test, draw on the same values. */
export interface Slot {
  start: number;
  end: number;
  role: string;
  value: Value;
}

const MARKS = String.raw`${DATA_LITERAL}|[()[\]{},;\n]|(?<![-+*/%|&^=!<>:])=(?!=)`;
/** What these are given is a size or a count of the test's own, and no input of the program's. */
const NO_INPUT = /^(if|for|while|switch|return|sizeof|range|[mc]alloc|realloc|mem\w+|strn\w+|s?n?printf|assert\w*)$/i;
const COLLECTION = /\b(of|asList|list|set|tuple)\($/;
/** A value that the test compares with. */
const ANSWER = /expect|want/i;

/** What lies between two brackets, or the top level. */
interface Level {
  /** The functions whose arguments these are, the outermost first. Null if these are no arguments. */
  callees: string | null;
  opening: number;
  /** Of the argument or statement that is being read. */
  start: number;
  index: number;
  /** What stands before its `=`. */
  target: string;
}

/** A call is not itself a literal, though its arguments may be. */
function literalIn(text: string): Value | null {
  const value = readLiteral(text);
  if (isGroup(value) && /[\w>] *\($/.test(value.open) && !COLLECTION.test(value.open)) return null;
  const isData = (part: Value): boolean => part.kind !== 'name' || /^(true|false)$/i.test(part.text);
  return sitesOf(value).every((site) => isData(site.value)) ? value : null;
}

export const calleesIn = (code: string): string => [...new Set(code.match(/\w+(?=\()/g))].sort().join();

class SlotFinder {
  slots: Slot[] = [];
  private readonly levels: Level[] = [{ callees: null, opening: 0, start: 0, index: 0, target: '' }];

  constructor(private readonly code: string) {}

  private get level(): Level {
    return this.levels.at(-1) as Level;
  }

  private add(from: number, to: number, role: string, isFixed = false): void {
    const written = this.code.slice(from, to);
    const value = literalIn(written.trim());
    if (!value) return;
    if (isFixed && isGroup(value)) value.kind = 'record';
    const start = to - written.trimStart().length;
    const slot = { start, end: start + written.trim().length, role, value };
    this.slots = [...this.slots.filter((inner) => inner.start < from), slot];
  }

  private addVariable(target: string, from: number, to: number): void {
    const name = /(\w+)\s*(\[[^\]]*\]\s*)*$/.exec(target)?.[1];
    const isUsed = name && this.code.slice(to).split(/\W+/).includes(name);
    if (!isUsed || ANSWER.test(name)) this.slots = this.slots.filter((inner) => inner.start < from);
    // Its length is then part of its type.
    else this.add(from, to, `${target} for ${calleesIn(this.code)}`, /\w\s*\[\w+\]|\barray</.test(target));
  }

  private endPiece(end: number): void {
    const { level } = this;
    const { callees, start, index, target } = level;
    if (callees !== null) this.add(start, end, `${callees} ${target || index}`);
    else if (target && this.levels.length === 1) this.addVariable(target, start, end);
    Object.assign(level, { start: end + 1, index: index + 1, target: '' });
  }

  private open(bracket: string, at: number): void {
    const callee =
      bracket === '(' ? /([A-Za-z_]\w*)(?:<[^()]*>)? *$/.exec(this.code.slice(this.level.start, at))?.[1] : null;
    const callees = callee && !NO_INPUT.test(callee) ? `${this.level.callees ?? ''} ${callee}` : null;
    this.levels.push({ callees, opening: at, start: at + 1, index: 0, target: '' });
  }

  private close(bracket: string, at: number): void {
    if (this.levels.length === 1) return;
    this.endPiece(at);
    const { opening } = this.levels.pop() as Level;
    const declared = this.code.slice(this.level.start, opening).trim();
    // C++ gives a variable its value with no `=`.
    if (bracket === '}' && this.levels.length === 1 && !this.level.target && /[\w>] +\w+$/.test(declared))
      this.addVariable(declared, opening, at + 1);
  }

  read(mark: string, at: number): void {
    const { level } = this;
    if ('([{'.includes(mark)) this.open(mark, at);
    else if (')]}'.includes(mark)) this.close(mark, at);
    else if (mark === '=') Object.assign(level, { target: this.code.slice(level.start, at).trim(), start: at + 1 });
    else if (mark === ',' || mark === ';') this.endPiece(at);
    else if (mark === '\n' && this.levels.length === 1) this.endPiece(at);
  }
}

/** In the order of the text. None lies inside another. */
export function slotsIn(language: Language, code: string): Slot[] {
  const comment = language === 'python' ? '#[^\\n]*' : String.raw`//[^\n]*|/\*.*?\*/`;
  // Elsewhere a statement goes on past the end of its line.
  const marks = language === 'python' ? MARKS : MARKS.replace(String.raw`,;\n]`, ',;]');
  const finder = new SlotFinder(code);
  for (const { 0: mark, index } of code.matchAll(new RegExp(`${comment}|${marks}`, 'gs'))) finder.read(mark, index);
  return finder.slots;
}
