/** How programs become the embedding model's numbers, and how what it writes becomes words again. */
import { itemsFor, wordsOfItems } from '../../symbols/items.js';
import { DEDENT, EDGE, INDENT, NEWLINE, type Transcript } from '../../symbols/transcript.js';
import { UNKNOWN, Vocabulary } from '../../symbols/vocabulary.js';
import { lexemes } from '../../syntax/tokens.js';

/** What a spelling reads of a program. */
export type Spelt = Pick<Transcript, 'symbols' | 'words'>;

export interface Spelling {
  size: number;
  encode(program: Spelt): number[];
  /** `like` is the student's program, whose names are used. */
  decode(numbers: readonly number[], like: Transcript): string[];
}

/** The length that T5 is pretrained on. Attention costs its square, so the rest of a longer program is not read. */
export const MAX_SYMBOLS = 512;

/** Variables are numbered, so programs that differ only in their names are one. */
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

function textsOf({ words }: Spelt): string[] {
  return words
    .filter(({ text }) => text !== EDGE)
    .map(({ text }) => SIGNS.find(([mark]) => mark === text)?.[1] ?? text);
}

/** The operators and other signs that a pretrained tokenizer must be able to spell. */
export function signsIn(programs: readonly Spelt[]): string[] {
  const words = new Set(programs.flatMap(textsOf));
  return [...new Set([...[...words].filter((word) => /^[^\p{L}\w"']+$/u.test(word)), '\\'])].sort();
}

/** A pretrained backbone reads the program's own words, without comments. `file` is a `tokenizer.json`. */
export async function pretrainedSpelling(file: Buffer): Promise<Spelling> {
  const { Tokenizer } = await import('@huggingface/tokenizers');
  // Cleaning up would take the space out of `a . b` and `x != y`.
  const tokenizer = new Tokenizer(JSON.parse(file.toString()), { clean_up_tokenization_spaces: false });
  return {
    size: [...tokenizer.get_vocab(true).values()].reduce((most, number) => Math.max(most, number)) + 1,
    encode: (program) => tokenizer.encode(textsOf(program).join(' ')).ids.slice(0, MAX_SYMBOLS),
    decode(numbers, like) {
      const text = numbers.length > 0 ? tokenizer.decode([...numbers], { skip_special_tokens: true }) : '';
      return lexemes(like.program.grammar, text).map(
        ({ text }) => SIGNS.find(([, sign]) => sign === text)?.[0] ?? text,
      );
    },
  };
}
