/** Words of the input that a C or C++ program tells apart by their first letter alone. */
import {
  type Edit,
  type Node,
  replaceRange,
  type Statement,
  spelling,
  textOf,
  together,
} from '../../../program/index.js';
import { repeats, withHeader } from '../native/edits.js';
import type { Detector, Subject } from './fact.js';
import { areAlternatives } from './paths.js';

const FIRST_LETTER = /^(\w+) \[ 0 \] == '([A-Za-z])'$/;
/** A whole line holds more than the word. */
const READS_LINE = /\b(f?gets|getline)\b/;
const WORD = /^[A-Za-z][\w?]+$/;
/** Characters of each input that are read. */
const MAX_INPUT = 2000;

interface LetterTest {
  statement: Statement;
  condition: Node;
  name: string;
  letter: string;
}

/** The words of the public inputs, and those that both the statement and the reference spell out. */
function commandsOf({ problem, reference }: Subject): string[] {
  const inputs = problem.tests.flatMap((test) => (test.public ? test.input.text.slice(0, MAX_INPUT).split(/\s+/) : []));
  const literals = reference.tokens.flatMap(({ text }) => /^"(.+)"$/.exec(text)?.[1] ?? []);
  const told = literals.filter((word) => problem.statement.includes(word));
  return [...new Set([...inputs, ...told])].filter((word) => WORD.test(word));
}

/** The word that each branch is for: the one that its body names, or else the only one left. */
function wordsFor({ program }: Subject, twins: LetterTest[], words: string[]): (string | undefined)[] {
  const named = twins.map(({ statement: { bodies } }) => {
    const body = bodies[0] ? textOf(program, bodies[0]).toLowerCase() : '';
    return words.find((word) => body.includes(word.replace('?', '').toLowerCase()));
  });
  const [left, ...more] = words.filter((word) => !named.includes(word));
  return named.map((word) => word ?? (more.length === 0 ? left : undefined));
}

function isString({ program }: Subject, { name }: LetterTest): boolean {
  return program.variables.some((each) => each.name === name && each.type.includes('string'));
}

function byWholeWords(subject: Subject, twins: LetterTest[], words: (string | undefined)[]): Edit | null {
  if (words.includes(undefined) || new Set(words).size < twins.length) return null;
  const compared = (test: LetterTest, word: string | undefined): string =>
    isString(subject, test) ? `${test.name} == "${word}"` : `strcmp(${test.name}, "${word}") == 0`;
  return together(twins.map((test, i) => replaceRange(subject.program, test.condition, compared(test, words[i]))));
}

/** Two branches look for the same first letter, and two words of the input begin with it. */
export const firstLetters: Detector = (subject) => {
  const { program } = subject;
  const tests = program.statements.flatMap((statement): LetterTest[] => {
    const { kind, condition } = statement;
    const [, name, letter] = (kind === 'if' && condition && FIRST_LETTER.exec(spelling(condition))) || [];
    return condition && name && letter && program.grammar.typed ? [{ statement, condition, name, letter }] : [];
  });
  const slips = tests.flatMap((test) => {
    const twins = tests.filter(({ name, letter }) => name === test.name && letter === test.letter);
    const [own, other] = [test.statement.bodies[0], twins[1]?.statement.bodies[0]];
    if (twins[0] !== test || !own || !other || !areAlternatives(own, other)) return [];
    const words = commandsOf(subject).filter((word) => word.startsWith(test.letter));
    return words.length < 2 ? [] : { test, mend: byWholeWords(subject, twins, wordsFor(subject, twins, words)) };
  });
  const first = slips[0]?.test;
  if (!first) return [];
  const edits = READS_LINE.test(spelling(program.root)) ? [] : slips.map(({ mend }) => mend);
  const mends = repeats(edits, (edit) => (isString(subject, first) ? edit : withHeader(program, 'string', edit)));
  return [{ at: first.condition, cause: 'first-letter', names: { letter: first.letter }, certain: true, mends }];
};
