/** Finds statements by the lines on which they stand. */
import { lineAt, type Program, type Statement } from '../../program/index.js';

/** The statements that reach over a line, the innermost first. */
export function enclosing({ statements, source }: Program, line: number): Statement[] {
  return statements.filter(({ start, end }) => lineAt(source, start) <= line && line <= lineAt(source, end)).reverse();
}

/** The outermost statement that ends above a line, with no word between the two. */
export function statementAbove({ statements, source, tokens }: Program, line: number): Statement | undefined {
  const word = tokens.findLast(({ text, start }) => /\w/.test(text) && lineAt(source, start) < line);
  return (
    word && statements.find(({ start, end }) => start <= word.start && word.end <= end && lineAt(source, end) < line)
  );
}
