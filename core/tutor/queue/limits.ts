/** Requests that one student may have in hand. Enough for quick pastes and clicks, too few to hold up others. */
export const MAX_PER_STUDENT = 6;

/** The pauses before a delivery that failed is tried again. The chat libraries have already retried by then. */
export const RETRY_SECONDS = [2, 10, 60, 300];

/** A request that was begun this often may be what keeps stopping the service. It gets an apology. */
export const MAX_STARTS = 10;

/** How often the database is asked for staff's messages and changed calls, which any process may have written. */
export const POLL_MS = 1000;

/** The least pause after a timer's work has failed, so that a lasting fault does not fill the log. */
export const AFTER_FAULT_MS = 30_000;
