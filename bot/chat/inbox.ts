/** Longer than either platform goes on repeating an event. */
const REMEMBERED_MS = 15 * 60 * 1000;

export interface Inbox {
  /** Does the work, unless an event with this id has been seen. `work` must not reject. */
  receive(id: string, work: () => Promise<void>): Promise<void>;
  /** Waits for the work in hand. */
  drain(): Promise<void>;
}

/**
 * Both platforms may send an event more than once, and both libraries pass every copy on. The queue knows the requests
 * that it has stored. This covers the rest: forms, and the staff's commands.
 */
export function openInbox(): Inbox {
  const seen = new Set<string>();
  const inHand = new Set<Promise<void>>();
  return {
    async receive(id, work) {
      if (seen.has(id)) return;
      seen.add(id);
      setTimeout(() => seen.delete(id), REMEMBERED_MS).unref();
      const working = work();
      inHand.add(working);
      await working.finally(() => inHand.delete(working));
    },
    async drain() {
      await Promise.all(inHand);
    },
  };
}
