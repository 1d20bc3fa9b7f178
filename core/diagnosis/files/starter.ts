/** Starter code that the reference keeps is given: it is never blamed, and no step changes it. */
import type { Problem } from '../../problem/index.js';
import { descendants, lineAt, type Program, type Range, type Routine, tryParse, wordsOf } from '../../program/index.js';
import { referenceFor } from './context.js';

/** What gives a value to a name outside every function. */
const DEFINITION = /^((field_|constant_)?declaration|preproc_def|enum_constant|enumerator|expression_statement)$/;

interface Part extends Range {
  /** The same for the same code in the same function, whatever its layout. */
  key: string;
}

/** Whole functions, statements without their bodies, and definitions. */
function partsOf(program: Program): Part[] {
  const { routines, statements, tokens } = program;
  const functions = routines.filter(({ name }) => name !== '');
  const holderOf = ({ start }: Range) => functions.find(({ node }) => node.start <= start && start < node.end);
  const heads = statements.map(({ start, first, last, bodies }) => {
    const until = bodies[0]?.first ?? last;
    return { start, first, last: until, end: tokens[until - 1]?.end ?? start };
  });
  const definitions = descendants(program.root).filter((node) => DEFINITION.test(node.type) && !holderOf(node));
  return [...functions.map(({ node }) => node), ...heads, ...definitions].map(({ start, end, first, last }) => {
    const range = { start, end, first, last };
    return { ...range, key: [holderOf(range)?.name, ...wordsOf(program, range)].join(' ') };
  });
}

const keysByProblem = new WeakMap<Problem, Set<string>>();

function givenKeys(problem: Problem): Set<string> {
  let keys = keysByProblem.get(problem);
  if (!keys) {
    const keysIn = (text: string): string[] => {
      const program = tryParse(problem.language, text);
      return program ? partsOf(program).map(({ key }) => key) : [];
    };
    const starter = problem.starter?.find(({ name }) => name === problem.settings.name);
    const kept = new Set(starter ? keysIn(referenceFor(problem)) : []);
    keys = new Set(starter ? keysIn(starter.text).filter((key) => kept.has(key)) : []);
    keysByProblem.set(problem, keys);
  }
  return keys;
}

/** What a program still has of the given code. What the student has changed is the student's. */
export function givenParts(problem: Problem, program: Program): Part[] {
  const keys = givenKeys(problem);
  return keys.size === 0 ? [] : partsOf(program).filter(({ key }) => keys.has(key));
}

export function givenRoutines(problem: Problem, program: Program): Routine[] {
  const parts = givenParts(problem, program);
  return program.routines.filter(
    ({ name, node }) => name !== '' && parts.some(({ first, last }) => first === node.first && last === node.last),
  );
}

/** The lines that hold nothing but given code. */
export function givenLines(problem: Problem, program: Program): Set<number> {
  const parts = givenParts(problem, program);
  if (parts.length === 0) return new Set();
  const linesOf = (given: boolean): Set<number> =>
    new Set(
      program.tokens
        .filter(({ text }) => !/^[{}]$/.test(text))
        .filter((token) => parts.some(({ first, last }) => first <= token.first && token.first < last) === given)
        .map(({ start }) => lineAt(program.source, start)),
    );
  const own = linesOf(false);
  return new Set([...linesOf(true)].filter((line) => !own.has(line)));
}

/** Whether a changed program lacks given code that the student's has. */
export function losesGivenCode(problem: Problem, own: string, changed: string): boolean {
  if (givenKeys(problem).size === 0) return false;
  const [before = [], after = []] = [own, changed].map((code) => {
    const program = tryParse(problem.language, code);
    return program ? givenParts(problem, program).map(({ key }) => key) : [];
  });
  return before.some((key) => !after.includes(key));
}
