/** Discord's limits, from its developer documentation. Lengths are in characters. discord.js enforces few of them. */
export const LIMITS = {
  content: 2000,
  textInput: 4000,
  buttonLabel: 80,
  nonce: 25,
  /** Of an autocomplete choice's name, and of its value. */
  choice: 100,
  choices: 25,
  /** Messages in one page of a channel's history. */
  history: 100,
} as const;
