import type { Turn, Waiting } from '../conversation/waiting.js';

/** Runs each student's requests one at a time, in order, except that one may step aside while it waits for a core. */
export interface Turns {
  take(studentId: number, work: (turn: Turn) => Promise<void>): Promise<void>;
  /** The requests in hand: one student's, or everyone's. */
  count(studentId?: number): number;
  /** Resolves when the requests now in hand have ended. */
  drain(): Promise<void>;
}

interface Line {
  /** Requests in hand, and those of them that hold the turn or wait for it. */
  inHand: number;
  inLine: number;
  tail: Promise<void>;
  waiting: Map<number, Waiting>;
}

/** Resolves when those ahead have left, to the way to leave. Leaving twice is harmless. */
function join(line: Line): Promise<() => void> {
  const ahead = line.tail;
  line.inLine++;
  return new Promise((enter) => {
    line.tail = new Promise<void>((leave) => void ahead.then(() => enter(leave))).then(() => void line.inLine--);
  });
}

export function createTurns(): Turns {
  const lines = new Map<number, Line>();
  const inHand = new Set<Promise<void>>();

  async function run(studentId: number, work: (turn: Turn) => Promise<void>): Promise<void> {
    const line = lines.get(studentId) ?? { inHand: 0, inLine: 0, tail: Promise.resolve(), waiting: new Map() };
    lines.set(studentId, line);
    line.inHand++;
    const waited = line.inLine > 0;
    let leave = await join(line);
    async function stepBack(): Promise<void> {
      leave = await join(line);
    }
    try {
      await work({ waited, waiting: line.waiting, stepAside: () => leave(), stepBack });
    } finally {
      leave();
      if (--line.inHand === 0) lines.delete(studentId);
    }
  }

  return {
    take(studentId, work) {
      const running = run(studentId, work).finally(() => inHand.delete(running));
      inHand.add(running);
      return running;
    },

    count: (studentId) => (studentId === undefined ? inHand.size : (lines.get(studentId)?.inHand ?? 0)),

    async drain() {
      await Promise.allSettled(inHand);
    },
  };
}

/** For a refusal, which is sent beside the student's other requests and never waits. */
export const noTurn = (): Turn => ({ waited: false, waiting: new Map(), stepAside() {}, async stepBack() {} });
