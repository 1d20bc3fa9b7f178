import { isCode, isOutput, isProse } from './lines.js';

export interface Split {
  /** Everything but the code, with a line break wherever code was taken out. */
  prose: string;
  code: string | null;
}

/** Whether some words are exactly a problem's id. */
type IsId = (words: string) => boolean;

/** A fence may be left open. One that has a quote mark straight after it is inside a string. */
const FENCE = /(`{3,8})([\s\S]*?)(?:\1`{0,8}(?!["'])|`{0,2}$)/g;
/** Marks that people use in place of a fence: tildes, acute accents, one or two backticks. */
const MAKESHIFT_FENCE = /(~{3,8}|´{3,8}|`{1,2})([\s\S]*?)\1/g;
/** Quotes count only around the whole of the code, or a docstring would be taken for a block. */
const QUOTE_FENCE = /^(['‘’]{3}|["“”]{3})\w*\s*$/;
const LANGUAGE_TAG = /^(c|cpp|c\+\+|java|py|python3?)[ \t]+(?=[A-Za-z#/])/i;
const FIRST_WORD_OF_CODE = /^(int|void|char|float|double|long|bool|boolean|String|public|private|static|pass)$/;

/** Without the line that opens the fence, unless the code starts on it. */
function blockContent(raw: string, isId: IsId): { id: string; code: string } {
  const [opening = '', ...rest] = raw.split('\n');
  const word = opening.trim();
  if (isId(word)) return { id: word, code: rest.join('\n') };
  const isTag = rest.length > 0 && /^[\w+#.-]*$/.test(word) && !FIRST_WORD_OF_CODE.test(word);
  if (!isTag) return { id: '', code: raw.replace(/^ (?! )/, '').replace(LANGUAGE_TAG, '') };
  const [first = '', ...others] = rest;
  return isId(first) ? { id: first, code: others.join('\n') } : { id: '', code: rest.join('\n') };
}

function weight(code: string): number {
  const lines = code.trim().split('\n');
  return lines.some(isOutput) && !isCode(lines[0] ?? '') ? 0 : lines.filter(isCode).length;
}

/** Of several blocks the one with most code is the program. The others hold output, or an excerpt. */
function splitFenced(message: string, fence: RegExp, isId: IsId): Split {
  const blocks: string[] = [];
  const prose = message.replace(fence, (_all, _fence, raw: string) => {
    const { id, code } = blockContent(raw, isId);
    blocks.push(code.trimEnd());
    return `\n${id}\n`;
  });
  const [best] = blocks
    .filter((code) => code !== '' && !isOutput(code))
    .map((code) => ({ code, weight: weight(code) }))
    .sort((a, b) => b.weight - a.weight || b.code.length - a.code.length);
  return { prose, code: best?.code ?? null };
}

/** Puts an id that shares its line with the start of the code on a line of its own. */
function detachId(message: string, isId: IsId): string {
  const [, id = '', rest = ''] = /^\s*([^\s:]+):?[ \t]+([^\n]*)/.exec(message) ?? [];
  const detached = isId(id) && /^[\w#/]/.test(rest) && isCode(rest);
  return detached ? `${id}\n${message.slice(message.indexOf(rest, message.indexOf(id) + id.length))}` : message;
}

/** Comments and a docstring above the first line of code belong to the program. */
function startOfCode(lines: string[], first: number): number {
  const quotes = lines.filter((line) => QUOTE_FENCE.test(line));
  const opener = lines.slice(0, first).findIndex((line) => /^\s*(#|"""|''')/.test(line));
  const fenced = quotes.length > 0 && opener === first - 1 && QUOTE_FENCE.test(lines[opener] ?? '');
  return opener === -1 || fenced ? first : opener;
}

function splitBare(message: string, isId: IsId): Split {
  const lines = detachId(message, isId).split('\n');
  const first = lines.findIndex(isCode);
  if (first === -1) return { prose: message, code: null };

  const start = startOfCode(lines, first);
  const quoted = start === first && QUOTE_FENCE.test(lines[start - 1] ?? '');
  const stop = quoted
    ? lines.findLastIndex((line) => QUOTE_FENCE.test(line))
    : lines.findIndex((line, index) => index > first && !/^\s/.test(line) && isOutput(line));
  let end = stop > first ? stop : lines.length;
  while (end > first + 1 && isProse(lines[end - 1] ?? '')) end--;

  const prose = [...lines.slice(0, start), ...lines.slice(end)].filter((line) => !QUOTE_FENCE.test(line));
  return { prose: prose.join('\n'), code: lines.slice(start, end).join('\n').trimEnd() };
}

/** Separates a message's code from the words around it. */
export function splitMessage(message: string, isId: IsId): Split {
  if (/```(?!["'])/.test(message)) return splitFenced(message, FENCE, isId);
  const bare = splitBare(message, isId);
  const makeshift = splitFenced(message, MAKESHIFT_FENCE, isId);
  // Backticks also mark names in prose and comments, so they are a fence only if no code is left outside them.
  const holdsAll = makeshift.code !== null && weight(makeshift.code) > 0 && weight(makeshift.prose) === 0;
  return holdsAll ? makeshift : bare;
}
