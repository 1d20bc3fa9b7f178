/** How programs become the embedding model's numbers, and how what it writes becomes words again. */
import {
  DEDENT,
  INDENT,
  isSlot,
  itemsFor,
  lexemes,
  NEWLINE,
  plainText,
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
  encode(program: Spelt): number[];
  /** `like` is the student's program, whose names are used. */
  decode(numbers: readonly number[], like: Transcript): string[];
}

/** The length that T5 is pretrained on. Attention costs its square, so the rest of a longer program is not read. */
export const MAX_SYMBOLS = 512;

export function ownSpelling(symbols: readonly string[]): Spelling {
  const vocabulary = new Vocabulary(symbols);
  return {
    size: symbols.length,
    encode: (program) => vocabulary.encode(program.symbols.slice(0, MAX_SYMBOLS)),
    decode(numbers, like) {
      const written = numbers.map((number) => vocabulary.symbolOf(number)).filter((symbol) => symbol !== UNKNOWN);
      return wordsOfItems(itemsFor(like, written));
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
  return {
    size: [...tokenizer.get_vocab(true).values()].reduce((most, number) => Math.max(most, number)) + 1,
    encode: ({ symbols }) => tokenizer.encode(wordsFor(symbols).join(' ')).ids.slice(0, MAX_SYMBOLS),
    decode(numbers, like) {
      const text = numbers.length > 0 ? tokenizer.decode([...numbers], { skip_special_tokens: true }) : '';
      const symbols = lexemes(like.program.grammar, text).flatMap((word) => symbolsFor(word.text));
      return wordsOfItems(itemsFor(like, symbols));
    },
  };
}
