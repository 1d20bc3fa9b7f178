/** What a change may not write into a program, because only a hidden test has it. */

import { stdinOf } from '../../../sandboxes/sandbox.js';
import { type Problem, statementsOf, type Test } from '../../problem/index.js';
import { GRAMMARS, lexemes } from '../../program/index.js';
import { otherSources, referenceFilesOf } from '../files/context.js';

/** A run of letters, a number, or enough marks in a row to be a drawing. */
const WORD = /[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{M}\p{N}]{3,}/gu;
/** Escapes, and the holes of a format. */
const NOT_TEXT = /\\.|%[-+#\d.*lh]*[a-zA-Z]|\{[^{}]*\}/g;
/** What a reference prints with no literal of its own. */
const BUILT_IN = ['true', 'false', 'none', 'null'];
/** Characters. A shorter word or number is in some hidden test by chance, and tells nothing of it. */
const MIN_SECRET_CHARS = 3;
/** Words. A test with this many is told by their order, however common each is. */
const MIN_SECRET_WORDS = 3;

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

function textsOf(test: Test): string[] {
  const texts = [test, ...(test.unit?.checks ?? [])].flatMap(({ input, expected }) => [
    statementsOf(input),
    stdinOf(input),
    expected,
    ...(input.args ?? []),
    ...(input.files ?? []).map(({ text }) => text),
  ]);
  return [...new Set([...texts, test.unit?.source ?? ''])].filter(Boolean);
}

const referenceOf = (problem: Problem): string =>
  referenceFilesOf(problem)
    .map(({ text }) => text)
    .join('\n');

interface Literal {
  /** Without its quotes. */
  text: string;
  /** A `scale` is a factor, a divisor or a power of ten, such as the 3600 seconds of an hour: no test's value. */
  kind: 'string' | 'number' | 'scale';
}

function literalsIn({ language }: Problem, code: string): Literal[] {
  const tokens = lexemes(GRAMMARS[language], code).map(({ text }) => text);
  return tokens.flatMap((text, at): Literal[] => {
    if (/^["']./s.test(text)) return [{ text: text.replace(/^("""|'''|.)(.*)\1$/s, '$2'), kind: 'string' }];
    if (!/^\d/.test(text)) return [];
    const scales = /^10+$/.test(text) || [tokens[at - 1], tokens[at + 1]].some((other) => /^[*/%]/.test(other ?? ''));
    return [{ text, kind: scales ? 'scale' : 'number' }];
  });
}

function wordsOf(literals: Literal[]): string[] {
  return literals.flatMap(({ text }) => wordsIn(text.replace(NOT_TEXT, ' ')));
}

function literalWords(problem: Problem, code: string): string[] {
  return wordsOf(literalsIn(problem, code));
}

/** The reference may print one word in two pieces, as in `FizzBuzz`. */
function isMadeOf(pieces: ReadonlySet<string>, word: string): boolean {
  const splitsAt = (at: number): boolean => pieces.has(word.slice(0, at)) && pieces.has(word.slice(at));
  return pieces.has(word) || (/^\p{L}/u.test(word) && [...word].some((_, at) => splitsAt(at)));
}

function printedWords(problem: Problem): Set<string> {
  const literals = literalsIn(problem, `${problem.settings.prelude}\n${referenceOf(problem)}`);
  return new Set([...BUILT_IN, ...wordsOf(literals.filter(({ kind }) => kind === 'string'))]);
}

const spaced = (words: readonly string[]): string => ` ${words.join(' ')} `;

/**
 * Gives a test of whether a changed program holds a word, a number or a whole test that is only among the hidden tests:
 * not in the statement, a public test, the reference or the student's own code.
 */
export function hiddenTestDetector(problem: Problem, own: string): (changed: string) => boolean {
  const { title, statement, tests } = problem;
  const reference = referenceOf(problem);
  const shown = tests.filter((test) => test.public).flatMap(textsOf);
  const open = [
    ...[title, statement, own, ...otherSources(problem), ...shown].map(wordsIn),
    ...[own, reference].map((code) => literalWords(problem, code)),
  ];
  const [known, printed] = [new Set(open.flat()), printedWords(problem)];
  const openText = open.map(spaced).join('\n');
  const hidden = tests.filter((test) => !test.public).flatMap((test) => textsOf(test).map((text) => ({ test, text })));

  function holdsSecretWord(words: string[]): boolean {
    const fresh = words.filter(
      (word) => word.length >= MIN_SECRET_CHARS && !known.has(word) && !isMadeOf(printed, word),
    );
    // Few changes have a new word, so the hidden tests, which may be long, are seldom read.
    return fresh.length > 0 && hidden.some(({ text }) => wordsIn(text).some((word) => fresh.includes(word)));
  }

  function holdsWholeTest(words: string[], size: number): boolean {
    const written = spaced(words);
    return hidden.some(({ test, text }) => {
      if (text.length > size) return false;
      const data = test.input.kind === 'call' ? literalWords(problem, text) : wordsIn(text);
      const isFixedText = data.every((word) => printed.has(word));
      if (data.length < MIN_SECRET_WORDS || isFixedText) return false;
      return written.includes(spaced(data)) && !openText.includes(spaced(data));
    });
  }

  return (changed) => {
    const words = wordsOf(literalsIn(problem, changed).filter(({ kind }) => kind !== 'scale'));
    return holdsSecretWord(words) || holdsWholeTest(words, changed.length);
  };
}

/**
 * Gives a test of whether output text that was solved for from hidden tests is only worded anew. It may gain the words
 * that the task fixes. Any other word is a test's data or answer, even if the student's code has it somewhere: a
 * dictionary in a string would otherwise let every hidden output be spelt out.
 */
export function rewordingCheck(problem: Problem): (before: string, after: string) => boolean {
  const printed = printedWords(problem);
  const outputs = problem.tests.flatMap((test) => (test.public ? test.expected : []));
  const told = new Set([problem.statement, ...outputs].flatMap(wordsIn).filter((word) => !/^\p{N}/u.test(word)));
  for (const { input } of problem.tests) {
    const inCode = literalWords(problem, statementsOf(input));
    for (const word of [...inCode, ...wordsIn(stdinOf(input))]) told.delete(word);
  }
  const dataIn = (text: string): string =>
    wordsIn(text)
      .filter((word) => !told.has(word) && !isMadeOf(printed, word))
      .join(' ');
  return (before, after) => ['', dataIn(before)].includes(dataIn(after));
}
