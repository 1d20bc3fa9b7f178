/** How a probe is written in each language. Their other halves run in the sandbox: see `sandboxes/tracing.ts`. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { descendants, type Node, type Program, spelling } from '../../program/index.js';
import { accessOf, isPlace } from './expressions.js';
import type { Shown } from './scope.js';

/** What goes before something, and what goes after it. */
export type Around = [string, string];

export interface Dialect {
  /** Statements, without their semicolons. */
  at(site: number, shown: readonly Shown[]): string;
  done(site: number, shown: readonly Shown[]): string;
  /** Around a condition. */
  test(site: number, before: readonly Shown[], after: readonly Shown[]): Around;
  /** Around an expression. */
  watch(id: number, node: Node, program: Program): Around;
  /** Around the statements of a function, to count the depth of calls. */
  frame: Around;
}

function nativeMark(event: string, site: number, shown: readonly Shown[]): string {
  const probes = shown.map(
    ({ name, through }) => `RUNG_VARIABLE("${name}", ${through ? `RUNG_HAS(${through}, 0)` : 1}, ${name}) `,
  );
  return `${probes.join('')}rung_mark(${event}, ${site})`;
}

/** Tests each step on the way to a place, the innermost first. */
function mayRead(program: Program, place: Node): string {
  const accesses = descendants(place).flatMap((node) => accessOf(program, node) ?? []);
  const tests = accesses
    .reverse()
    .map(({ base, index }) => `RUNG_HAS((${spelling(base)}), (${index ? spelling(index) : 0}))`);
  return tests.join(' && ') || '1';
}

const native: Dialect = {
  at: (site, shown) => nativeMark("'@'", site, shown),
  done: (site, shown) => nativeMark("'.'", site, shown),
  test: (site, before, after) => [
    `({ ${nativeMark("'@'", site, before)}; rung_int rung_held = (`,
    `) ? 1 : 0; ${nativeMark("rung_held ? '+' : '-'", site, after)}; rung_held; })`,
  ],
  // A place is looked at before the program reads it, which may crash. So is a variable, which may be an array.
  watch: (id, node, program) =>
    isPlace(program, node) || program.variableAt.get(node)?.type.includes('[')
      ? [`(RUNG_PLACE(${id}, ${mayRead(program, node)}, (${spelling(node)})), `, ')']
      : [`RUNG_SEE(${id}, `, ')'],
  frame: ['RUNG_ENTER ', ''],
};

function names(shown: readonly Shown[]): string {
  return `"${shown.map(({ name }) => name).join(' ')}"`;
}

/** For a language whose probes are the methods of one object. */
function methodsOf(probes: string, values: (shown: readonly Shown[]) => string, frame: Around): Dialect {
  const at: Dialect['at'] = (site, shown) => `${probes}.at(${site}, ${values(shown)})`;
  return {
    at,
    done: (site, shown) => `${probes}.done(${site}, ${values(shown)})`,
    test: (site, before, after) => [` ${probes}.test(${at(site, before)}, (`, `), ${values(after)})`],
    watch: (id) => [` ${probes}.see(${id}, (`, '))'],
    frame,
  };
}

export const DIALECTS: Record<Language, Dialect> = {
  c: native,
  cpp: native,
  java: methodsOf('rung.Probes', (shown) => `${names(shown)}, new Object[] {${shown.map(({ name }) => name)}}`, [
    'rung.Probes.enter(); try { ',
    ' } finally { rung.Probes.leave(); }',
  ]),
  python: methodsOf('_rung_', names, ['', '']),
};
