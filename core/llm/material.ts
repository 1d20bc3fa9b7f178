/** What a model may be sent. Nothing here can reach a test or the reference. */

import { plainText, type Reply } from '../common/index.js';
import type { Problem } from '../problem/index.js';
import { GRAMMARS, type Grammar, lexemes } from '../program/index.js';

export type Assignment = Pick<Problem, 'title' | 'statement' | 'language' | 'forbid'> & {
  settings?: Pick<Problem['settings'], 'files'>;
};

/** Some 250 lines. With the statement and an answer of the same length, it fills a small model's context. */
export const MAX_PROGRAM_CHARS = 8000;
const MAX_STATEMENT_CHARS = 6000;

/** Changes each run of blanks and comments between two tokens. */
function withGaps(grammar: Grammar, code: string, change: (gap: string) => string): string {
  let [result, at] = ['', 0];
  for (const { text, start } of lexemes(grammar, code)) {
    result += change(code.slice(at, start)) + text;
    at = start + text.length;
  }
  return result + change(code.slice(at));
}

/** Every token stays on its line. Comments are where students write their names, and where orders to a model would be. */
export function withoutComments(grammar: Grammar, code: string): string {
  const comments = new RegExp(grammar.comment, 'g');
  return withGaps(grammar, code, (gap) =>
    gap
      .replace(comments, (comment) => comment.replace(/[^\n]/g, '') || ' ')
      .split('\n')
      .map((line, i, lines) => (i < lines.length - 1 ? '' : line))
      .join('\n'),
  );
}

/** A hint as text, less the student's comments on the lines that it quotes. */
export function hintWithoutComments({ language, settings }: Assignment, code: string, hint: Reply): string {
  const grammar = GRAMMARS[language];
  const remarks = new Set<string>();
  const collect = (gap: string): string => {
    for (const line of gap.split('\n')) if (/\p{L}/u.test(line)) remarks.add(line.trim());
    return gap;
  };
  // A compiler's error may quote another of the student's files.
  for (const text of [code, ...(settings?.files ?? []).map((file) => file.text)]) withGaps(grammar, text, collect);
  const clean = (quoted: string): string => [...remarks].reduce((rest, remark) => rest.replaceAll(remark, ''), quoted);
  return plainText(hint.map((block) => (block.kind === 'code' ? { ...block, text: clean(block.text) } : block)));
}

export function describeAssignment({ title, statement, language, forbid }: Assignment): string {
  const ruledOut = forbid.length > 0 ? `\nThe assignment rules out: ${forbid.join(', ')}.` : '';
  return `Problem: ${title} (in ${language})\n${statement.slice(0, MAX_STATEMENT_CHARS).trim()}${ruledOut}`;
}
