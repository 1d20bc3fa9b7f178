/** Tells code from the prose and the error output that students put around it. */

/** The start of a line says what it is. Looking no further keeps a very long one cheap. */
const LOOKED_AT_CHARS = 300;

const CODE = [
  /^(#\s*(include|define)|\/\/|\/\*|@\w+$|def \w+|class \w+\s*([:({]|extends|implements|$)|import [\w.]+(,| as |$))/,
  /^(from [\w.]+ import|(public|private|static) \w+.*[({]|public class)/,
  /^((unsigned|const|struct) )?(int|void|char|float|double|long|bool|boolean|String)\b[\s*[\]]*\w+\s*[(=[]/,
  /^(if|elif|else|for|while|try|except|with)\b.*:$/,
  /^(if|for|while|switch)\s*\(/,
  /^[\w.[\]]+(, ?[\w.[\]]+)*\s*[-+*/%]?=[^=]/,
  /^[\w.]+\(.*[),]$/,
  /[;{}]$/,
];

const OUTPUT =
  /^(Traceback \(most recent|Exception in thread|\w+(Error|Exception)(: |$)|\S+:\d+(:\d+)?: (fatal )?error|File ".*", line \d)/;

export function isOutput(line: string): boolean {
  return OUTPUT.test(line.trim().slice(0, LOOKED_AT_CHARS));
}

export function isCode(line: string): boolean {
  const start = line.trim().slice(0, LOOKED_AT_CHARS);
  return !isOutput(start) && CODE.some((pattern) => pattern.test(start));
}

/** Only what cannot be code: a broken last line of a program must not be dropped as chat. */
export function isProse(line: string): boolean {
  const start = line.slice(0, LOOKED_AT_CHARS);
  if (isCode(start) || /^(\s|#|\*|(return|print|else|elif|if|for|while|pass|break|continue)\b[^?]*$)/.test(start))
    return false;
  return /\?\s*$/.test(start) || !/[=(){}[\];"]/.test(start);
}
