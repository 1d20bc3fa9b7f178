/** How programs become the embedding model's numbers, and how what it writes becomes words again. */
import { T5_LENGTH } from '../../../../models/embedding/network.js';
import { applyHunks, type Hunk } from '../../../../models/embedding/script.js';
import {
  DEDENT,
  EDGE,
  INDENT,
  isSlot,
  itemFor,
  itemsFor,
  itemsOf,
  lexemes,
  NEWLINE,
  plainText,
  positionOf,
  shapeOf,
  symbolsOfWord,
  type Transcript,
  UNKNOWN,
  Vocabulary,
  wordsOfItems,
} from '../../../program/index.js';

/** What a spelling reads of a program. */
export type Spelt = Pick<Transcript, 'symbols'>;

export interface Spelling {
  size: number;
  /** The most numbers that the encoder of a new model reads at once. */
  window: number;
  /** For each number, the brackets that it opens, less those that it closes. */
  nesting: number[];
  encode(program: Spelt): number[];
  /** `like` is the student's program, whose names are used. */
  decode(numbers: readonly number[], like: Transcript): string[];
  /** The words of the student's program, after hunks that change its numbers. */
  rewrite(own: Transcript, hunks: readonly Hunk[]): string[];
  /** Whether a number can be written at this place among those of the student's program. */
  allows(own: Transcript, number: number, at: number): boolean;
}

/** The rest of a longer program is not read. */
export const MAX_SYMBOLS = 4096;
/** Of a new network, which attends mostly to neighbours. Most programs of a first course fit. */
const OWN_WINDOW = 256;

const nestingOf = (symbol: string): number => Math.sign(shapeOf(symbol));

export function ownSpelling(symbols: readonly string[]): Spelling {
  const vocabulary = new Vocabulary(symbols);
  return {
    size: symbols.length,
    window: OWN_WINDOW,
    nesting: symbols.map(nestingOf),
    encode: (program) => vocabulary.encode(program.symbols.slice(0, MAX_SYMBOLS)),
    decode(numbers, like) {
      const written = numbers.map((number) => vocabulary.symbolOf(number)).filter((symbol) => symbol !== UNKNOWN);
      return wordsOfItems(itemsFor(like, written));
    },
    rewrite(own, hunks) {
      const make = (number: number, at: number) => itemFor(own, vocabulary.symbolOf(number), positionOf(own, at));
      return wordsOfItems(applyHunks(itemsOf(own), hunks, make));
    },
    allows(own, number, at) {
      const symbol = vocabulary.symbolOf(number);
      return isSlot(symbol)
        ? own.nameAt(symbol, positionOf(own, at), true) !== undefined
        : symbol !== UNKNOWN && symbol !== EDGE;
    },
  };
}

/** Tokenizers even out white space, so the layout that makes blocks is written with signs. */
const SIGNS: [mark: string, sign: string][] = [
  [NEWLINE, '¶'],
  [INDENT, '»'],
  [DEDENT, '«'],
];

function wordsFor(symbols: readonly string[]): string[] {
  const words = wordsOfItems(symbols.map((symbol) => ({ symbol, text: plainText(symbol) })));
  return words.map((word) => SIGNS.find(([mark]) => mark === word)?.[1] ?? word);
}

function symbolsFor(word: string): string[] {
  const [mark] = SIGNS.find(([, sign]) => sign === word) ?? [];
  const slot = word.replace(/\d+$/, ' $&');
  return mark ? [mark] : isSlot(slot) ? [slot] : symbolsOfWord(word);
}

/** The operators and other signs that a pretrained tokenizer must be able to spell. */
export function signsIn(programs: readonly Spelt[]): string[] {
  const words = new Set(programs.flatMap(({ symbols }) => wordsFor(symbols)));
  return [...new Set([...[...words].filter((word) => /^[^\p{L}\w"']+$/u.test(word)), '\\'])].sort();
}

/**
 * A pretrained backbone reads code as text. Its variables are numbered all the same, or it would learn past students'
 * names and write them. `file` is a `tokenizer.json`.
 */
export async function pretrainedSpelling(file: Buffer): Promise<Spelling> {
  const { Tokenizer } = await import('@huggingface/tokenizers');
  // Cleaning up would take the space out of `a . b` and `x != y`.
  const tokenizer = new Tokenizer(JSON.parse(file.toString()), { clean_up_tokenization_spaces: false });
  const vocabulary = [...tokenizer.get_vocab(true)];
  const nesting = Array<number>(vocabulary.reduce((most, [, number]) => Math.max(most, number), 0) + 1).fill(0);
  for (const [token, number] of vocabulary)
    nesting[number] = [...token].reduce((sum, sign) => sum + nestingOf(sign), 0);
  const encode = ({ symbols }: Spelt) => tokenizer.encode(wordsFor(symbols).join(' ')).ids.slice(0, MAX_SYMBOLS);
  const decode: Spelling['decode'] = (numbers, like) => {
    const text = numbers.length > 0 ? tokenizer.decode([...numbers], { skip_special_tokens: true }) : '';
    const symbols = lexemes(like.program.grammar, text).flatMap((word) => symbolsFor(word.text));
    return wordsOfItems(itemsFor(like, symbols));
  };
  return {
    size: nesting.length,
    window: T5_LENGTH,
    nesting,
    encode,
    decode,
    rewrite: (own, hunks) =>
      decode(
        applyHunks(encode(own), hunks, (number) => number),
        own,
      ),
    // A token may be any part of a word, so only whole programs can be judged.
    allows: () => true,
  };
}
