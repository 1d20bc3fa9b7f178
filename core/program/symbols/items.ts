/** From symbols that a model wrote back to the student's own text. */
import { diffArrays } from 'diff';
import { applySplices } from '../../../sandboxes/splice.js';
import { spliceFor, type WordChange } from './spacing.js';
import { EDGE, isSlot, joinSymbols, type Transcript, textOfSymbol, type Word } from './transcript.js';

/** A symbol of a program in mid-repair, which need not parse. */
export interface Item {
  symbol: string;
  text: string;
  /** In the student's text. */
  position: number;
}

export function itemsOf({ symbols, words, wordOf }: Transcript, from = 0, to = symbols.length): Item[] {
  return symbols.slice(from, to).map((symbol, i) => {
    const { text, start } = words[wordOf[from + i] as number] as Word;
    return { symbol, text: isSlot(symbol) ? text : textOfSymbol(symbol), position: start };
  });
}

/** A slot is named for its number, as `local2`. */
export function plainText(symbol: string): string {
  return isSlot(symbol) ? symbol.replace(' ', '') : textOfSymbol(symbol);
}

/** A new symbol at a position, in the student's name for it if they have one. */
export function itemFor({ nameAt }: Transcript, symbol: string, position: number): Item {
  return { symbol, text: (isSlot(symbol) && nameAt(symbol, position, true)) || plainText(symbol), position };
}

/** A whole program's symbols, in the student's names. */
export function itemsFor(transcript: Transcript, symbols: readonly string[]): Item[] {
  const own = itemsOf(transcript);
  let at = 0;
  return diffArrays(transcript.symbols, [...symbols]).flatMap(({ added, removed, value }) => {
    if (added) return value.map((symbol) => itemFor(transcript, symbol, (own[Math.max(0, at - 1)] as Item).position));
    at += value.length;
    return removed ? [] : own.slice(at - value.length, at);
  });
}

export function wordsOfItems(items: readonly Pick<Item, 'symbol' | 'text'>[]): string[] {
  const body = items.filter(({ symbol }) => symbol !== EDGE);
  return joinSymbols(
    body.map(({ symbol }) => symbol),
    body.map(({ text }) => text),
  );
}

/** The runs of the student's words that differ from these. */
export function changesTo(transcript: Transcript, words: readonly string[]): WordChange[] {
  const own = transcript.words.slice(0, -1).map(({ text }) => text);
  const changes: WordChange[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(own, [...words])) {
    const last = changes.at(-1);
    if (added && last && last.at + last.removed === at) last.words = value;
    else if (added || removed) changes.push({ at, removed: removed ? value.length : 0, words: added ? value : [] });
    if (!added) at += value.length;
  }
  return changes;
}

/** The student's text, changed where these words differ from it. */
export function sourceWith(transcript: Transcript, words: readonly string[]): string {
  const splices = changesTo(transcript, words).map((change) => spliceFor(transcript, change));
  // Two changes at the marks of one line end would each lay it out.
  const apart = splices.filter(({ start }, i) => splices.slice(0, i).every(({ end }) => end <= start));
  return applySplices(transcript.program.source, apart);
}
