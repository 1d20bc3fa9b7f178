import type { Diagnostic, Input, Run, SourceFile } from '../sandbox.js';
import { type Beside, type Layout, positionOf, sourceLine, WRAPPER } from './layout.js';
import type { CompilerError, Fault } from './protocol.js';

const ASSERTJ_LACKS = /^cannot find symbol\s+symbol: method (\w+).*\s+location: (class|interface) org\.assertj\./;

/** Pass.java gives the sources their indexes. */
const besideAt = ({ beside }: Layout, source: number): Beside | undefined => beside[-2 - source];

/** Drops what names Rung's own classes, and shortens types as the `javac` command does. */
function tidy(layout: Layout, message: string): string {
  const text = message
    .replace(/\n\s*location: class (RungCall\w+|<anonymous .*>)/, '')
    .replace(/\bjava\.(lang|util)\.(?=[A-Z])/g, '')
    .replace(/^(\s*symbol:) +/m, '$1 ');
  if (!layout.declarations.isBare) return text;
  return text.replace(new RegExp(`\\s+(location: class|in class|in) ${WRAPPER}\\b|\\b${WRAPPER}\\.(?=\\w)`, 'g'), '');
}

/** javac may quote a call's names, lambdas and conditions. Of a hidden one, only a missing or private method is told. */
function withoutCall(message: string): string {
  const [, method] = /^(\w+)\([^()]*\) has private access/.exec(message) ?? [];
  if (method) return `${method}() has private access`;
  return /^cannot find symbol\s+symbol: method \w+/.exec(message)?.[0] ?? 'a hidden test does not compile';
}

/** Why a test cannot call the program, from javac's error in the test. */
export function misfitOf(layout: Layout, message: string, kind: Input['kind'] = 'call', hidden = false): string {
  const cause = tidy(layout, message);
  if (kind === 'stdin') return `The tests need \`public static void main(String[] args)\`: ${cause}`;
  const lead = "The tests cannot call your code. Check the method's name, parameters and return type";
  const assertion = ASSERTJ_LACKS.exec(cause)?.[1];
  if (assertion && !hidden) return `${lead}: the test's ${assertion}() does not apply to the type that it is given`;
  return `${lead}: ${hidden ? withoutCall(cause) : cause}`;
}

/** The same for the course's own solution, which is more likely to fit a newer AssertJ than not to fit the tests. */
export function misfitOfSolution(layout: Layout, message: string): string {
  const assertion = ASSERTJ_LACKS.exec(tidy(layout, message))?.[1];
  if (!assertion) return `it does not compile: ${tidy(layout, message).replace(/\s*\n\s*/g, ', ')}`;
  return `this AssertJ has no ${assertion}(). Name the course's own version in libraries, as org.assertj:assertj-core:VERSION`;
}

/** The errors of the program, and then of the sources beside it. */
export function diagnosticsOf(layout: Layout, errors: readonly CompilerError[]): Diagnostic[] {
  return errors
    .toSorted((a, b) => b.source - a.source)
    .map(({ source, offset, message }) => {
      const other = besideAt(layout, source);
      const place = other
        ? { ...positionOf(other, offset), file: other.name }
        : positionOf(layout, source ? -1 : offset);
      return { message: tidy(layout, message), ...place };
    });
}

/** The first error in a suite's `sources`. A student, who cannot mend those, is not given its place. */
export function suiteDiagnosticsOf(
  layout: Layout,
  sources: readonly SourceFile[],
  errors: readonly CompilerError[],
  isSolution: boolean,
): Diagnostic[] {
  return errors.slice(0, 1).flatMap((error) => {
    const file = sources[error.source - 1];
    if (!file) return diagnosticsOf(layout, [error]);
    if (!isSolution) return { message: misfitOf(layout, error.message), line: null, column: null };
    const line = file.text.slice(0, error.offset).split('\n').length;
    return { message: tidy(layout, error.message), file: file.name, line, column: null };
  });
}

export function errorOf(layout: Layout, { message, frames }: Fault): NonNullable<Run['error']> {
  const places = frames.flatMap(({ source, line: inUnit }) => {
    const other = besideAt(layout, source);
    const line = other || source === 0 ? sourceLine(other ?? layout, inUnit) : undefined;
    return line === undefined ? [] : { file: other?.name, line };
  });
  const [innermost] = places;
  const own = places.find(({ file }) => file === undefined);
  const elsewhere = innermost?.file !== undefined && { file: innermost.file, line: innermost.line };
  return { message, ...(own && { line: own.line }), ...(elsewhere && { elsewhere }) };
}
