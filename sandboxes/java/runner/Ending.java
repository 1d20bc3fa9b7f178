package rung;

/** In the order of ENDINGS in protocol.ts. */
enum Ending {
  FINISHED,
  CRASHED,
  TIME,
  MEMORY,
  OUTPUT,
  /** A candidate ran off the end of a method that must return a value, so javac would have refused it. */
  INVALID
}
