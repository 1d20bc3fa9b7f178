import { DEFAULT_SEARCH, DEFAULTS, type Defaults, type EmbeddingMethod, searchWith } from '../common/index.js';
import { allCauses } from '../diagnosis/index.js';
import { type Asker, type Delivery, openAnswerer, openExplainer, type Upload } from '../hints/index.js';
import { createAnalyst, defaultThreads } from '../jobs/index.js';
import { readLlmPolicy } from '../llm/index.js';
import { type Installation, openInstallation, requireCourse, type Store } from '../store/index.js';
import type { Services } from './conversation/visit.js';
import type { RawFile } from './files/project.js';
import { openQueue, type Queue, type RequestReport } from './queue/queue.js';

export interface TutorOptions extends Partial<Defaults> {
  /** The folder that holds the database. */
  data: string;
  /** The course of `ask` and `submit`. The bots say with each request which course it is for. */
  course?: string | undefined;
  /** The work of one search, in seconds of an ordinary core. */
  budgetSeconds?: number;
  /** Switches the `embedding` proposer on, with this method. */
  embedding?: EmbeddingMethod;
  /** Where workers on other machines are found. */
  redisUrl?: string | undefined;
  /** Requests in hand, past which new code is politely refused. */
  queueLimit?: number;
  /** Called with each fault of Rung's own, after which the student is told that it was not their mistake. */
  onFault?: (error: unknown) => void;
  /** Called as each of the bots' requests ends. */
  onReport?: (report: RequestReport) => void;
  /** Called with what an operator should mend, and no student is held up by. */
  warn?: (message: string) => void;
  /** For a command that ends after one request: nothing is started ahead of the next. */
  oneRequest?: boolean;
  /** The time in milliseconds, as `Date.now` gives it. */
  now?: () => number;
}

/** With both `code` and `files`, the files are read. `problem` may be empty. */
export interface Form {
  problem: string;
  code?: string | undefined;
  files?: readonly RawFile[] | undefined;
  question?: string | undefined;
}

/**
 * An open data folder, with the queue and workers that answer its students. Staff's commands need only a `Desk`. Bad
 * input and faults are answered through the delivery, and do not reject.
 */
export interface Tutor extends Services {
  installation: Installation;
  queue: Queue;
  /** The course that the options name. Throws `InputError`. */
  store(): Store;
  /** A chat message: a problem id and code, either alone, a question, or a command such as `more`. */
  ask(asker: Asker, message: string, delivery: Delivery): Promise<void>;
  submit(asker: Asker, form: Form, delivery: Delivery): Promise<void>;
  /** Waits for the requests in hand, then stops the workers and closes the database. */
  close(): Promise<void>;
}

function openServices(options: TutorOptions): Services {
  const { oneRequest, warn = console.warn } = options;
  const threads = oneRequest ? 1 : defaultThreads();
  const llm = readLlmPolicy();
  return {
    analyst: createAnalyst({ threads, keepSpare: !oneRequest, warn, redisUrl: options.redisUrl }),
    defaults: {
      waitSeconds: options.waitSeconds ?? DEFAULTS.waitSeconds,
      revealShare: options.revealShare ?? DEFAULTS.revealShare,
      hourlyLimit: options.hourlyLimit ?? DEFAULTS.hourlyLimit,
    },
    search: {
      ...searchWith(options.embedding, llm),
      budgetSeconds: options.budgetSeconds ?? DEFAULT_SEARCH.budgetSeconds,
    },
    explainer: openExplainer(warn),
    answerer: openAnswerer(warn),
    sharing: { hostedModel: llm.hostedModel },
    now: options.now ?? Date.now,
    onFault: options.onFault ?? console.error,
  };
}

export function openTutor(options: TutorOptions): Tutor {
  // A fault in a teacher's entry must stop the start, and not a student's request.
  allCauses();
  const installation = openInstallation(options.data);
  const services = openServices(options);
  const queue = openQueue(installation, services, { limit: options.queueLimit, onReport: options.onReport });
  const store = () => requireCourse(installation, options.course);

  return {
    ...services,
    installation,
    queue,
    store,
    ask: (asker, text, delivery) => queue.ask(store(), asker, { kind: 'message', text }, delivery),
    submit(asker, { files = [], ...form }, delivery) {
      const [first, ...rest] = files.map(({ name }, at) => ({ name, url: String(at), size: 0 }));
      const upload = first && { ...first, rest };
      const download = async ({ url }: Upload) => (files[Number(url)] as RawFile).bytes;
      return queue.ask(store(), asker, { kind: 'form', ...form, upload }, { ...delivery, download });
    },
    async close() {
      await queue.drain();
      await services.analyst.close();
      installation.db.close();
    },
  };
}
