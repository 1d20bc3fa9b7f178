/** What stands around or beside the student's own work: a `main` or a class too many or too few, or another system's calls. */
import { child, descendants, indentAt, spelling } from '../../../program/index.js';
import type { Remedy } from '../fault.js';
import { codeLines, deletion, replacement } from '../lines.js';
import { routineOn } from './place.js';

export const removeMain: Remedy = (site) => {
  const routine = routineOn(site);
  return routine?.name === 'main' ? [[deletion(site.program.source, routine.node)]] : [];
};

/** Leaves the members of the first class in its place. */
export const unwrapClass: Remedy = ({ program }) => {
  const type = descendants(program.root).find((node) => node.type === 'class_declaration');
  const body = child(type, 'body');
  const first = body?.children[1];
  if (!type || !body || !first) return [];
  const inside = program.source.slice(body.start + 1, body.end - 1).trim();
  return [[replacement(type, inside.replaceAll(`\n${indentAt(program, first.start)}`, '\n'))]];
};

/** Puts everything after the last heading or function into a `main`. */
export const wrapInMain: Remedy = ({ program: { grammar, source, routines }, line }) => {
  const above = Math.max(0, ...routines.map(({ node }) => (node.end < line.start ? node.end : 0)));
  const lines = codeLines(grammar, source);
  const heading = lines.findLastIndex(
    ({ start, tokens }) => start < above || /^(#|using$)/.test(tokens[0]?.text ?? ''),
  );
  const [start, end] = [lines[heading + 1]?.start, source.trimEnd().length];
  if (start === undefined) return [];
  const body = source.slice(start, end).replace(/^(?=.)/gm, '    ');
  return [[replacement({ start, end }, `int main(void) {\n${body}\n}`)]];
};

/** Statements that only clear the console window or keep it open. */
const CONSOLE_CALL = /^(?:_?getche?|clrscr) \( \) ;$|^Sleep \(|^system \( "(?:pause|cls)" \) ;$/i;

export const removeWindowsCalls: Remedy = ({ program, line }) => {
  const calls = program.statements.filter(
    ({ node, parent }) => parent.form !== 'bare' && CONSOLE_CALL.test(spelling(node)),
  );
  return [[line, ...calls].map((span) => deletion(program.source, span))];
};
