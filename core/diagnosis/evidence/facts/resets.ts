/** Flags and counts that should start afresh on each pass of an outer loop. Correct programs can look the same. */
import {
  contains,
  deleteStatement,
  firstGap,
  insertStatements,
  type Node,
  type Program,
  replaceRange,
  type Statement,
  spelling,
  statementAt,
  terminated,
  textOf,
  together,
  type Variable,
} from '../../../program/index.js';
import { usesIn, writeAt } from './effects.js';
import type { Detector, Fact } from './fact.js';
import { bodyOf, loopsOf } from './loops.js';

const isConstant = (node: Node | null | undefined): node is Node => /^(\d+|[Tt]rue|[Ff]alse)$/.test(node?.text ?? '');

/** A variable that starts with a constant before a loop, and what the loop does to it. */
interface Carried {
  variable: Variable;
  start: Node;
  loop: Statement;
  /** The constants that it is set to. */
  settings: Node[];
  /** Its other changes. */
  steps: Node[];
}

function carriedIn(program: Program): Carried[] {
  return loopsOf(program).flatMap((loop) =>
    program.variables.flatMap((variable) => {
      const start = variable.binding?.value;
      if (!isConstant(start) || start.end > loop.start) return [];
      const writes = usesIn(bodyOf(loop), variable.uses).flatMap((use) => writeAt(program, use) ?? []);
      const sets = ({ children: [, sign, value] }: Node): boolean => sign?.text === '=' && isConstant(value);
      const settings = writes.filter(sets).map(({ children }) => children[2] as Node);
      return settings.length > 0
        ? { variable, start, loop, settings, steps: writes.filter((each) => !sets(each)) }
        : [];
    }),
  );
}

/** A flag that an inner loop raises and each outer pass then reads, and that is never lowered. */
export const staleFlags: Detector = ({ program }) =>
  carriedIn(program).flatMap(({ variable: { name, uses }, start, loop, settings, steps }): Fact[] => {
    const body = bodyOf(loop);
    const inner = body.statements.find((each) => each.kind === 'loop' && settings.every((set) => contains(each, set)));
    if (!inner || steps.length > 0 || settings.some(({ text }) => text === start.text)) return [];
    if (usesIn({ start: inner.end, end: loop.end }, uses).length === 0) return [];
    const index = Math.max(body.statements.indexOf(inner), firstGap(program, body));
    const mends = [insertStatements(program, body, index, terminated(program, `${name} = ${start.text}`))];
    return [{ at: inner, cause: 'stale-flag', names: { name }, certain: false, mends }];
  });

/** A count that starts at one number, and after each use starts again at another. */
export const unevenResets: Detector = ({ program }) =>
  carriedIn(program).flatMap(({ variable: { name }, start, settings, steps }): Fact[] => {
    const [reset] = settings as [Node];
    const isUneven = reset.text !== start.text && settings.every(({ text }) => text === reset.text);
    if (!isUneven || !steps[0] || steps[0].start > reset.start || !/^[01]$/.test(reset.text)) return [];
    const mends = [
      together(settings.map((each) => replaceRange(program, each, start.text))),
      replaceRange(program, start, reset.text),
    ];
    return [{ at: reset, cause: 'uneven-reset', names: { name }, certain: false, mends }];
  });

/** An array of counts that only an outer loop uses, that an inner loop fills, and that is cleared just once. */
export const staleCounts: Detector = ({ program }) =>
  program.variables.flatMap(({ name, binding, uses }): Fact[] => {
    const isCleared = binding?.value && /^(\{ (0 )?\}|new int \[ \w+ \])$/.test(spelling(binding.value));
    const declaration = isCleared ? statementAt(program, binding.name) : undefined;
    if (!declaration || spelling(declaration.node).includes(',')) return [];
    const later = uses.filter((use) => !contains(declaration, use));
    const outer = declaration.parent.statements.find(
      (each) => each.kind === 'loop' && later.every((use) => contains(bodyOf(each), use)),
    );
    const writes = later.flatMap((use) => writeAt(program, use) ?? []);
    const isCounting = writes.every((write) => /\+\+|--|[-+]=/.test(spelling(write)));
    if (!outer || !isCounting || writes.length === later.length) return [];
    const body = bodyOf(outer);
    const inner = body.statements.find((each) => later.some((use) => contains(each, use)));
    if (inner?.kind !== 'loop' || !writes.some((write) => contains(inner, write))) return [];
    const moved = insertStatements(program, body, body.statements.indexOf(inner), textOf(program, declaration.node));
    const mends = [together([deleteStatement(program, declaration), moved])];
    return [{ at: inner, cause: 'never-reset', names: { name }, certain: false, mends }];
  });
