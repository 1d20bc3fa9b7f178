/** From a change of symbols to an edit of the student's text. */
import { append } from '../../../sandboxes/collections.js';
import { applySplices } from '../../../sandboxes/splice.js';
import { type Edit, editOf, piece } from '../edits/edit.js';
import { replaceRange } from '../edits/expressions.js';
import { deleteStatement, initialise, insertStatements, replaceStatements } from '../edits/statements.js';
import { statementAt } from '../syntax/program.js';
import { type Body, bodiesIn, type Statement } from '../syntax/statements.js';
import { parsesCleanly } from '../syntax/tree.js';
import { itemFor, itemsOf } from './items.js';
import { layOut, spliceFor, touchesMark, type WordChange } from './spacing.js';
import { DEDENT, INDENT, joinSymbols, NEWLINE, type Transcript, type Word } from './transcript.js';

/** Replaces `removed` symbols of a transcript, from the one at `at`. */
export interface SymbolChange {
  at: number;
  removed: number;
  symbols: string[];
}

/** A place between the statements of a body. */
interface Gap {
  body: Body;
  index: number;
}

/** The words that the change touches, without those at either end that it leaves as they were. */
function inWords(transcript: Transcript, change: SymbolChange): WordChange {
  const { words, wordOf } = transcript;
  const end = change.at + change.removed;
  // A digit may join the number before it.
  const [first, last] = [wordOf[Math.max(0, change.at - 1)] as number, wordOf[end] as number];
  const { start } = words[wordOf[change.at] as number] as Word;
  const all = [
    ...itemsOf(transcript, wordOf.indexOf(first), change.at),
    ...change.symbols.map((symbol) => itemFor(transcript, symbol, start)),
    ...itemsOf(transcript, end, wordOf.lastIndexOf(last) + 1),
  ];
  const added = joinSymbols(
    all.map(({ symbol }) => symbol),
    all.map(({ text }) => text),
  );
  let [at, next] = [first, last + 1];
  while (at < next && added[0] === words[at]?.text && added.shift()) at++;
  while (next > at && added.at(-1) === words[next - 1]?.text && added.pop()) next--;
  return { at, removed: next - at, words: added };
}

/** The same insertion or deletion, made earlier and earlier: `b); f(` after `f(` is `f(b);` before it. */
function* shifts(words: readonly Word[], change: WordChange): Generator<WordChange> {
  let { at, removed, words: added } = change;
  for (;;) {
    yield { at, removed, words: added };
    const last = removed === 0 ? added.at(-1) : added.length === 0 && words[at + removed - 1]?.text;
    if (!last || last !== words[at - 1]?.text) return;
    at--;
    if (removed === 0) added = [last, ...added.slice(0, -1)];
  }
}

/** The gaps at each word. Bodies that end together have one mark each, the innermost first. */
function findGaps({ program, words }: Transcript): Map<number, Gap[]> {
  const tokens = [...words.entries()].filter(([, { start, end }]) => end > start);
  const starting = new Map(tokens.map(([i, { start }]) => [start, i]));
  const ending = new Map(tokens.map(([i, { end }]) => [end, i]));
  const gaps = new Map<number, Gap[]>();
  const add = (word: number | undefined, gap: Gap): void => {
    if (word !== undefined) append(gaps, word, gap);
  };
  for (const body of program.routines.flatMap((routine) => bodiesIn(routine.body)).reverse()) {
    if (body.form === 'chain') continue;
    for (const [index, { start }] of body.statements.entries()) add(starting.get(start), { body, index });
    const [last, gap] = [ending.get(body.end), { body, index: body.statements.length }];
    if (last === undefined) continue;
    if (program.grammar.braces) {
      add(body.form === 'block' ? last : last + 1, gap);
      continue;
    }
    let mark = last + 2;
    while (words[mark]?.text === DEDENT && gaps.has(mark)) mark++;
    add(mark, gap);
  }
  return gaps;
}

/** Builds edits of one program. Whole statements are laid out as their author would have, and switched on cheaply. */
export class EditWriter {
  private readonly gaps: Map<number, Gap[]>;

  constructor(private readonly transcript: Transcript) {
    this.gaps = findGaps(transcript);
  }

  /** Null if the result would not parse. */
  write(change: SymbolChange): Edit | null {
    return this.writeWords(inWords(this.transcript, change));
  }

  writeWords(plain: WordChange): Edit | null {
    const { program, words } = this.transcript;
    if (plain.removed === 0 && plain.words.length === 0) return null;
    const splice = spliceFor(this.transcript, plain);
    const result = applySplices(program.source, [splice]);
    if (!program.hasErrors && !parsesCleanly(program.grammar, result)) return null;
    for (const shifted of shifts(words, plain)) {
      const edit = this.ofStatements(shifted);
      if (edit) return edit;
    }
    if (touchesMark(this.transcript, plain)) return editOf(program, [piece(splice.start, splice.end, splice.text)]);
    return this.ofFirstValue(plain) ?? replaceRange(program, splice, splice.text);
  }

  private ofStatements({ at, removed, words }: WordChange): Edit | null {
    const { program } = this.transcript;
    const isWhole =
      (words.length === 0 || [';', '}', NEWLINE, DEDENT].includes(words.at(-1) ?? '')) && isBalanced(words);
    const ends = this.gaps.get(at + removed) ?? [];
    const from = this.gaps.get(at)?.findLast(({ body }) => ends.some((end) => end.body === body));
    if (!isWhole || !from || /^(else|elif)$/.test(words[0] ?? '')) return null;
    const text = layOut(program, [], words);
    const old = from.body.statements.slice(from.index, ends.find(({ body }) => body === from.body)?.index);
    const [first, last] = [old[0], old.at(-1) as Statement];
    if (!first) return insertStatements(program, from.body, from.index, text);
    if (text !== '') return replaceStatements(program, first, last, text);
    return first === last ? deleteStatement(program, first) : null;
  }

  private ofFirstValue({ at, removed, words }: WordChange): Edit | null {
    const { program } = this.transcript;
    if (removed > 0 || words[0] !== '=' || words.includes(',') || words.includes(';')) return null;
    const start = this.transcript.words[at - 1]?.start;
    const name = program.variables.find(({ binding }) => binding?.name.start === start)?.binding?.name;
    const declaration = name && statementAt(program, name);
    if (declaration?.kind !== 'declaration' || !name) return null;
    return initialise(program, declaration, name, layOut(program, [], words.slice(1)));
  }
}

/** No bracket or block is closed that was not opened here. */
function isBalanced(words: readonly string[]): boolean {
  let depth = 0;
  for (const word of words) {
    depth += Number(['(', '[', '{', INDENT].includes(word)) - Number([')', ']', '}', DEDENT].includes(word));
    if (depth < 0) return false;
  }
  return depth === 0;
}
