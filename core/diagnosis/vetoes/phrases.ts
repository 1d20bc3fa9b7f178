/**
 * Cuts a program into phrases: a simple statement, one name of a declaration, or the head of a block. It uses no
 * parser, so it reads a program that does not compile, and braces and line breaks show only as depth.
 */
import { type Grammar, type Lexeme, lexemes } from '../../program/index.js';

export interface Phrase {
  words: string[];
  /** The blocks around it. */
  depth: number;
  /** Where it ends in the text. */
  end: number;
  /** The name that it declares, if it is a declaration. */
  declares?: string | undefined;
}

const setOf = (words: string) => new Set(words.split(' '));

export const TYPES = setOf(
  'auto bool boolean char const double final float int long short signed size_t static string String unsigned var void',
);
const HEADS = setOf('if else for while switch do elif def class try except finally with');

export const isWord = (text: string): boolean => /^[\p{L}_$][\p{L}\w$]*$/u.test(text);

const nesting = (text: string): number =>
  Number(['(', '[', '{'].includes(text)) - Number([')', ']', '}'].includes(text));
const endOf = (token: Lexeme | undefined): number => (token ? token.start + token.text.length : 0);

function phraseOf(tokens: Lexeme[], depth: number): Phrase {
  return { words: tokens.map(({ text }) => text), depth, end: endOf(tokens.at(-1)) };
}

/** `int a, b = 0;` is read as `int a;` and `int b = 0;`. Any other statement is left whole. */
function statementOf(tokens: Lexeme[], depth: number): Phrase[] {
  const typeLength = tokens.findIndex(({ text }) => !TYPES.has(text));
  const last = tokens.at(-1) as Lexeme;
  if (typeLength < 1 || last.text !== ';') return [phraseOf(tokens, depth)];
  const declarators: Lexeme[][] = [[]];
  let open = 0;
  for (const token of tokens.slice(typeLength, -1)) {
    open += nesting(token.text);
    if (open === 0 && token.text === ',') declarators.push([]);
    else declarators.at(-1)?.push(token);
  }
  return declarators.map((own) => ({
    ...phraseOf([...tokens.slice(0, typeLength), ...own, last], depth),
    declares: own.find(({ text }) => isWord(text))?.text,
  }));
}

function byBraces(tokens: Lexeme[], source: string): Phrase[] {
  const phrases: Phrase[] = [];
  /** A block with no braces ends with its first statement. */
  const blocks: { isIf: boolean; braced: boolean }[] = [];
  let current: Lexeme[] = [];
  let open = 0;

  function flush(): void {
    if (current.length > 0) phrases.push(...statementOf(current, blocks.length));
    [current, open] = [[], 0];
  }
  function leaveUnbraced(next: string | undefined): void {
    while (blocks.at(-1)?.braced === false) if (blocks.pop()?.isIf && next === 'else') return;
  }

  for (const [at, token] of tokens.entries()) {
    const { text } = token;
    const next = tokens[at + 1];
    const first = (current[0] ?? token).text;
    if (text === '{' && open === 0 && current.at(-1)?.text !== '=') {
      const head = current.length === 0 && blocks.at(-1)?.braced === false ? blocks.pop() : undefined;
      flush();
      blocks.push({ isIf: head?.isIf ?? false, braced: true });
    } else if (text === '}' && open === 0) {
      flush();
      if (!(blocks.pop()?.isIf && next?.text === 'else')) leaveUnbraced(next?.text);
    } else {
      current.push(token);
      open = Math.max(0, open + nesting(text));
      if (first === '#') {
        if (source.slice(endOf(token), next?.start).includes('\n')) flush();
      } else if (text === ';' && (open === 0 || first !== 'for')) {
        flush();
        leaveUnbraced(next?.text);
      } else if (
        HEADS.has(first) &&
        open === 0 &&
        (text === ')' || text === 'do' || (text === 'else' && next?.text !== 'if'))
      ) {
        const isIf = current.some((each) => each.text === 'if');
        flush();
        blocks.push({ isIf, braced: false });
      }
    }
  }
  flush();
  return phrases;
}

function byIndentation(tokens: Lexeme[], source: string): Phrase[] {
  const phrases: Phrase[] = [];
  const indents: number[] = [];
  let current: Lexeme[] = [];
  let [open, depth] = [0, 0];
  for (const [at, token] of tokens.entries()) {
    const gap = source.slice(endOf(tokens[at - 1]), token.start);
    if (current.length === 0 && (at === 0 || gap.includes('\n'))) {
      const indent = gap.length - gap.lastIndexOf('\n');
      while (indent <= (indents.at(-1) ?? 0)) indents.pop();
      depth = indents.push(indent) - 1;
    }
    current.push(token);
    open = Math.max(0, open + nesting(token.text));
    const endsHead = token.text === ':' && HEADS.has((current[0] as Lexeme).text);
    const next = tokens[at + 1];
    if (!next || (open === 0 && (endsHead || source.slice(endOf(token), next.start).includes('\n')))) {
      phrases.push(phraseOf(current, endsHead ? depth++ : depth));
      current = [];
    }
  }
  return phrases;
}

export function phrasesOf(grammar: Grammar, source: string): Phrase[] {
  return (grammar.braces ? byBraces : byIndentation)(lexemes(grammar, source), source);
}
