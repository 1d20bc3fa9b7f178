/** Separates a message's code from the words and the output around it. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { type Block, findBlocks, type IsId } from './fences.js';
import { type Line, MAX_SORTED_LINES, readLines, textOf, weightOf } from './kinds.js';
import { isChat, isChatWord, plainLine } from './lines.js';
import { sectionsOf } from './named-blocks.js';
import { assemble, type Piece, piecesIn } from './pieces.js';

/** What of a text was taken as its program. */
export interface Extraction {
  /** How many blocks it has, and those that were taken, counted from 1. */
  blocks: number;
  ran: number[];
  /** The lines that might have been meant as code, apart from whole blocks. */
  leftOut: string[];
}

export interface Split {
  /** Everything but code and output, with a line break wherever they were taken out. */
  prose: string;
  code: string | null;
  extraction: Extraction;
  /** Each block of code by itself, under the name that it was given, if any. */
  blocks: SourceFile[];
}

/** After the last line of code, this starts what the program printed. */
const RESULTS = /^((my|actual|expected|sample) )?(output|input|expected|result|error)s?:/i;
/** Spoilers and inline code do not span lines in every client, so some mark each line. */
const MARKED_LINE = /^(\|\||`)([^`\n]*)\1$/gm;

/** How a program starts, at the end of a line that began with words. The lookahead spares most places the lookbehind. */
const OPENING =
  /(?=[#dipv])(?<=^[^\n=;{}"`#]{1,300}[\p{L}\d?!.,:>)][ \t]+)(#include\s*[<"]|def \w+\(.*:$|(int|void) main\s*\(|public [\w<>[\], ]{1,80}[({]|import [\w.*]+;?$)/mu;
/** How students introduce a version that they have moved on from, and the one that they are at. */
const OLD = /\b(old(er)?|yesterday|before|previous(ly)?|earlier|original(ly)?|used to|last (time|night|week))\b/i;
const NEW = /\b(new(er)?|now|today|current(ly)?|latest|updated|changed)\b/i;
/** Words before a program are looked for this far. */
const MAX_ASIDE_CHARS = 2000;
const PARTING_WORDS = /(?<=^\})[ \t]+(?=(\p{L}[^\n;{}/]*)$)/gmu;

/** Puts an id that shares its line with the start of the code on a line of its own. */
function detachId(message: string, isId: IsId): string {
  const [all = '', id = '', rest = ''] = /^\s*(?:<@[!&]?\w+>\s*)?([^\s:]+):?[ \t]+([^\n]*)/.exec(message) ?? [];
  // A remark in brackets would pass for a call.
  if (isId(id) && /^\([\w +]*\)$/.test(rest)) return `${id}${message.slice(all.length)}`;
  const detached = isId(id) && /^[\w#/>]/.test(rest) && weightOf(readLines(rest)) > 0;
  return detached ? `${id}\n${message.slice(all.length - rest.length)}` : message;
}

/** Puts words that share a line with the first or last line of the code on a line of their own. */
function detachWords(message: string): string {
  const text = message.replace(PARTING_WORDS, (space, words: string) => (isChat(plainLine(words)) ? '\n' : space));
  const opening = OPENING.exec(text.slice(0, MAX_ASIDE_CHARS));
  if (!opening) return text;
  const before = text.slice(0, opening.index);
  const lines = readLines(before);
  const words = lines.at(-1) as Line;
  const isModifier = /^(from \S+|@[A-Z]\w+|async|final|abstract|static|signed|inline)$/i.test(
    words.bones.replace(/^[>.\d\s|:]+/, ''),
  );
  const isWords = /^(sentence|other)$/.test(words.kind) && !isModifier && !/^\W*\d+\W*$/.test(words.text);
  return isWords && weightOf(lines) === 0 ? `${before}\n${text.slice(opening.index)}` : text;
}

/** A closed block is the program as it stands, unless it plainly holds something else as well. */
function piecesOfBlock({ before, closed }: Block, lines: Line[]): Piece[] {
  if (lines.some(({ kind }) => kind === 'output')) return piecesIn(lines, ['output']);
  const isCode = ({ kind }: Line) => kind === 'code';
  const isWords = ({ kind, bones }: Line) => kind === 'sentence' && isChat(bones);
  const isAside = (line: Line) =>
    !/^(attached|blank)$/.test(line.kind) && (!closed || RESULTS.test(line.text) || isWords(line));
  const [first, last] = [lines.findIndex(isCode), lines.findLastIndex(isCode)];
  const start = lines.findLastIndex((line, i) => i < first && isWords(line)) + 1;
  const end = lines.findIndex((line, i) => last !== -1 && i > last && isAside(line));
  const kept = lines.slice(start, end === -1 ? undefined : end);
  const label = before.trimEnd().split('\n').at(-1) ?? '';
  return [{ lines: kept, adjoins: label === '', isOld: OLD.test(label) && !NEW.test(label) }];
}

function proseOf(lines: Line[], pieces: Piece[]): string {
  const code = new Set(pieces.flatMap((piece) => piece.lines));
  return textOf(lines.filter((line) => line.kind !== 'output' && !code.has(line)));
}

const codeOf = (lines: Line[]): string | null => textOf(lines).trimEnd() || null;

/** Whether a line outside any block is sure not to have been meant as code: it is chat, or names the problem. */
function isPlainWords({ text, kind, bones }: Line, isFirst: boolean, isId: IsId): boolean {
  if ((kind !== 'sentence' && kind !== 'other') || /\w[([]|=/.test(bones)) return false;
  return isChat(bones) || isChatWord(bones) || isId(text) || (isFirst && bones.split(/[\s:,!?*`]+/).some(isId));
}

function without(lines: readonly Line[], taken: ReadonlySet<Line>): Line[] {
  return lines.filter((line) => /[^\s>\p{Cf}]/u.test(line.text) && !taken.has(line));
}

const textsOf = (lines: readonly Line[]): string[] => lines.map(({ text }) => text);

/** A name with no code under it is dropped. */
function asFiles(blocks: readonly { name: string; lines: Line[] }[]): SourceFile[] {
  return blocks
    .flatMap(({ name, lines }) => (weightOf(lines) > 0 ? sectionsOf({ name, text: textOf(lines) }) : []))
    .filter(({ text }) => text !== '');
}

/** An id such as `switch` or `for-loops` reads like the start of a statement. Alone above the code, it is none. */
function markId(lines: Line[], isId: IsId): void {
  const [first, second] = lines.filter(({ kind }) => kind !== 'blank');
  if (first && second && /^\p{L}[\p{L}\d_. -]*$/u.test(first.text) && isId(first.text.trim())) first.kind = 'sentence';
}

function splitBare(message: string, isId: IsId): Split & { weight: number; lines: Line[] } {
  const lines = readLines(detachWords(detachId(message, isId)));
  markId(lines, isId);
  const pieces = piecesIn(lines, ['output', 'sentence']);
  const program = assemble(pieces);
  const leftOut = textsOf(
    without(lines, new Set(program)).filter((line) => !isPlainWords(line, line === lines[0], isId)),
  );
  const extraction = { blocks: 0, ran: [], leftOut };
  const blocks = asFiles([{ name: '', lines: program }]);
  return { prose: proseOf(lines, pieces), code: codeOf(program), extraction, blocks, weight: weightOf(program), lines };
}

export function splitMessage(message: string, isId: IsId): Split {
  const unmarked = !message.includes('```') && (message.match(MARKED_LINE)?.length ?? 0) > 2;
  const text = unmarked ? message.replace(MARKED_LINE, '$2') : message;
  const fenced = findBlocks(text, isId);
  if (!fenced) return splitBare(text, isId);

  const { blocks, after } = fenced;
  // The name of one file may be the problem's. Those of several are theirs alone.
  const [label = '', ...labels] = blocks.map(({ name }) => name).filter(Boolean);
  const outside = [...blocks.map(({ before }) => before), after].join('\n');
  const filled = blocks
    .filter(({ content }) => content !== '')
    .map((block) => ({ ...block, lines: readLines(block.content, MAX_SORTED_LINES / blocks.length) }));
  const pieces = filled.flatMap((block) =>
    piecesOfBlock(block, block.lines).map((piece) => ({ ...piece, name: block.name })),
  );
  const program = assemble(pieces);
  // The fence may hold only the error, or be the closing one alone.
  const bare = splitBare(outside, isId);
  if (bare.weight > Math.max(weightOf(program), program.length > 1 || weightOf(program) > 0 ? 1 : 0))
    return { ...bare, extraction: { ...bare.extraction, blocks: filled.length } };

  const taken = new Set(program);
  const ran = filled.flatMap(({ lines }, i) => (lines.some((line) => taken.has(line)) ? [i + 1] : []));
  // Whoever fences code has marked the rest as words, so only what is plainly code counts there.
  const leftOut = textsOf([
    ...ran.flatMap((number) => without(filled[number - 1]?.lines ?? [], taken)),
    ...bare.lines.filter(({ kind }) => kind === 'code'),
  ]);
  const open = blocks.at(-1)?.closed === false ? splitBare(blocks.at(-1)?.content ?? '', isId) : undefined;
  const id = labels.length === 0 && isId(label) ? [label] : [];
  const prose = [outside, ...(open?.code ? [open.prose] : []), ...id].join('\n');
  const extraction = { blocks: filled.length, ran, leftOut };
  return { prose, code: codeOf(program), extraction, blocks: asFiles(pieces.filter(({ isOld }) => !isOld)) };
}
