/** Reads a program from a model's answer, and takes out of it every word of the model's own. */
import { applySplices } from '../../../../sandboxes/splice.js';
import { withoutComments } from '../../../llm/index.js';
import type { Problem } from '../../../problem/index.js';
import { distance, lex, lexemes, type Program, parseIfSound, styleOf } from '../../../program/index.js';
import { mapVariables, usagesIn } from '../peer/mapping.js';

const FENCED = /^[ \t]*```[^\n`]*\n(.*?)\n[ \t]*```/gms;
/** A talkative model quotes the wrong program, gives its own, and shows how to call it. */
const MAX_BLOCKS = 5;
/** Tokens. An answer that is this much longer than the student's program is no mend of it. */
const MAX_GROWTH = { factor: 2, tokens: 200 };
/** A name or a string counts as one token of a step, so a long one could carry a whole solution. */
const MAX_NAME_CHARS = 32;
const MAX_STRING_CHARS = 100;
/** Escapes, and the holes of a format. */
const NOT_TEXT = /\\.|%[-+ #\d.*lh]*[a-zA-Z%]|\{\w*(?::[\w.<>^]*)?\}/;
/** Fixed text this short, such as a separator, says nothing. */
const FREE_CHARS = 2;

/** A new string may hold only text that the student has, or that the problem shows them. */
function withoutNewText(student: Program, { statement, tests }: Problem, code: string): string {
  const { grammar, source } = student;
  const shown = tests.filter((test) => test.public).flatMap(({ input, expected }) => [input.text, expected]);
  const own = lex(grammar, source);
  const known = [statement, ...shown, ...own].join('\n');
  const isKnown = (piece: string): boolean => piece.trim().length <= FREE_CHARS || known.includes(piece.trim());
  const isFair = (literal: string): boolean =>
    own.includes(literal) ||
    (literal.length <= MAX_STRING_CHARS && literal.slice(1, -1).split(NOT_TEXT).every(isKnown));
  const blanks = lexemes(grammar, code)
    .filter(({ text }) => /^["']./s.test(text) && !isFair(text))
    .map(({ text, start }) => ({ start, end: start + text.length, text: '""' }));
  // What was a docstring is now a line of its own.
  return applySplices(code, blanks).replace(/^[ \t]*""\n/gm, '');
}

/** Undoes the model's renaming of variables. */
function inOwnNames(student: Program, theirs: Program): string {
  const namesIn = ({ tokens }: Program): Set<string> => new Set(tokens.map(({ text }) => text));
  const [ownNames, theirNames] = [namesIn(student), namesIn(theirs)];
  const renamings = theirs.routines.flatMap((routine) => {
    const own = student.routines.find(({ name }) => name === routine.name);
    if (!own) return [];
    const mapping = mapVariables(student, usagesIn(student, own), usagesIn(theirs, routine));
    return theirs.tokens.flatMap((token) => {
      const name = theirs.variableAt.get(token)?.routine === routine ? mapping.get(token.text) : undefined;
      return name && !ownNames.has(token.text) && !theirNames.has(name)
        ? [{ start: token.start, end: token.end, text: name }]
        : [];
    });
  });
  return applySplices(
    theirs.source,
    renamings.sort((a, b) => a.start - b.start),
  );
}

/** A program that does not parse may have no blocks to go by. */
function indentOf(program: Program): string {
  const first = program.hasErrors && /^[ \t]+(?=\S)/m.exec(withoutComments(program.grammar, program.source));
  return first ? first[0] : styleOf(program).unit;
}

function reindented(code: string, from: string, to: string): string {
  return code.replace(new RegExp(`^(?:${from})+`, 'gm'), (indent) => to.repeat(indent.length / from.length));
}

/** The program in the answer that is nearest to the student's, in their names and indentation. */
export function programIn(answer: string, student: Program, problem: Problem): Program | null {
  const { language, grammar, source } = student;
  const own = lex(grammar, source);
  const text = answer.replaceAll('\r\n', '\n');
  const blocks = [...text.matchAll(FENCED)].slice(0, MAX_BLOCKS).map(([, block = '']) => block);
  const isPlausible = (tokens: string[]): boolean =>
    tokens.length <= MAX_GROWTH.factor * own.length + MAX_GROWTH.tokens &&
    tokens.every((token) => token.length <= MAX_NAME_CHARS || /^["']/.test(token) || own.includes(token));

  const [nearest] = (blocks.length > 0 ? blocks : [text])
    .map((block) => withoutNewText(student, problem, `${withoutComments(grammar, block)}\n`))
    .filter((code) => isPlausible(lex(grammar, code)))
    .flatMap((code) => parseIfSound(language, code) ?? [])
    .map((program) => ({ program, cost: distance(own, lex(grammar, program.source)) }))
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => a.cost - b.cost);
  if (!nearest) return null;
  const { program } = nearest;
  return parseIfSound(language, reindented(inOwnNames(student, program), indentOf(program), indentOf(student)));
}
