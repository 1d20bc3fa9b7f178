/** Slack's limits, from its documentation and `@slack/types`. Lengths are in characters. The SDK enforces none. */
export const LIMITS = {
  blocks: 50,
  /** Of a section. No limit is stated for rich text, so each block of it is held to the same. */
  blockText: 3000,
  /** None is stated for all of a message's blocks. This is that of the largest kind of block. */
  messageText: 12_000,
  textInput: 3000,
  buttonLabel: 75,
} as const;
