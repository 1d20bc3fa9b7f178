import { availableParallelism } from 'node:os';
import type { Language } from '../sandboxes/sandbox.js';
import type { Asker, Delivery, Form } from './conversation/exchange.js';
import { receive, receiveClick, receiveMore } from './conversation/receive.js';
import { createTurns } from './conversation/turns.js';
import { notice, type Outcome, type Services, type Visit } from './conversation/visit.js';
import * as wording from './conversation/wording.js';
import { findProblem, nearestIds } from './course/ids.js';
import { searchListings } from './course/listing.js';
import type { Reply } from './hints/reply.js';
import { type Analyst, createAnalyst } from './jobs/analyst.js';
import { asksForMore, readForm, readMessage } from './paste/message.js';
import { DEFAULT_SEARCH, type EmbeddingMethod, type SearchOptions, searchWith } from './repair/repair.js';
import { CAP_SETTINGS } from './rules/cap.js';
import { DEFAULTS, type Defaults } from './rules/defaults.js';
import { setLevel } from './staff/rules.js';
import { selectListings, selectProblem } from './store/problems.js';
import { type Installation, openStore, type Store, transaction } from './store/store.js';
import { enrolStudent } from './store/students.js';

export { CAP_SETTINGS };
export type CapSetting = (typeof CAP_SETTINGS)[number];
export type Scope = { channel?: string; problem?: string };
export type { Answer, Asker, Delivery, Form } from './conversation/exchange.js';
export { InputError } from './input-error.js';
export { MAX_CODE_BYTES } from './paste/file.js';

export interface TutorOptions {
  /** The folder that holds the database. */
  data: string;
  course?: string | undefined;
  /** How long a student who has not edited their code waits between the upper rungs. */
  waitSeconds?: number;
  /** The share of the reference's tokens that one student may be shown as code. */
  revealShare?: number;
  /** Wall time for one search. */
  budgetSeconds?: number;
  /** Switches the `embedding` proposer on, with this method. */
  embedding?: EmbeddingMethod;
  /** Called with each fault of Rung's own, after which the student is told that it was not their mistake. */
  onFault?: (error: unknown) => void;
  /** Called with what an operator should mend, and no student is held up by. */
  warn?: (message: string) => void;
  /** For a command that ends after one request: nothing is started ahead of the next. */
  oneRequest?: boolean;
  /** The time in milliseconds, as `Date.now` gives it. */
  now?: () => number;
}

export interface ProblemSummary {
  id: string;
  title: string;
  language: Language;
}

/** All that a way in may ask of Rung. Bad input and faults are answered through `deliver`, and do not reject. */
export interface Tutor {
  installation: Installation;
  analyst: Analyst;
  defaults: Defaults;
  search: SearchOptions;
  /** A chat message: a problem id and code, either alone, or `more`. */
  ask(asker: Asker, message: string, delivery: Delivery): Promise<void>;
  /** A filled-in form. */
  submit(asker: Asker, form: Form, delivery: Delivery): Promise<void>;
  /** The next rung of a conversation, given as `Answer.more`. Anyone but its owner is refused. */
  more(asker: Asker, conversation: number, delivery: Delivery): Promise<void>;
  /** Sets or removes a cap, and says what now holds. The caller checks that `by` is staff. Throws `InputError`. */
  setCap(setting: CapSetting, scope: Scope, by: string): Reply;
  /** The problems whose id, alias or title holds `typed`, best first; all of them by default. */
  problems(typed?: string): ProblemSummary[];
  /** A problem's title and statement, or the nearest ids if there is no such problem. */
  statement(problem: string): Reply;
  /** Waits for the requests in hand, then stops the workers and closes the database. */
  close(): Promise<void>;
}

/** Searches at once. Each may take a gigabyte, which a host with many cores need not have for every one. */
const MAX_THREADS = 4;

/** `move` is what a request for more amounts to. */
type Handler = (visit: Visit, move: 'more' | 'again') => Promise<Outcome>;

function openServices(options: TutorOptions): Services {
  const store = openStore(options.data, options.course);
  const threads = options.oneRequest ? 1 : Math.min(availableParallelism(), MAX_THREADS);
  return {
    store,
    analyst: createAnalyst({ threads, keepSpare: !options.oneRequest, warn: options.warn ?? console.warn }),
    rules: {
      waitSeconds: options.waitSeconds ?? DEFAULTS.waitSeconds,
      revealShare: options.revealShare ?? DEFAULTS.revealShare,
      hourlyLimit: DEFAULTS.hourlyLimit,
    },
    search: {
      ...searchWith(options.embedding),
      budgetSeconds: options.budgetSeconds ?? DEFAULT_SEARCH.budgetSeconds,
    },
    now: options.now ?? Date.now,
    onFault: options.onFault ?? console.error,
  };
}

function statement(store: Store, typed: string): Reply {
  const listings = selectListings(store);
  const listing = findProblem(listings, typed);
  if (listing) return wording.statement(selectProblem(store, listing.problemId).problem);
  return listings.length > 0 ? wording.unknownProblem(typed, nearestIds(listings, typed), false) : wording.NO_COURSE;
}

export function openTutor(options: TutorOptions): Tutor {
  const services = openServices(options);
  const { store, analyst, onFault } = services;
  const turns = createTurns();

  async function consider({ student, channel }: Asker, { onMask }: Delivery, handle: Handler, waited: boolean) {
    try {
      const visit = { ...services, studentId: enrolStudent(store, student), channel, onMask };
      // Someone who asks for more before the last answer has arrived has not read it, so they get no further.
      return await handle(visit, waited ? 'again' : 'more');
    } catch (error) {
      onFault(error);
      return notice(wording.FAULT);
    }
  }

  async function serve(asker: Asker, delivery: Delivery, handle: Handler): Promise<void> {
    const turn = turns.take(asker.student, async (waited) => {
      const { answer, spend } = await consider(asker, delivery, handle, waited);
      await delivery.deliver(answer);
      if (spend) transaction(store, spend);
    });
    await (turn ?? delivery.deliver(notice(wording.BUSY).answer));
  }

  return {
    installation: store,
    analyst,
    defaults: services.rules,
    search: services.search,
    ask: (asker, message, delivery) =>
      serve(asker, delivery, (visit, move) =>
        asksForMore(message) ? receiveMore(visit, move) : receive(visit, (problems) => readMessage(message, problems)),
      ),
    submit: (asker, form, delivery) =>
      serve(asker, delivery, (visit) => receive(visit, (problems) => readForm(form, problems))),
    more: (asker, conversation, delivery) =>
      serve(asker, delivery, (visit, move) => receiveClick(visit, conversation, move)),
    setCap: (setting, scope, by) =>
      setLevel({ store, by, role: 'ta', defaults: services.rules, now: services.now }, setting, scope),
    problems: (typed = '') =>
      searchListings(selectListings(store), typed).map(({ id, title, language }) => ({ id, title, language })),
    statement: (typed) => statement(store, typed),
    async close() {
      await turns.drain();
      await analyst.close();
      store.db.close();
    },
  };
}
