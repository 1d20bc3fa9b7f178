/** Words of the input that a C or C++ program tells apart by their first letter alone. */
import { type Node, replaceRange, type Statement, spelling, textOf, together } from '../../../program/index.js';
import { withHeader } from '../native/edits.js';
import type { Detector, Fact, Subject } from './fact.js';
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

function byWholeWords({ program }: Subject, twins: LetterTest[], words: (string | undefined)[]) {
  if (words.includes(undefined) || new Set(words).size < twins.length) return null;
  const isString = program.variables.some(({ name, type }) => name === twins[0]?.name && type.includes('string'));
  const edits = twins.map(({ condition, name }, i) =>
    replaceRange(program, condition, isString ? `${name} == "${words[i]}"` : `strcmp(${name}, "${words[i]}") == 0`),
  );
  return isString ? together(edits) : withHeader(program, 'string', together(edits));
}

/** Two branches look for the same first letter, and two words of the input begin with it. */
export const firstLetters: Detector = (subject) => {
  const { program } = subject;
  const tests = program.statements.flatMap((statement): LetterTest[] => {
    const { kind, condition } = statement;
    const [, name, letter] = (kind === 'if' && condition && FIRST_LETTER.exec(spelling(condition))) || [];
    return condition && name && letter && program.grammar.typed ? [{ statement, condition, name, letter }] : [];
  });
  return tests.flatMap((test): Fact[] => {
    const { name, letter, statement } = test;
    const twins = tests.filter((each) => each.name === name && each.letter === letter);
    const [own, other] = [statement.bodies[0], twins[1]?.statement.bodies[0]];
    if (twins[0] !== test || !own || !other || !areAlternatives(own, other)) return [];
    const words = commandsOf(subject).filter((word) => word.startsWith(letter));
    if (words.length < 2) return [];
    const readsWords = !READS_LINE.test(spelling(program.root));
    const mends = readsWords ? [byWholeWords(subject, twins, wordsFor(subject, twins, words))] : [];
    return [{ at: test.condition, cause: 'first-letter', names: { letter }, certain: true, mends }];
  });
};
