/** The durable queue. A request is stored before it is acknowledged, and stays until its answer has been delivered. */
import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { DEFAULT_QUEUE_LIMIT, type Level, type Reply } from '../../common/index.js';
import type { Asker, Delivery, Message, Request } from '../../hints/index.js';
import {
  finishRequest,
  type Installation,
  insertRequestMessage,
  isStorageFault,
  type Store,
  type StoredRequest,
  selectCourse,
  selectOptionalRequest,
  selectWaiting,
  updateAddress,
  updateStarts,
} from '../../store/index.js';
import { STORAGE_RETRY_MS } from '../conversation/full-disk.js';
import type { Services } from '../conversation/visit.js';
import { CalledOff, type Turn } from '../conversation/waiting.js';
import { BUSY, QUEUE_FULL, RESTARTING } from '../conversation/wording.js';
import { admit } from './admit.js';
import { type Attempt, answerRequest, type Delivered } from './answer.js';
import { openBackground } from './background.js';
import { type Arrival, type Courier, UnreachableError } from './courier.js';
import { MAX_PER_STUDENT, POLL_MS, RETRY_SECONDS } from './limits.js';
import { sendNext } from './outbox.js';
import { announce, staffChannelOf, updatePosts } from './staff-channels.js';
import { createTurns, noTurn } from './turns.js';

/** How a request ended, for the operator's logs and metrics. It holds nothing that a student wrote. */
export interface RequestReport {
  id: number;
  course: string;
  platform: string;
  kind: Request['kind'];
  result: Delivered['result'] | 'undelivered';
  level: Level | null;
  /** From acceptance: to the test results, if there were any, and to the end. */
  maskSeconds: number | null;
  seconds: number;
}

export interface QueueOptions {
  limit?: number | undefined;
  onReport?: ((report: RequestReport) => void) | undefined;
}

export interface Queue {
  /** Takes up the requests that this bot had accepted and not answered when the service last stopped. */
  connect<Address>(courier: Courier<Address>): void;
  /**
   * Stores a request. The bot then acknowledges the event and calls the function that is returned. Null for an event
   * that has been seen, and for an edit that changed nothing.
   */
  accept<Address>(courier: Courier<Address>, arrival: Arrival<Address>): (() => void) | null;
  /** For a caller that waits for the answer itself. Rejects if `delivery` does. */
  ask(store: Store, asker: Asker, request: Request, delivery: Delivery): Promise<void>;
  /**
   * Posts in the course's staff channel on each platform. Returns how many took it, and reports any that did not.
   * For some minutes Discord takes a second post with the same key for the first.
   */
  announce(store: Store, message: Message, key: string): Promise<number>;
  /** Repeats work with this pause between its runs, until the queue is drained. A fault is reported. */
  every(ms: number, work: () => Promise<void>): void;
  size(): number;
  /** Answers the requests in hand. Those that wait for a core, or are accepted from now on, are left for the next start. */
  drain(): Promise<void>;
}

export function openQueue(installation: Installation, services: Services, options: QueueOptions): Queue {
  const { limit = DEFAULT_QUEUE_LIMIT, onReport } = options;
  const { now, onFault } = services;
  const turns = createTurns();
  const couriers: Courier[] = [];
  const background = openBackground(installation, onFault);
  const { stopping, pause, track, every } = background;

  function refusalOf(studentId: number, request: Request): Reply | undefined {
    if (turns.count(studentId) >= MAX_PER_STUDENT) return BUSY;
    // A click needs no worker, and it is how those who have been served go on.
    return turns.count() >= limit && (request.kind === 'message' || request.kind === 'form') ? QUEUE_FULL : undefined;
  }

  function deliveryOf(courier: Courier, { id, key, revision, address, starts }: StoredRequest): Delivery {
    const save = () => updateAddress(installation, id, address);
    const posted = (message: string) => insertRequestMessage(installation, id, message);
    return courier.deliveryOf({ id, key, revision, address, resumed: starts > 0, save, posted });
  }

  /** A delivered hint must be recorded even if the disk is full just now. Until it is, the student gets no other. */
  async function commitPatiently(commit: () => void): Promise<void> {
    try {
      commit();
    } catch (error) {
      if (!isStorageFault(error) || !(await pause(STORAGE_RETRY_MS))) throw error;
      await commitPatiently(commit);
    }
  }

  /** Nothing if the student could not be reached. The request then stays for the next start, or for its button. */
  async function deliver(courier: Courier, first: StoredRequest, attempt: Omit<Attempt, 'row' | 'delivery'>) {
    for (const seconds of [...RETRY_SECONDS, null]) {
      const stored = selectOptionalRequest(installation, first.id);
      // The student has been erased.
      if (!stored) return undefined;
      const row = { ...stored, address: first.address };
      try {
        return await answerRequest(services, { ...attempt, row, delivery: deliveryOf(courier, row) });
      } catch (error) {
        if (error instanceof UnreachableError) break;
        if (error instanceof CalledOff) return undefined;
        onFault(error);
        if (seconds !== null && !(await pause(seconds * 1000))) return undefined;
      }
    }
    finishRequest(installation, first.id, 'undelivered');
    return undefined;
  }

  async function serve(courier: Courier, row: StoredRequest, taken: Turn, refusal?: Reply) {
    const store = selectCourse(installation, row.courseId);
    const request = row.content as Request;
    const staffChannel = staffChannelOf(store, [...new Set([courier, ...couriers])], services);
    const turn = { ...taken, stopping };
    const delivered = await deliver(courier, row, { store, request, turn, refusal, staffChannel, notifies: true });
    const endedAt = now();
    if (delivered) await commitPatiently(delivered.commit);
    const maskAt = delivered?.previewedAt ?? (delivered?.answer.level && request.kind !== 'button' ? endedAt : null);
    onReport?.({
      id: row.id,
      course: store.course,
      platform: courier.platform,
      kind: request.kind,
      result: delivered?.result ?? 'undelivered',
      level: delivered?.answer.level ?? null,
      maskSeconds: maskAt === null ? null : (maskAt - row.acceptedAt) / 1000,
      seconds: (endedAt - row.acceptedAt) / 1000,
    });
  }

  function start(courier: Courier, row: StoredRequest, refusal?: Reply): void {
    if (refusal) track(serve(courier, row, noTurn(), refusal));
    else turns.take(row.studentId, (turn) => serve(courier, row, turn)).catch(onFault);
  }

  /** It counts as begun, so that after the restart this message is looked for and no second one is sent. */
  async function putOff(courier: Courier, row: StoredRequest): Promise<void> {
    updateStarts(installation, row.id);
    await deliveryOf(courier, row).preview?.(RESTARTING);
  }

  return {
    connect(courier) {
      if (couriers.length === 0) every(POLL_MS, () => sendNext(installation, couriers, services));
      couriers.push(courier);
      every(POLL_MS, () => updatePosts(installation, courier, services));
      // One in each round of the event loop, or hundreds would keep new events from being acknowledged.
      let paced = Promise.resolve();
      for (const row of selectWaiting(installation, courier.source)) {
        const due = paced.then(() => setImmediate());
        paced = due;
        turns.take(row.studentId, (turn) => due.then(() => serve(courier, row, turn))).catch(onFault);
      }
    },

    accept(courier, arrival) {
      const row = admit({ source: courier.source, content: arrival.request, acceptedAt: now() }, arrival);
      if (!row) return null;
      return () => {
        if (stopping.aborted) track(putOff(courier, row));
        else start(courier, row, refusalOf(row.studentId, arrival.request));
      };
    },

    async ask(store, asker, request, delivery) {
      const arrival = { store, asker, request, address: null, key: randomUUID() };
      const row = admit({ source: 'terminal', content: null, acceptedAt: now() }, arrival) as StoredRequest;
      // Whoever is at a terminal holds the data folder, and needs a notice only if their code is to leave the machine.
      const notifies = services.sharing.hostedModel !== null;
      const staffChannel = staffChannelOf(store, [], services);
      const attempt = { store, row, request, delivery, staffChannel, refusal: undefined, notifies };
      await turns.take(row.studentId, async (turn) => (await answerRequest(services, { ...attempt, turn })).commit());
    },

    announce: (store, message, key) => announce(store, couriers, { message, key }, services),

    every,

    size: () => turns.count(),

    async drain() {
      await Promise.all([background.stop(), turns.drain()]);
    },
  };
}
