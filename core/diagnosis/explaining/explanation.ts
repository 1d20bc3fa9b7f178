/** Why the program goes wrong: an entry of the catalogue, and what fills its blanks. */
export interface Explanation {
  cause: string;
  names: Record<string, string>;
}
