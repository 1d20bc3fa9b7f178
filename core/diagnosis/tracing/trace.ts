/** A bounded record of the student's program at work on the example. */
export interface Trace {
  moments: { line: number; values: Record<string, string> }[];
}
