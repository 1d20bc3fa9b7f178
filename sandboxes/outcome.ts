/**
 * A test may look at a program's exit status and the files that it wrote. They follow what it printed, so that one text
 * is still the whole answer to compare and to score.
 */

/** ASCII's record separator, which text does not hold. */
const SEPARATOR = '\x1e';

export interface Outcome {
  printed: string;
  /** Each starts with a line `file NAME`, `no file NAME` or `exit status N`. A file's text follows. */
  parts: string[];
}

export const statusPart = (status: number): string => `exit status ${status}\n`;

export const filePart = (name: string, text: string | null): string =>
  text === null ? `no file ${name}\n` : `file ${name}\n${text}`;

/** Files come in the order of `Surroundings.written`, and then the status. */
export const joinOutcome = ({ printed, parts }: Outcome): string => [printed, ...parts].join(SEPARATOR);

/** A program that prints a separator gets more parts than the test has, and so fails it. */
export function splitOutcome(output: string): Outcome {
  const [printed = '', ...parts] = output.split(SEPARATOR);
  return { printed, parts };
}
