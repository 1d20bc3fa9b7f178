/**
 * How a named mistake is put to a student. `{name}` is filled from the finding, and a sentence with a blank that it
 * cannot fill is left out. Backticks mark code.
 */
export interface Cause {
  /** For `location`: what happens there. It says nothing of the remedy. */
  seen: string;
  /** For `operation`: the idea behind the mistake, and the kind of change. Never the new text. */
  idea: string;
}

export type Causes = Record<string, Cause>;
