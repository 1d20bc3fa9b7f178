/** One try at answering a request: work the answer out, and deliver it. */

import { loggedText, type Reply } from '../../common/index.js';
import type { Answer, Delivery, Request } from '../../hints/index.js';
import {
  finishRequest,
  type Store,
  type StoredRequest,
  selectOptionalRequest,
  transaction,
  updateStarts,
} from '../../store/index.js';
import { untilStored } from '../conversation/full-disk.js';
import { logQuestion, logRefusal } from '../conversation/logging.js';
import { respond } from '../conversation/respond.js';
import { notice, type PendingAnswer, type Services, type StaffChannel, type Visit } from '../conversation/visit.js';
import { CalledOff, type Turn } from '../conversation/waiting.js';
import { button, FAULT } from '../conversation/wording.js';
import { knowsOfSharing, noticeDue } from '../privacy/notice.js';
import { UnreachableError } from './courier.js';
import { MAX_STARTS } from './limits.js';
import { deferredMessages } from './outbox.js';

export interface Attempt {
  store: Store;
  row: StoredRequest;
  request: Request;
  delivery: Delivery;
  turn: Turn;
  staffChannel: StaffChannel | undefined;
  /** Answers in place of the conversation, with a button to try again. */
  refusal: Reply | undefined;
  /** Whether a student who has not had the notice about their data gets it. */
  notifies: boolean;
}

export interface Delivered {
  answer: Answer;
  result: 'answered' | 'refused' | 'fault';
  /** When the student first saw their test results, if that was ahead of the answer. */
  previewedAt: number | undefined;
  /** Logs the reply and closes the request, in one transaction. */
  commit(): void;
}

/** Shows previews one after another. One that is outdated before its turn comes is dropped. */
function openPreviews({ now, onFault }: Services, { preview: show }: Delivery) {
  let sending = Promise.resolve();
  let latest: unknown;
  let firstAt: number | undefined;

  const preview: Visit['preview'] = (write, onShown) => {
    latest = write;
    sending = sending
      .then(async () => {
        const reply = show && latest === write ? write() : null;
        if (!reply) return;
        await show?.(reply);
        firstAt ??= now();
        onShown?.(reply);
      })
      // The answer repeats the test results, so a failure here costs the student only time.
      .catch((error) => (error instanceof UnreachableError ? undefined : onFault(error)));
  };
  return { preview, settle: () => sending.then(() => firstAt) };
}

/** A try that failed may have handed the program in, and the next must not do so again. */
function asStored(visit: Visit): Visit {
  return { ...visit, request: selectOptionalRequest(visit.store, visit.request.id) ?? visit.request };
}

async function work(
  visit: Visit,
  { row, request, refusal }: Attempt,
): Promise<PendingAnswer & Pick<Delivered, 'result'>> {
  const apology = (reply: Reply) => notice(reply, { buttons: [button('retry', row.id)] });
  if (refusal) return { ...apology(refusal), result: 'refused' };
  try {
    if (row.starts >= MAX_STARTS) throw new Error(`Request ${row.id} was begun ${row.starts} times, and never ended.`);
    await untilStored(visit, () => updateStarts(visit.store, row.id));
    return { ...(await untilStored(visit, () => respond(asStored(visit), request))), result: 'answered' };
  } catch (error) {
    if (error instanceof CalledOff) throw error;
    visit.onFault(error);
    return { ...apology(FAULT), result: 'fault' };
  }
}

/** A student's code or question goes to a hosted model only once a notice has told them so. */
function servicesFor(services: Services, { store, row }: Attempt): Services {
  if (knowsOfSharing(store, row.studentId, services.sharing)) return services;
  const proposers = services.search.proposers.filter((name) => name !== 'llm');
  return { ...services, explainer: undefined, answerer: undefined, search: { ...services.search, proposers } };
}

/** Rejects only if the delivery does or the service stops first, and then nothing has been spent. */
export async function answerRequest(services: Services, attempt: Attempt): Promise<Delivered> {
  const { store, row, delivery, turn, staffChannel } = attempt;
  const { studentId, channel } = row;
  const { preview, settle } = openPreviews(services, delivery);
  const place = { store, request: row, studentId, channel, turn, staffChannel };
  const visit = { ...servicesFor(services, attempt), ...place, preview, settle, download: delivery.download };
  const { answer: bare, spend, question, unlogged, result } = await work(visit, attempt).finally(settle);
  const previewedAt = await settle();

  const due = attempt.notifies ? noticeDue(store, studentId, services.sharing) : undefined;
  const answer = { ...bare, reply: [...bare.reply, ...(due?.reply ?? [])] };
  // Only an answer that has a turn, or two could take one message. With a file, what is cut to fit would be lost.
  const enclosed = attempt.refusal || bare.file ? undefined : deferredMessages(visit);
  await delivery.deliver({ ...answer, reply: [...(enclosed?.reply ?? []), ...answer.reply] });

  const commit = () =>
    transaction(store, () => {
      const shown = loggedText(answer.reply);
      spend?.(shown);
      if (answer.level === null && !unlogged) logRefusal(visit, attempt.request, answer, shown);
      if (question) logQuestion(visit, question, answer, shown);
      due?.record(services.now());
      enclosed?.record();
      finishRequest(
        store,
        row.id,
        answer.buttons.some(({ action }) => action === 'retry') ? 'undelivered' : 'answered',
      );
    });
  return { answer, result, previewedAt, commit };
}
