/** Discord's limits, from its developer documentation. Lengths are in characters. discord.js enforces few of them. */
export const LIMITS = {
  content: 2000,
  textInput: 4000,
  /** Of an autocomplete choice's name, and of its value. */
  choice: 100,
  choices: 25,
  /** How long an interaction can be answered, and so how long a repeat of it could do anything. */
  interactionMs: 15 * 60 * 1000,
} as const;

/** Cuts to at most `length` UTF-16 units, never through a surrogate pair. Discord counts no more than that. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`;
}
