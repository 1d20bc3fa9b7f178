/** Runs each student's requests one at a time, in order. So nobody has two jobs, and the workers serve all in turn. */
export interface Turns {
  /** `work` is told whether it had to wait. */
  take(studentId: number, work: (waited: boolean) => Promise<void>): Promise<void>;
  /** The requests in hand: one student's, or everyone's. */
  count(studentId?: number): number;
  /** Resolves when the requests now in hand have ended. */
  drain(): Promise<void>;
}

export function createTurns(): Turns {
  const queues = new Map<number, { length: number; tail: Promise<void> }>();
  let total = 0;
  return {
    take(studentId, work) {
      const queue = queues.get(studentId) ?? { length: 0, tail: Promise.resolve() };
      const waited = queue.length++ > 0;
      total++;
      const turn = queue.tail
        .then(() => work(waited))
        .finally(() => {
          total--;
          if (--queue.length === 0) queues.delete(studentId);
        });
      // The caller gets the error. Those behind it only need to know that it has ended.
      queue.tail = turn.catch(() => {});
      queues.set(studentId, queue);
      return turn;
    },

    count: (studentId) => (studentId === undefined ? total : (queues.get(studentId)?.length ?? 0)),

    async drain() {
      await Promise.all([...queues.values()].map(({ tail }) => tail));
    },
  };
}
