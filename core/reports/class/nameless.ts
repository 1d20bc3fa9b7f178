/** Takes whatever may say who wrote a program out of it, and out of all that is said about it. */
import { escapeRegExp, type Part, type Reply } from '../../common/index.js';
import { anonymise, EMAIL } from '../../course/index.js';
import { describeInput, type Problem, type SubmittedFiles } from '../../problem/index.js';
import { scan } from '../../program/index.js';

const WORD = /[\p{L}\p{N}]+/gu;
/** `Ann Lee` and `Rui de Sá`, but not a prompt's first word, or a text in capitals. */
const FULL_NAME = /(?<![\p{L}\p{N}])\p{Lu}\p{Ll}+(?: (?:\p{Ll}{2,3} )?\p{Lu}\p{Ll}+)+/gu;
const CAPITALISED = /\p{Lu}\p{Ll}+/gu;
/** A student number, perhaps with letters around it. */
const ID = /\d{5}/;
/** A part of a name that is shorter is too often a word or a variable. */
const MIN_NAME_CHARS = 3;
/** A name that is shorter could be part of any identifier. */
const MIN_DISTINCTIVE_CHARS = 6;
/** Prompts and headings are often in Title Case, as names are. */
const ORDINARY = new Set(
  `enter input output print read please type choose select invalid valid error found not number numbers value values result
   total sum average count size length first second last next the and for name menu option exit list array string`.split(
    /\s+/,
  ),
);

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/** What the problem itself says is nobody's name, and a program may need it. */
function problemText({ statement, reference, tests, starter = [] }: Problem): string {
  const ofTests = tests.flatMap(({ input, expected }) => [describeInput(input), expected]);
  return folded([statement, reference, ...starter.map(({ text }) => text), ...ofTests].join('\n'));
}

const partsOf = (name: string): string[] => folded(name).match(/\p{L}+|\p{N}+/gu) ?? [];

/** Whether a word is the whole of a name, or holds one of several parts, as `annLeeSum` does. */
function spellsAny(names: readonly string[]): (word: string) => boolean {
  const spellings = names.map(partsOf).filter((parts) => parts.join('').length >= MIN_DISTINCTIVE_CHARS);
  return (word) => {
    const joined = partsOf(word).join('');
    return spellings.some((parts) => (parts.length > 1 ? joined.includes(parts.join('')) : joined === parts[0]));
  };
}

/** The words of a program that are, or look like, a name, an id or an email. A chat name is often not the real one. */
function telltales(code: string, names: readonly string[], problem: Problem) {
  const fragments = scan(code, problem.language);
  const textOf = (kind: string) => fragments.flatMap((each) => (each.kind === kind ? each.text : [])).join('\n');
  const [strings, comments] = [textOf('string').replace(/\\./g, ' '), textOf('comment')];
  const tokens = [...new Set(textOf('token').split('\n'))];
  const ofCode = new Set(tokens.map(folded));
  const mayBeName = (word: string) => !ORDINARY.has(folded(word)) && !ofCode.has(folded(word));
  const guessedIn = (text: string) =>
    (text.match(FULL_NAME) ?? []).flatMap((name) => name.match(CAPITALISED) ?? []).filter(mayBeName);
  const parts = new Set(
    [...names, ...guessedIn(comments)].flatMap(partsOf).filter(({ length }) => length >= MIN_NAME_CHARS),
  );
  const holdsPart = (word: string) => (folded(word).match(/\p{L}+/gu) ?? []).some((part) => parts.has(part));
  const spells = spellsAny([
    ...names,
    ...(comments.match(FULL_NAME) ?? []).filter((name) => guessedIn(name).length > 0),
  ]);
  const authors = names.map((student) => ({ student }));
  // Whatever `anonymise` changes in the listing must change in the ladder too.
  const holdsName = (word: string) => spells(word) || anonymise(word, authors, problem) !== word;
  return {
    identifiers: tokens.filter((token) => wordsIn(token).length > 0 && holdsName(token)),
    words: [
      ...(strings.match(EMAIL) ?? []),
      ...guessedIn(strings),
      ...[...new Set(wordsIn(strings))].filter((word) => ID.test(word) || holdsPart(word) || holdsName(word)),
    ],
  };
}

export interface Veil {
  /** The same lines, with empty comments. */
  code(text: string): string;
  reply(reply: Reply): Reply;
  /** For a file's name, or any other text. */
  text(text: string): string;
}

/** `names` are the accounts and display names of the files' author. */
export function veilOver(files: SubmittedFiles, names: readonly string[], problem: Problem): Veil {
  const given = problemText(problem);
  const known = new Set(wordsIn(given));
  const standIns = new Map<string, string>();
  const found = files.map(({ text }) => telltales(text, names, problem));
  function hide(word: string, standIn: string): void {
    const isGiven = word.includes('@') ? given.includes(folded(word)) : known.has(folded(word));
    if (!isGiven) standIns.set(word, /^\d+$/.test(word) ? '1'.repeat(word.length) : standIn);
  }
  for (const word of found.flatMap(({ words }) => words)) hide(word, 'someone');
  // Numbered, so that two variables stay two.
  for (const [at, word] of [...new Set(found.flatMap(({ identifiers }) => identifiers))].entries())
    hide(word, at === 0 ? 'someone' : `someone${at + 1}`);
  for (const [at, { name }] of files.entries()) {
    const isGiven = name === '' || problem.starter?.some((file) => file.name === name);
    if (!isGiven) standIns.set(name, `file${at + 1}${/\.\w+$/.exec(name)?.[0] ?? ''}`);
  }
  const longestFirst = [...standIns.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  // In `"\nAnn"` the name starts after the escape.
  const pattern = new RegExp(`(?<=^|[^\\p{L}\\p{N}]|\\\\.)(?:${longestFirst.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
  const text = (whole: string) =>
    standIns.size > 0 ? whole.replace(pattern, (word) => standIns.get(word) ?? '') : whole;
  const part = (each: Part): Part => (typeof each === 'string' ? text(each) : { code: text(each.code) });
  const authors = names.map((name) => ({ student: name }));
  return {
    text,
    code: (code) => anonymise(text(code), authors, problem),
    reply: (reply) =>
      reply.map((block) =>
        block.kind === 'code' ? { ...block, text: text(block.text) } : { ...block, parts: block.parts.map(part) },
      ),
  };
}
