/** Whether values bear on the bug. The step decides only whether they are shown, never which. */
import { failureKind, type Problem } from '../../problem/index.js';
import { lex, type Program } from '../../program/index.js';
import type { Diagnosis } from '../diagnosis.js';
import { hunksBetween } from '../search/hunks.js';
import type { Example } from '../showing/example.js';
import type { Focus } from './trace.js';

/** Whether the step changes only the fixed text that is printed. Values say nothing of that. */
function onlyRewords({ grammar, source }: Program, changed: string): boolean {
  const isPrinter = (token: string) => grammar.printers.includes(token);
  const isWording = (token: string) =>
    isPrinter(token) || /^(f?["']|([(),;{}.:]|::|<<|endl|std|System|out)$)/.test(token);
  const rest = (lines: string[]) => {
    const code = lines.join('\n');
    const tokens = lex(grammar, code);
    const holesAndTests = code.match(/%[\d.l]*[dfcs]|[=!]=\s*(["']).*?\1/g) ?? [];
    return [...(tokens.some(isPrinter) ? tokens.filter((token) => !isWording(token)) : tokens), ...holesAndTests].join(
      ' ',
    );
  };
  return hunksBetween(source, changed).every(({ removed, added }) => rest(removed) === rest(added));
}

/** The output is right once something is taken out of it, and the step brings nothing new to print. */
function printsTooMuch({ grammar, source }: Program, changed: string, { expected, run }: Example): boolean {
  const hunks = hunksBetween(source, changed);
  const prints = (lines: string[]) => lex(grammar, lines.join('\n')).some((token) => grammar.printers.includes(token));
  if (hunks.every(({ removed, added }) => prints(removed) && !prints(added))) return true;
  const [wanted = '', printed = ''] = [expected, run.output].map((output) => output.trim());
  return wanted !== '' && printed.endsWith(`\n${wanted}`);
}

/** No value is wrong in a bug of spacing, of wording or of a stray print. */
export function isOfText(problem: Problem, program: Program, { repair }: Diagnosis, example: Example): boolean {
  if (/^(spacing|case)$/.test(failureKind(example, example.run, problem))) return true;
  return !!repair && (onlyRewords(program, repair.step.code) || printsTooMuch(program, repair.step.code, example));
}

/** The variables that the step newly sets, or else those that the lines it changes set. */
function variablesSet({ grammar, source }: Program, changed: string): string[] {
  const setIn = (lines: string[]): string[] =>
    lex(grammar, lines.join('\n')).filter(
      (token, i, tokens) => /^\w+$/.test(token) && /^([-+*/%]?=|\+\+|--)$/.test(tokens[i + 1] ?? ''),
    );
  const hunks = hunksBetween(source, changed);
  const [was, is] = [hunks.flatMap(({ removed }) => setIn(removed)), hunks.flatMap(({ added }) => setIn(added))];
  const fresh = is.filter((name) => !was.includes(name));
  return fresh.length > 0 ? fresh : is;
}

/** The table is of another line than the bug's, and leaves out the variable at issue. */
export function isBesideThePoint(program: Program, { finding, repair }: Diagnosis, focus: Focus): boolean {
  if (!repair || focus.kind !== 'table' || focus.table.line === finding?.place.line) return false;
  // The passes of a loop say nothing of a return that is missing after it.
  if (focus.table.isLoop && repair.step.changes.every(({ what }) => what === 'return statement')) return true;
  const names = variablesSet(program, repair.step.code);
  return (
    names.length > 0 &&
    !focus.table.columns.some(({ name, isMinor }) => !isMinor && names.includes(name.replace(/^.*[.>]/, '')))
  );
}
