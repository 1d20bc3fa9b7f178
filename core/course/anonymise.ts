/** Takes names out of a past program. No list could hold every name in a comment, so every comment is emptied. */
import { type Lexeme, lex } from '../paste/lexemes.js';
import type { Problem } from './problem.js';
import type { Author } from './rows.js';

type Context = Pick<Problem, 'language' | 'reference' | 'tests'>;

/** gcc reads this one, and with -Wextra -Werror a program may not compile without it. */
const FALLS_THROUGH = /^\W*(?:(?:else|intentional(?:ly)?),? )?falls?[ -]?thr(?:ough|u)\W*$/i;
const TRIPLE_QUOTED = /^("""|''')[\s\S]*\1$/;
/** A shorter id, or a name of one word, could be anything in a string. */
const DISTINCTIVE = /@|\S\s+\S|^(?=.*\d).{6,}$/;

const lineEnds = (text: string): string => text.replace(/[^\n]/g, '');

/** Its marks and line ends stay, so that line numbers hold and a `//` is still an error in C90. */
function emptied(comment: string): string {
  if (comment.startsWith('#')) return '#';
  if (FALLS_THROUGH.test(comment)) return comment;
  if (comment.startsWith('//')) return comment.endsWith('\\') ? '//\\' : '//';
  return `/*${lineEnds(comment)}${comment.length > 3 && comment.endsWith('*/') ? '*/' : ''}`;
}

/** Whether a Python string that is outside all brackets stands on lines of its own, as a docstring does. */
function standsAlone(lexemes: readonly Lexeme[], index: number): boolean {
  const [before, after] = [lexemes[index - 1], lexemes[index + 1]];
  const begins = !before || (before.text.includes('\n') && lexemes[index - 2]?.text !== '\\');
  return begins && (!after || after.text.includes('\n') || lexemes[index + 2]?.kind === 'comment');
}

/** Matches what identifies the author, unless the problem itself uses it. */
function patternFor({ student, name, email }: Author, code: string, { reference, tests }: Context): RegExp | undefined {
  const holds = (text: string, word: string) => text.toLowerCase().includes(word.toLowerCase());
  const words = [email, name, student]
    .flatMap((word) => (word && DISTINCTIVE.test(word) && holds(code, word) ? [word] : []))
    .filter((word) => !holds(reference, word) && !tests.some(({ expected }) => holds(expected, word)));
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return words.length > 0 ? new RegExp(escaped.join('|'), 'gi') : undefined;
}

/** Empties comments and docstrings, and takes the author's own name, email and id out of strings. */
export function anonymise(code: string, author: Author, problem: Context): string {
  const lexemes = lex(code, problem.language);
  const own = patternFor(author, code, problem);
  let depth = 0;
  return lexemes
    .map(({ kind, text }, index) => {
      if (kind === 'token' && '([{'.includes(text)) depth++;
      if (kind === 'token' && ')]}'.includes(text)) depth = Math.max(0, depth - 1);
      if (kind === 'comment') return emptied(text);
      if (kind !== 'string') return text;
      const quotes = problem.language === 'python' && depth === 0 && TRIPLE_QUOTED.exec(text)?.[1];
      if (quotes && standsAlone(lexemes, index)) return quotes + lineEnds(text) + quotes;
      return own ? text.replace(own, 'student') : text;
    })
    .join('');
}
