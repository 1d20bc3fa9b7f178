/** The names that students give to blocks of code, which may make them several files. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';

const NAME = String.raw`((?:[\w-]{1,60}[/\\]){0,8}\w[\w-]{0,80}\.(?:py|java|c|h|cpp|cc|cxx|hh|hpp|hxx|tpp))`;
/** At the end of the words above a block: bare, in bold or in backticks. */
const LABEL = new RegExp(String.raw`(?<![\w./\\<"-])[*_\x60]{0,3}${NAME}[*_\x60]{0,3}(?: file)?[:*_ ]{0,4}$`, 'i');
/** As in `python bob.py`, `java:Bob.java` or `c title="bob.h"`. */
const INFO = new RegExp(`^(?:[a-z+3]{1,7}[ :]+)?(?:(?:title|file|filename|name)=)?["']?${NAME}["']?$`, 'i');
/** A line that is only a name, or a comment that is. */
const HEADING = new RegExp(
  String.raw`^(?<comment>#|//|/\*)?[ *=#-]{0,40}(?:file(?: ?name)?:? *)?${NAME}[ *=:-]{0,40}/?$`,
  'i',
);

const MAX_LABEL_CHARS = 200;

export const nameInInfo = (info: string): string | undefined => INFO.exec(info)?.[1];

/** The name that some words end in, and the words without it. */
export function takeLabel(words: string): { name: string; rest: string } {
  const text = words.trimEnd();
  const match = LABEL.exec(text.slice(-MAX_LABEL_CHARS));
  return match ? { name: match[1] as string, rest: text.slice(0, -match[0].length) } : { name: '', rest: words };
}

export function isHeadedByComment({ text }: SourceFile): boolean {
  return HEADING.exec(text.trimStart().split('\n', 1).join('').trimEnd())?.groups?.comment !== undefined;
}

/** Cuts a block wherever a line names a file. A comment stays in its file, as it may be there in the student's own. */
export function sectionsOf({ name, text }: SourceFile): SourceFile[] {
  const sections = [{ name, lines: [] as string[] }];
  let isAtTop = true;
  for (const line of text.split('\n')) {
    const heading = HEADING.exec(line.trimEnd());
    const current = sections.at(-1) as (typeof sections)[number];
    if (heading && isAtTop) current.name ||= heading[2] as string;
    else if (heading && heading[2] !== current.name) sections.push({ name: heading[2] as string, lines: [] });
    if (sections.at(-1) !== current) isAtTop = true;
    if (heading && !heading.groups?.comment) continue;
    sections.at(-1)?.lines.push(line);
    isAtTop &&= line.trim() === '';
  }
  return sections.map((section) => ({ name: section.name, text: section.lines.join('\n').trimEnd() }));
}
