/** Makes histories and programs larger with code that runs, and changes nothing that a test can see. */
import type { Attempt } from '../core/problem/index.js';
import { lex, type Program, parseIfSound, type Routine } from '../core/program/index.js';
import type { Language, Splice } from '../sandboxes/sandbox.js';
import { applySplices } from '../sandboxes/splice.js';

const OPERATORS = ['+', '-', '*'];

/** Differs from one seed to the next in its operators and numbers, so no renaming makes two the same. */
function arithmetic(name: string, seed: number): string {
  return `${name} ${OPERATORS[seed % 3]} ${seed + 2} ${OPERATORS[Math.floor(seed / 3) % 3]} 1`;
}

/** Code with braces is in a block of its own, which suits C89, C++ and Java alike. */
function shortFiller({ grammar }: Program, seed: number): string[] {
  const change = `filler = ${arithmetic('filler', seed)}`;
  return grammar.braces ? [`{ int filler = 1; ${change}; }`] : ['filler = 1', change];
}

function loopFiller({ grammar }: Program, seed: number): string[] {
  const [sum, turn] = [`fillerSum${seed}`, `fillerTurn${seed}`];
  const [test, change, otherwise] = [`${turn} % 2 == 0`, `${sum} = ${arithmetic(sum, seed)}`, `${sum} += ${turn}`];
  if (!grammar.braces) {
    const loop = [`for ${turn} in range(2):`, `    if ${test}:`, `        ${change}`];
    return [`${sum} = 1`, ...loop, '    else:', `        ${otherwise}`];
  }
  return [
    '{',
    `    int ${sum} = 1, ${turn};`,
    `    for (${turn} = 0; ${turn} < 2; ${turn}++) {`,
    `        if (${test}) { ${change}; }`,
    `        else { ${otherwise}; }`,
    '    }',
    '}',
  ];
}

/** Puts lines first in a routine, but after its opening declarations. Empty if the routine has no place for them. */
function prepend({ source, grammar }: Program, { body }: Routine, lines: string[]): Splice[] {
  const first = body.statements.find(({ kind }) => !grammar.typed || kind !== 'declaration');
  if (!first) return [];
  const before = source.slice(0, first.start).split('\n').at(-1) ?? '';
  if (!grammar.braces && before.trim() !== '') return [];
  const text = lines.map((line) => `${line}\n${before.replace(/\S/g, ' ')}`).join('');
  return [{ start: first.start, end: first.start, text }];
}

function variantOf(program: Program, seed: number): string {
  const splices = program.routines.flatMap((routine) => prepend(program, routine, shortFiller(program, seed)));
  return applySplices(
    program.source,
    splices.sort((a, b) => a.start - b.start),
  );
}

/** Each copy has students of its own, and every routine in it differs from the other copies'. Masks are carried over. */
export function multiplyHistory(language: Language, history: readonly Attempt[], factor: number): Attempt[] {
  const seeds = Array.from({ length: factor - 1 }, (_, seed) => seed);
  const copies = history.flatMap((attempt) => {
    const program = parseIfSound(language, attempt.code);
    return seeds.map((seed) => ({
      ...attempt,
      code: program ? variantOf(program, seed) : attempt.code + '\n'.repeat(seed + 1),
      student: attempt.student && `${attempt.student} copy ${seed}`,
    }));
  });
  return [...history, ...copies];
}

/**
 * The program with `factor` times its tokens, or null if it cannot be padded. The loops go into its largest routine,
 * where they run and coverage cannot rule them out.
 */
export function lengthen(language: Language, code: string, factor: number): string | null {
  const program = parseIfSound(language, code);
  const size = ({ body }: Routine) => body.statements.reduce((total, { first, last }) => total + last - first, 0);
  const largest = program?.routines.toSorted((a, b) => size(b) - size(a))[0];
  if (!program || !largest) return null;
  const tokens = (text: string) => lex(program.grammar, text).length;
  const loops = Math.ceil(((factor - 1) * tokens(code)) / tokens(loopFiller(program, 0).join('\n')));
  const lines = Array.from({ length: loops }, (_, seed) => loopFiller(program, seed)).flat();
  const splices = prepend(program, largest, lines);
  return splices.length > 0 ? applySplices(program.source, splices) : null;
}
