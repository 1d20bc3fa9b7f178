/** How the files of a program include each other, as far as their directives show. */
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { SourceFile } from '../sandbox.js';
import { INCLUDE, uncommented } from './lexer.js';

const COMPUTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]+\w/m;
const GUARD = /^(\s*#\s*(?:ifndef\s+|if\s*!\s*defined[\s(]+)(\w+)\)?\s*#\s*define\s+\2\b.*)([\s\S]*)#\s*endif\s*$/;
const FILE_PRAGMA = /^\s*#\s*pragma\s+(once|GCC system_header)\b/;
const LINE = /^#line (\d+) "(.*)"$/;
/** Sources and headers. Any other file, such as a table of macro calls, is read each time that it is included. */
export const CODE_NAME = /\.(h|hh|hpp|hxx|tpp|c|cc|cpp|cxx)$/;

export interface Include {
  file: SourceFile;
  /** Tells the compiler where to look, if the file is not beside the one that includes it. */
  flags: string[];
}

/** The includes in a text, which lies at the path `from`, that name one of the files. */
export function includesIn(text: string, from: string, files: readonly SourceFile[]): Include[] {
  if (!text.includes('include')) return [];
  return [...uncommented(text).matchAll(INCLUDE)].flatMap(([, written = '', closer]) => {
    const quoted = closer === '"';
    const near = quoted && files.find(({ name }) => name === posix.join(posix.dirname(from), written));
    if (near) return [{ file: near, flags: [] }];
    const path = posix.normalize(written);
    const file = files.find(({ name }) => name === path) ?? files.find(({ name }) => name.endsWith(`/${path}`));
    if (!file || (!quoted && existsSync(`/usr/include/${path}`))) return [];
    return [{ file, flags: [quoted ? '-iquote' : '-idirafter', `./${file.name.slice(0, -path.length)}`] }];
  });
}

/** The file and all that it includes, directly or not, with the flags that find them. */
export function closureOf(start: SourceFile, files: readonly SourceFile[]): { read: SourceFile[]; flags: string[] } {
  const read = new Set([start]);
  const flags = new Map<string, string[]>();
  for (const { name, text } of read) {
    for (const include of includesIn(text, name, files)) {
      read.add(include.file);
      flags.set(include.flags.join(), include.flags);
    }
  }
  const isUnknown = [...read].some(({ text }) => COMPUTED_INCLUDE.test(text));
  return { read: [...(isUnknown ? files : read)], flags: [...flags.values()].flat() };
}

/** The numbers, from 0, of the lines that make up a header's include guard. */
function guardLines(code: string): Set<number> {
  const [, head, , body = ''] = GUARD.exec(code) ?? [];
  if (head === undefined) return new Set();
  const linesIn = (text: string) => text.split('\n').length;
  const opening = head.split('\n').flatMap((line, at) => (line.trim() ? [at] : []));
  return new Set([...opening, linesIn(head + body) - 1]);
}

/**
 * The files as one text, with each local include replaced by its file and with `#line` to keep every place. Those in
 * `seen` are left out. `label` gives the name by which the compiler reports a file.
 */
export function flatten(
  starts: readonly SourceFile[],
  files: readonly SourceFile[],
  label: (name: string) => string = (name) => name,
  seen = new Set<string>(),
): string {
  function expand({ name, text }: SourceFile): string {
    if (seen.has(name)) return '';
    seen.add(name);
    const code = uncommented(text);
    const guard = guardLines(code);
    const originals = text.replace(/^\uFEFF/, '').split('\n');
    let place = { line: 0, name };
    const lines = code.split('\n').map((line, at) => {
      place.line++;
      const [, number, named] = LINE.exec(line) ?? [];
      if (named) place = { line: Number(number) - 1, name: named };
      if (named) return `#line ${number} "${label(named)}"`;
      if (guard.has(at) || FILE_PRAGMA.test(line)) return '';
      const [include] = includesIn(line, name, files);
      if (!include || !CODE_NAME.test(include.file.name)) return originals[at];
      return `${expand(include.file)}#line ${place.line + 1} "${label(place.name)}"`;
    });
    return `#line 1 "${label(name)}"\n${lines.join('\n')}\n`;
  }
  return starts.map(expand).join('');
}
