/** What an operator may tune in the policy. */
export interface Rules {
  /** How long a student who has not edited their code waits for a rung above `location`. */
  waitSeconds: number;
  /** The share of the reference's tokens that one student may be shown as code, on one problem. */
  revealShare: number;
}

export const DEFAULT_RULES: Rules = {
  // Long enough to read a hint and look at the line, and too short to be worth leaving for.
  waitSeconds: 30,
  // Several small steps fit, and two thirds of any solution remain the student's own work.
  revealShare: 1 / 3,
};
