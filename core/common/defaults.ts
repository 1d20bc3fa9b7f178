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

/** Requests in hand, past which new code is refused. A class of a thousand fits twice, even if none were answered. */
export const DEFAULT_QUEUE_LIMIT = 2000;

/** A search that has not started by then is given up. Discord lets a reply be edited for 15 minutes. */
export const MAX_WAIT_MINUTES = 14;
