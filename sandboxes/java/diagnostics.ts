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

/** javac may quote a call's names, lambdas and conditions. Of a hidden one, only a missing or private method is told. */
function withoutCall(message: string): string {
  const [, method] = /^(\w+)\([^()]*\) has private access/.exec(message) ?? [];
  if (method) return `${method}() has private access`;
  return /^cannot find symbol\s+symbol: method \w+/.exec(message)?.[0] ?? 'a hidden test does not compile';
}

/** The program's own errors, or if it has none, why a test cannot call it. */
export function diagnosticsOf(
  layout: Layout,
  errors: readonly CompilerError[],
  kind?: Input['kind'],
  hidden = false,
): Diagnostic[] {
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
    message: `${lead}: ${hidden && kind !== 'stdin' ? withoutCall(tidy(layout, message)) : tidy(layout, message)}`,
    line: null,
    column: null,
  }));
}
