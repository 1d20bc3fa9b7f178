/** What Rung says to words that it cannot read. The class view finds those questions in the log by these. */
export const NOT_UNDERSTOOD = {
  /** With no answer. */
  apology: 'Sorry, I did not understand that',
  /** Before a rung that may be what was wanted. */
  guess: 'I am not sure what you mean',
};
