/** What holds in a course whose staff have set nothing. The operator may tune these. */
export interface Defaults {
  /** How long a student who has not edited their code waits for a rung above `location`. */
  waitSeconds: number;
  /** The share of the reference's tokens that one student may be shown as code, on one problem. */
  revealShare: number;
  /** Programs that one student may hand in within an hour. */
  hourlyLimit: number;
}

export const DEFAULTS: Defaults = {
  // Long enough to read a hint and look at the line, and too short to be worth leaving for.
  waitSeconds: 30,
  // Several small steps fit, and two thirds of any solution remain the student's own work.
  revealShare: 1 / 3,
  // One a minute is more than anyone keeps up who reads the answers.
  hourlyLimit: 60,
};

/** Requests in hand, past which new code is refused. Two cores give the last of so many its test results in a minute or two. */
export const DEFAULT_QUEUE_LIMIT = 200;
