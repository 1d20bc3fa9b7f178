/** Takes names out of a past program. No list could hold every name in a comment, so every comment is emptied. */

import type { Suite } from '../../sandboxes/suite.js';
import { escapeRegExp } from '../common/index.js';
import { describeInput, type Problem } from '../problem/index.js';
import { type Fragment, scan } from '../program/index.js';
import type { Author } from './rows.js';

type Context = Pick<Problem, 'language' | 'reference' | 'statement' | 'tests' | 'starter' | 'suites'> & {
  suite?: Suite;
};

/** gcc reads this one, and with -Wextra -Werror a program may not compile without it. */
const FALLS_THROUGH = /^\W*(?:(?:else|intentional(?:ly)?),? )?falls?[ -]?thr(?:ough|u)\W*$/i;
const QUOTED = /^("""|'''|"|')[\s\S]*\1$/;
export const EMAIL = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
/** A variable that holds who wrote the program. */
const SIGNATURE = /^__(authors?|credits|copyright|maintainer|email|student\w*)__$/i;
/** An id or a name that is shorter could be part of any word. */
const MIN_DISTINCTIVE_CHARS = 6;
/** Not `student`, which many programs have as a name of their own. */
const STAND_IN = 'someone';

const lineEnds = (text: string): string => text.replace(/[^\n]/g, '');

/** Its marks and line ends stay, so that line numbers hold and a `//` is still an error in C90. */
function emptied(comment: string): string {
  if (comment.startsWith('#')) return '#';
  if (FALLS_THROUGH.test(comment)) return comment;
  if (comment.startsWith('//')) return comment.endsWith('\\') ? '//\\' : '//';
  return `/*${lineEnds(comment)}${comment.length > 3 && comment.endsWith('*/') ? '*/' : ''}`;
}

/** Whether a Python string that is outside all brackets stands on lines of its own, as a docstring does. */
function standsAlone(lexemes: readonly Fragment[], index: number): boolean {
  const start = /^[ru]$/i.test(lexemes[index - 1]?.text ?? '') ? index - 1 : index;
  const [before, after] = [lexemes[start - 1], lexemes[index + 1]];
  const begins = !before || (before.text.includes('\n') && lexemes[start - 2]?.text !== '\\');
  return begins && (!after || after.text.includes('\n') || lexemes[index + 2]?.kind === 'comment');
}

/** `Ann Lee` is also `Lee, Ann`, `ann_lee` and `AnnLee`. A name of one word could be anything. */
function spellingsOf({ student, name }: Author): string[] {
  const isId = student && student.length >= MIN_DISTINCTIVE_CHARS && /\d/.test(student);
  const names = [name, student].flatMap((each) => {
    const words = each && !/\d/.test(each) ? (each.match(/\p{L}+/gu) ?? []) : [];
    const ends = words.length < 2 ? [] : [words[0], words.at(-1)];
    return [words, ends, ends.toReversed()]
      .filter((order) => order.length > 1 && order.join('').length >= MIN_DISTINCTIVE_CHARS)
      .map((order) => order.join("[ _,.'-]{0,3}"));
  });
  return [...(isId ? [escapeRegExp(student)] : []), ...names];
}

/** Whether the problem itself has the text, in which case a correct program may need it. */
function isProblems(
  pattern: RegExp,
  { reference, statement, tests, starter = [], suites, suite = suites?.all }: Context,
): boolean {
  const files = [...starter, ...(suite?.tests ?? [])].map(({ text }) => text);
  const texts = [
    reference,
    statement,
    ...files,
    ...tests.flatMap(({ input, expected }) => [describeInput(input), expected]),
  ];
  return texts.some((text) => text.search(pattern) >= 0);
}

function withoutProse(code: string, problem: Context): string {
  const lexemes = scan(code, problem.language);
  const hide = (email: string) => (isProblems(new RegExp(escapeRegExp(email), 'i'), problem) ? email : STAND_IN);
  let [depth, signing] = [0, false];
  return lexemes
    .map(({ kind, text }, index) => {
      if (kind === 'token' && '([{'.includes(text)) depth++;
      if (kind === 'token' && ')]}'.includes(text)) depth = Math.max(0, depth - 1);
      if (kind === 'token' && SIGNATURE.test(text)) signing = true;
      if (kind === 'space' && depth === 0 && text.includes('\n')) signing = false;
      if (kind === 'comment') return emptied(text);
      if (kind !== 'string') return text;
      const isProse = signing || (problem.language === 'python' && depth === 0 && standsAlone(lexemes, index));
      const quotes = isProse && QUOTED.exec(text)?.[1];
      return quotes ? quotes + lineEnds(text) + quotes : text.replace(EMAIL, hide);
    })
    .join('');
}

/** Empties comments and docstrings, takes emails out of strings, and the authors' names and ids out of the rest. */
export function anonymise(code: string, authors: readonly Author[], problem: Context): string {
  return authors.flatMap(spellingsOf).reduce(
    (text, spelling) => {
      const pattern = new RegExp(spelling, 'gi');
      if (text.search(pattern) < 0 || isProblems(pattern, problem)) return text;
      return text.replace(pattern, (found, at: number) => {
        // A number stays one, so that `int id = 190001;` still compiles.
        if (/^\d+$/.test(found)) return '1'.repeat(found.length);
        const isMidWord = /^\p{Ll}/u.test(found) && /\p{L}/u.test(text.charAt(at - 1));
        return isMidWord ? found : /^\p{Lu}/u.test(found) ? 'Someone' : STAND_IN;
      });
    },
    withoutProse(code, problem),
  );
}
