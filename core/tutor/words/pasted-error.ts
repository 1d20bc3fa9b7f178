/** Finds an error message among a student's words: a traceback, an exception, a compiler's error or a signal. */
import type { Language } from '../../../sandboxes/sandbox.js';

export interface PastedError {
  stage: 'compile' | 'run';
  /** The line that says what went wrong, from its name or its first word on. */
  message: string;
  /** Where the message itself shows it. */
  language?: Language | undefined;
}

/** The start of a line says what it is. */
const LOOKED_AT_CHARS = 300;
/** A Python traceback ends with its error, and a compiler begins with its own. */
const LOOKED_AT_LINES = 200;

const EXTENSIONS: Record<string, Language> = { c: 'c', cc: 'cpp', cpp: 'cpp', java: 'java' };

const COMPILER = /(?:\.(c|cc|cpp|java):[\d:]+ (?:fatal )?error: |(?:^|\s)error: (?=[a-z'‘]))(.+)/;
const LINKER = /undefined reference to .+/;
const PYTHON_SYNTAX = /\b(Syntax|Indentation|Tab)Error\b.*/;
const EXCEPTION = /\b[A-Z]\w*[A-Za-z](Error|Exception)\b.*|\bKeyboardInterrupt\b/;
const SIGNAL =
  /\b(seg(mentation)?[ -]?fault|SIG(SEGV|FPE|ABRT|BUS)|bus error|floating point exception|stack smashing|double free|free\(\): invalid|AddressSanitizer|terminate called|aborted \(core).*/i;

/** The lines of a traceback or a compiler's report that stand around its message, even with their indentation lost. */
const SURROUNDINGS =
  /^(Traceback \(|File ["“].*line \d|at [\w.$/<>]+\(.*\)$|\.\.\. \d+ more|Caused by:|[\s|]*[~^]+$|(\+{3} )?\| |(symbol|location): |\d+ (error|warning)s?\b|(\S+: )+([Ii]n |note: |warning: )|collect2: )/;

const linesOf = (text: string): string[] =>
  text.split('\n', LOOKED_AT_LINES).map((line) => line.trim().slice(0, LOOKED_AT_CHARS));

function errorOn(line: string): PastedError | undefined {
  const [syntax] = PYTHON_SYNTAX.exec(line) ?? [];
  if (syntax) return { stage: 'compile', message: syntax, language: 'python' };
  const [crash] = EXCEPTION.exec(line) ?? SIGNAL.exec(line) ?? [];
  const [, extension = '', compiler = LINKER.exec(line)?.[0]] = COMPILER.exec(line) ?? [];
  if (compiler && (extension || !crash))
    return { stage: 'compile', message: compiler, language: EXTENSIONS[extension] };
  return crash ? { stage: 'run', message: crash } : undefined;
}

/** For a text with the program taken out, since code names exceptions too. */
export function readError(text: string): PastedError | undefined {
  const lines = linesOf(text).filter((line) => !SURROUNDINGS.test(line) && !/^(raise|except|throw) /.test(line));
  const errors = lines.flatMap((line) => errorOn(line) ?? []);
  return errors.find(({ message }) => message.includes(': ') && text.includes('Traceback')) ?? errors[0];
}

/** A line that is an error's message, and not a statement that names one. */
function isMessage(line: string): boolean {
  const error = errorOn(line);
  const opening = error && line.slice(0, line.indexOf(error.message));
  return opening !== undefined && !/^(raise|except|throw|class|import|from|public)\b|[={};#]|\w\(|\/\//.test(opening);
}

/** The lines that belong only to an error's report, trimmed. A line that it quotes may stand in the program too. */
export function reportedLines(text: string): Set<string> {
  const lines = linesOf(text);
  const isQuoted = (i: number) => /^File ["“]/.test(lines[i - 1] ?? '') || /^[\s|]*[~^]+$/.test(lines[i + 1] ?? '');
  const others = new Set(lines.filter((line, i) => !SURROUNDINGS.test(line) && !isMessage(line) && !isQuoted(i)));
  return new Set(lines.filter((line) => !others.has(line)));
}
