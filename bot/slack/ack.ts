/** Makes an acknowledgement safe to call again. Bolt throws on a second call. */
export function once(ack: () => Promise<void>): () => Promise<void> {
  let sent: Promise<void> | undefined;
  return () => {
    sent ??= ack();
    return sent;
  };
}
