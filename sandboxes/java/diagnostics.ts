import type { Diagnostic, Input } from '../sandbox.js';
import { type Layout, positionOf, WRAPPER } from './layout.js';
import type { CompilerError } from './protocol.js';

/** Drops what names Rung's own classes, and shortens types as the `javac` command does. */
function tidy(layout: Layout, message: string): string {
  const text = message
    .replace(/\n\s*location: class RungCall\w+/, '')
    .replace(/\bjava\.(lang|util)\.(?=[A-Z])/g, '')
    .replace(/^(\s*symbol:) +/m, '$1 ');
  if (!layout.declarations.isBare) return text;
  return text.replace(new RegExp(`\\s+(location: class|in class|in) ${WRAPPER}\\b|\\b${WRAPPER}\\.(?=\\w)`, 'g'), '');
}

/** The program's own errors, or if it has none, why a test cannot call it. javac names types there, never values. */
export function diagnosticsOf(layout: Layout, errors: readonly CompilerError[], kind?: Input['kind']): Diagnostic[] {
  const own = errors.filter(({ source }) => source <= 0);
  if (own.length > 0) {
    return own.map(({ source, offset, message }) => ({
      message: tidy(layout, message),
      ...positionOf(layout, source === 0 ? offset : -1),
    }));
  }
  const lead =
    kind === 'stdin'
      ? 'The tests need `public static void main(String[] args)`'
      : "The tests cannot call your code. Check the method's name, parameters and return type";
  return errors.slice(0, 1).map(({ message }) => ({
    message: `${lead}: ${tidy(layout, message)}`,
    line: null,
    column: null,
  }));
}
