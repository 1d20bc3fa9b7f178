import { showControls } from './controls.js';

/** A reply as any platform can show it. Every string is literal text: renderers escape it, nothing here is markup. */
export type Reply = Block[];

export type Block = { kind: 'text'; parts: Part[] } | { kind: 'code'; language: string; text: string };

/**
 * A chat platform shows the id of one of its channels or accounts as a link to it, and `link` as an address.
 * `upload` is the name that a file came under, which may hold the student's.
 */
export type Part = string | { code: string; channel?: true; account?: true; link?: true; upload?: true };

export function say(...parts: Part[]): Reply {
  return [text(...parts)];
}

export function text(...parts: Part[]): Block {
  return { kind: 'text', parts };
}

export function inline(code: string): Part {
  return { code };
}

export function codeBlock(content: string, language = ''): Block {
  return { kind: 'code', language, text: content };
}

/** `1, 2 and 3`. */
export function listed(items: readonly (number | string)[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** Columns in a fixed-width block, which is the one kind of table that every platform has. */
export function table(rows: readonly (readonly string[])[]): Block {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: readonly string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return codeBlock(rows.map((row) => line(row).trimEnd()).join('\n'));
}

/** For terminals and JSON. */
export function plainText(reply: Reply): string {
  return reply
    .map((block) =>
      block.kind === 'code'
        ? showControls(block.text).replace(/^/gm, '    ')
        : showControls(block.parts.map((part) => (typeof part === 'string' ? part : `\`${part.code}\``)).join('')),
    )
    .join('\n');
}

/** For the hint log, which is exported under pseudonyms. */
export function loggedText(reply: Reply): string {
  const unnamed = (part: Part) => (typeof part !== 'string' && part.upload ? '[a file]' : part);
  return plainText(reply.map((block) => (block.kind === 'text' ? text(...block.parts.map(unnamed)) : block)));
}
