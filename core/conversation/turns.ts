/** Requests that one student may have waiting. Enough for quick pastes and clicks, too few to hold up others. */
const MAX_WAITING = 5;

/** Runs each student's requests one at a time, in order. */
export interface Turns {
  /** `work` is told whether it had to wait. Null, with nothing run, if the student has too many waiting. */
  take(student: string, work: (waited: boolean) => Promise<void>): Promise<void> | null;
  /** Resolves when the requests now in hand have ended. */
  drain(): Promise<void>;
}

export function createTurns(): Turns {
  const queues = new Map<string, { length: number; tail: Promise<void> }>();
  return {
    take(student, work) {
      const queue = queues.get(student) ?? { length: 0, tail: Promise.resolve() };
      if (queue.length > MAX_WAITING) return null;
      const waited = queue.length++ > 0;
      const turn = queue.tail
        .then(() => work(waited))
        .finally(() => {
          if (--queue.length === 0) queues.delete(student);
        });
      // The caller gets the error. Those behind it only need to know that it has ended.
      queue.tail = turn.catch(() => {});
      queues.set(student, queue);
      return turn;
    },

    async drain() {
      await Promise.all([...queues.values()].map(({ tail }) => tail));
    },
  };
}
