/** Takes whatever may say who wrote a program out of it, and out of all that is said about it. */
import type { Part, Reply } from '../../common/index.js';
import { anonymise } from '../../course/index.js';
import { describeInput, type Problem, type SubmittedFiles } from '../../problem/index.js';
import { scan } from '../../program/index.js';

const EMAIL = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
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

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
const wordsIn = (text: string): string[] => text.match(WORD) ?? [];
const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** What the problem itself says is nobody's name, and a program may need it. */
function problemText({ statement, reference, tests, starter = [] }: Problem): string {
  const ofTests = tests.flatMap(({ input, expected }) => [describeInput(input), expected]);
  return folded([statement, reference, ...starter.map(({ text }) => text), ...ofTests].join('\n'));
}

/** The words of a program that are, or look like, a name, an id or an email. A chat name is often not the real one. */
function telltales(code: string, names: readonly string[], problem: Problem): string[] {
  const fragments = scan(code, problem.language);
  const textOf = (kind: string) => fragments.flatMap((each) => (each.kind === kind ? each.text : [])).join('\n');
  const [strings, comments] = [textOf('string').replace(/\\./g, ' '), textOf('comment')];
  const signed = (comments.match(FULL_NAME) ?? []).flatMap((name) => [name, ...(name.match(CAPITALISED) ?? [])]);
  const spellings = [...names, ...signed].map((name) => folded(name).match(/\p{L}+|\p{N}+/gu) ?? []);
  const parts = new Set(spellings.flat().filter(({ length }) => length >= MIN_NAME_CHARS));
  const wholes = spellings.map((words) => words.join('')).filter(({ length }) => length >= MIN_DISTINCTIVE_CHARS);
  const isWhole = (word: string) => wholes.includes(folded(word).replaceAll('_', ''));
  const holdsName = (word: string) => (folded(word).match(/\p{L}+/gu) ?? []).some((part) => parts.has(part));
  return [
    ...(strings.match(EMAIL) ?? []),
    ...(strings.match(FULL_NAME) ?? []).flatMap((name) => name.match(CAPITALISED) ?? []),
    ...wordsIn(strings).filter((word) => ID.test(word) || holdsName(word) || isWhole(word)),
    ...textOf('token').split('\n').filter(isWhole),
  ];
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
  for (const word of files.flatMap(({ text }) => telltales(text, names, problem))) {
    const isGiven = word.includes('@') ? given.includes(folded(word)) : known.has(folded(word));
    if (!isGiven) standIns.set(word, /^\d+$/.test(word) ? '1'.repeat(word.length) : 'someone');
  }
  for (const [at, { name }] of files.entries()) {
    const isGiven = name === '' || problem.starter?.some((file) => file.name === name);
    if (!isGiven) standIns.set(name, `file${at + 1}${/\.\w+$/.exec(name)?.[0] ?? ''}`);
  }
  const longestFirst = [...standIns.keys()].sort((a, b) => b.length - a.length).map(escaped);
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
