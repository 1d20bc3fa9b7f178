/** What an editor, a console or a chat client puts at the start of each line. */

const QUOTE = /^>(?!>>) ?/;
const NUMBERED = /^[ \t]{0,8}(\d{1,5})( ?[|│]|[:.)])?/;
/** Of Python, IPython and JShell. The first is also how Discord quotes the rest of a message. */
const PROMPT = /^(>>>|In ?\[\d+\]:|jshell>)( |$)/;
const CONTINUATION = /^(\.\.\.|…| +\.\.\.[:>])( |$)/;

const isBlank = (line: string): boolean => line.trim() === '';
const indentOf = (line: string): number => line.length - line.trimStart().length;
const numberOf = (line: string): number => Number(NUMBERED.exec(line)?.[1]);

export const isPrompted = (line: string): boolean => PROMPT.test(line);

export function withoutQuotes(lines: string[]): string[] {
  return lines.every((line) => isBlank(line) || QUOTE.test(line))
    ? lines.map((line) => line.replace(QUOTE, ''))
    : lines;
}

/** The lines of one unbroken count, without their numbers and the gap after them. */
function unnumbered(lines: string[]): string[] {
  const width = String(numberOf(lines.at(-1) ?? '')).length;
  const ragged = lines.map((line) => line.replace(NUMBERED, ''));
  const padded = lines.map((line, i) => ragged[i]?.slice(width - String(numberOf(line)).length) ?? '');
  // Numbers may be padded on their right. Read the wrong way, lines are left of the first or one column out.
  const strays = (texts: string[]) => {
    const spaces = texts.filter((text) => !isBlank(text)).map((text) => text.search(/[^ ]/));
    const [first = 0] = spaces;
    return spaces.some((each) => each < first) ? Infinity : spaces.filter((each) => (each - first) % 2).length;
  };
  const fits = padded.every((text, i) => text.trim() === ragged[i]?.trim() && !/^\S/.test(text));
  const isRightAligned = new Set(lines.map((line) => NUMBERED.exec(line)?.[0].length)).size === 1;
  const texts = fits && !isRightAligned && strays(padded) < strays(ragged) ? padded : ragged;
  const gap = Math.min(...texts.filter((text) => !isBlank(text)).map(indentOf));
  return texts.map((text) => text.slice(gap));
}

/** Takes the numbers from each stretch of lines that counts up by one. */
function withoutCounts(lines: string[]): string[] {
  const stretches: string[][] = [];
  for (const [i, line] of lines.entries()) {
    if (numberOf(line) === numberOf(lines[i - 1] ?? '') + 1) stretches.at(-1)?.push(line);
    else stretches.push([line]);
  }
  return stretches.flatMap((stretch) => (stretch.length > 1 ? unnumbered(stretch) : stretch));
}

/** Editors in a browser copy each number as a line of its own: above its line, or all together at the top. */
function withoutNumberLines(lines: string[]): string[] {
  const counted = lines.findIndex((line, i) => line.trim() !== String(i + 1));
  if (counted > 2) return lines.slice(counted);
  const alternates = lines.length > 4 && lines.every((line, i) => i % 2 === 1 || line.trim() === String(i / 2 + 1));
  return alternates ? lines.filter((_, i) => i % 2 === 1) : lines;
}

export function withoutGutter(lines: string[]): string[] {
  const body = lines.filter((line) => !isBlank(line));
  // A blank line may have lost its number, or never have been counted.
  const counts = (line: string, i: number) => i === 0 || numberOf(line) > numberOf(body[i - 1] ?? '');
  const span = numberOf(body.at(-1) ?? '') - numberOf(body[0] ?? '');
  if (body.length < 2 || !body.every(counts) || !(span < lines.length)) return withoutNumberLines(lines);
  const bare = unnumbered(body).values();
  const texts = lines.map((line) => (isBlank(line) ? '' : (bare.next().value as string)));
  // After a number, an operator would make the line an expression.
  return /^\s*([a-z_@#"']|\/[/*])/i.test(texts.find((text) => !isBlank(text)) ?? '') ? texts : lines;
}

/** A call with arguments, typed to try out a function of the session, is no part of the program. */
function isTrial(typed: string, defined: Set<string>): boolean {
  return defined.has(/^(?:print\()?(\w+)\((?!\))/.exec(typed)?.[1] ?? '') && !typed.endsWith('{');
}

/** What was typed into a console, without its prompts and answers. */
export function withoutPrompts(lines: string[], defined: Set<string>): string[] {
  if (!isPrompted(lines.find((line) => !isBlank(line)) ?? '')) return lines;
  const isMarked = (line: string) => PROMPT.test(line) || CONTINUATION.test(line);
  if (lines.filter(isMarked).length === 1) return lines.map((line) => line.replace(PROMPT, ''));
  // IDLE has no prompt for the further lines of a block.
  let inBlock = false;
  return lines.flatMap((line) => {
    if (PROMPT.test(line)) {
      const typed = line.replace(PROMPT, '');
      inBlock = /:\s*(#[^:]*)?$/.test(typed);
      return isTrial(typed, defined) ? [] : [typed];
    }
    if (CONTINUATION.test(line)) return [line.replace(CONTINUATION, '')];
    inBlock &&= /^(\s|$|el(se|if)\b|except\b|finally\b)/.test(line);
    return inBlock ? [line] : [];
  });
}

/** Line for line, what is behind any margin. This is for finding a program, whose margins `tidyCode` then removes. */
export function behindMargins(lines: string[]): string[] {
  const unquoted = lines.map((line) => line.replace(QUOTE, ''));
  return withoutCounts(unquoted).map((line) => line.replace(PROMPT, '').replace(CONTINUATION, ''));
}
