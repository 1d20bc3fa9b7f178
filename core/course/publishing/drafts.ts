/** The uploads and edits that wait to be published. They are kept in memory, so a restart forgets them. */
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import type { Readable } from 'node:stream';
import pLimit from 'p-limit';
import { InputError } from '../../common/index.js';
import { HOUR_MS } from '../../hints/index.js';
import type { Store } from '../../store/index.js';
import type { Content, Order, Published, Review, Stage } from './job.js';
import { runJob } from './run-job.js';
import {
  deleteFolders,
  deleteUnpacked,
  deleteUpload,
  findAllUploads,
  pathOf,
  saveUpload,
  type Upload,
} from './uploads.js';

/** From its last check. An upload may hold students' work, and an edit is typing that would be lost. */
export const DRAFT_HOURS = { upload: 2, edit: 24 };
/** Of one course. An upload may take a gigabyte of disk, and an edit some megabytes of memory. */
const MAX_DRAFTS = { upload: 4, edit: 20 };
/** Files that are arriving at once, whatever the course. */
const MAX_ARRIVING = 4;
/** Several times what the largest import takes. Past this a job is stuck, and others wait behind it. */
const MAX_JOB_MS = HOUR_MS;
/** How long a service that is stopping waits for a publishing to end. */
const STOP_WAIT_MS = 15_000;
const SWEEP_EVERY_MS = 60_000;

const OWN_FAULT = 'Rung failed, and it was not your mistake. The cause is in the log of `rung serve`.';

export type DraftState =
  | { phase: 'checking'; stage: Stage }
  | { phase: 'refused'; fault: string }
  /** `checkId` tells this check from a later one. `fault` is why publishing it failed. */
  | { phase: 'checked'; review: Review; checkId: string; fault?: string }
  | { phase: 'publishing'; stage: Stage }
  | { phase: 'published'; published: Published };

export interface ProblemDraft {
  id: string;
  store: Store;
  by: string;
  content: Content;
  state: DraftState;
  touchedAt: number;
}

export interface Drafts {
  /** Newest first, without those that have been published. */
  list(store: Store): ProblemDraft[];
  find(store: Store, id: string): ProblemDraft | undefined;
  /** Throws an `InputError` if the course has as many of that kind as it may. */
  requireRoom(store: Store, kind: Content['kind']): void;
  /** Whoever calls this must hand the file to `check`, or delete it. */
  receive(store: Store, name: string, content: Readable): Promise<Upload>;
  /** Starts a draft, or gives an earlier one new content, and checks it in the background. */
  check(store: Store, by: string, content: Content, earlier?: ProblemDraft): ProblemDraft;
  /** In the background, if `checkId` is that of its latest check. Throws an `InputError` that says why it cannot be. */
  publish(
    draft: ProblemDraft,
    checkId: string,
    asked: Pick<Order, 'by' | 'keepsClosed'>,
    onPublished: () => void,
  ): void;
  discard(draft: ProblemDraft): Promise<void>;
  close(): Promise<void>;
}

export const isBusy = ({ state }: ProblemDraft): boolean => state.phase === 'checking' || state.phase === 'publishing';

/** Why what was reviewed cannot be published as it stands, if it cannot. */
export function obstacleTo({ problems, questions }: Review): string | undefined {
  if (questions.length > 0) return 'Say whether each problem in doubt is the stored one, and check again.';
  const kept = problems.filter(({ isLeftOut }) => !isLeftOut);
  const failing = (kept.length > 0 ? kept : problems).filter(({ report }) =>
    report?.findings.some(({ severity }) => severity === 'error'),
  );
  if (failing.length === 0) return undefined;
  const remedy = problems.length > failing.length ? 'Mend it or leave it out' : 'Mend it';
  return `The checks found an error in ${failing.map(({ id }) => id).join(', ')}. ${remedy}, and check again.`;
}

function uploadsIn(content: Content): Upload[] {
  return content.kind === 'upload' ? [content.file, ...(content.reference ? [content.reference] : [])] : [];
}

/** The importer's messages name a file by its path, and the instructor knows it by its name. */
function withoutFolders<T>(value: T, content: Content): T {
  const prefixes = uploadsIn(content).map(({ folder }) => JSON.stringify(folder + sep).slice(1, -1));
  return JSON.parse(prefixes.reduce((json, prefix) => json.replaceAll(prefix, ''), JSON.stringify(value)));
}

/** First deletes the uploads that an earlier service left in the data folder, unless `isShared` with one that still runs. */
export async function openDrafts(
  data: string,
  now: () => number,
  onFault: (error: unknown) => void,
  isShared = false,
): Promise<Drafts> {
  await Promise.all([deleteFolders(isShared ? [] : findAllUploads(data)), deleteUnpacked()]);
  const drafts = new Map<string, ProblemDraft>();
  const jobs = new Map<ProblemDraft, { stop: AbortController; ended: Promise<void> }>();
  // One job uses every core, and students share them.
  const inTurn = pLimit(1);
  let arriving = 0;

  const deleteUploads = (uploads: Upload[]) => Promise.all(uploads.map(deleteUpload)).catch(onFault);

  /** `end` gets the result, or why there is none. It is not called for a job that was stopped. */
  function start<Result>(
    draft: ProblemDraft,
    order: Order | undefined,
    end: (result: Result | string) => unknown,
  ): void {
    const { store, content } = draft;
    const phase = order ? 'publishing' : 'checking';
    const stop = new AbortController();
    const onStage = (stage: Stage) => {
      if (!stop.signal.aborted) draft.state = { phase, stage };
    };
    async function work(): Promise<void> {
      const late = new InputError('It took over an hour, and was stopped. Try fewer problems at once.');
      const timer = setTimeout(() => stop.abort(late), MAX_JOB_MS);
      const place = { data: resolve(store.folder), course: store.course };
      const result = await runJob({ place, content, order }, onStage, stop.signal).catch((error) => {
        if (error instanceof InputError) return error.message;
        if (stop.signal.aborted) return undefined;
        onFault(error);
        return OWN_FAULT;
      });
      clearTimeout(timer);
      const isLatest = jobs.get(draft)?.stop === stop;
      if (isLatest) draft.touchedAt = now();
      if (isLatest && result !== undefined) await end(withoutFolders(result, content) as Result | string);
      if (jobs.get(draft)?.stop === stop) jobs.delete(draft);
    }
    jobs.get(draft)?.stop.abort();
    onStage({ name: 'Waiting for its turn', done: 0, total: 0 });
    jobs.set(draft, { stop, ended: inTurn(work).catch(onFault) });
  }

  async function discard(draft: ProblemDraft): Promise<void> {
    drafts.delete(draft.id);
    jobs.get(draft)?.stop.abort();
    await deleteUploads(uploadsIn(draft.content));
  }

  /** Drops those that have expired, and those whose files `rung forget` has deleted. */
  function sweep(): void {
    for (const draft of drafts.values()) {
      const { content, state, touchedAt } = draft;
      const isLost = state.phase !== 'published' && uploadsIn(content).some((file) => !existsSync(pathOf(file)));
      const isOld = now() - touchedAt >= DRAFT_HOURS[content.kind] * HOUR_MS;
      if (!isBusy(draft) && (isLost || isOld)) void discard(draft);
    }
  }
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS).unref();

  function draftsOf({ courseId }: Store): ProblemDraft[] {
    sweep();
    return [...drafts.values()].filter(({ store }) => store.courseId === courseId).reverse();
  }

  const list = (store: Store) => draftsOf(store).filter(({ state }) => state.phase !== 'published');

  function requireRoom(store: Store, kind: Content['kind']): void {
    if (list(store).filter(({ content }) => content.kind === kind).length < MAX_DRAFTS[kind]) return;
    throw new InputError(
      `${MAX_DRAFTS[kind]} ${kind}s are waiting. Publish or discard one, from the list of problems.`,
    );
  }

  return {
    list,
    requireRoom,
    find: (store, id) => draftsOf(store).find((draft) => draft.id === id),

    async receive(store, name, content) {
      if (arriving >= MAX_ARRIVING) throw new InputError('Other files are being uploaded. Try again in a moment.');
      arriving++;
      return saveUpload(store, name, content).finally(() => arriving--);
    },

    check(store, by, content, earlier) {
      if (earlier?.state.phase === 'publishing')
        throw new InputError('This draft is being published. Wait for that to end.');
      const kept = earlier && drafts.has(earlier.id) && earlier.state.phase !== 'published' ? earlier : undefined;
      if (!kept) requireRoom(store, content.kind);
      const replaced = kept ? uploadsIn(kept.content).filter((file) => !uploadsIn(content).includes(file)) : [];
      const draft = Object.assign(kept ?? ({ id: randomUUID(), store } as ProblemDraft), {
        by,
        content,
        touchedAt: now(),
      });
      drafts.set(draft.id, draft);
      start<Review>(draft, undefined, (review) => {
        draft.state =
          typeof review === 'string'
            ? { phase: 'refused', fault: review }
            : { phase: 'checked', review, checkId: randomUUID() };
      });
      void deleteUploads(replaced);
      return draft;
    },

    publish(draft, checkId, asked, onPublished) {
      const { state, content } = draft;
      // As after a double click.
      if (state.phase === 'publishing' || state.phase === 'published') return;
      if (state.phase !== 'checked' || state.checkId !== checkId) {
        throw new InputError('This draft has been changed since you loaded the page. Read its new findings first.');
      }
      const obstacle = obstacleTo(state.review);
      if (obstacle) throw new InputError(obstacle);
      start<Published>(draft, { ...asked, review: state.review, at: now() }, async (published) => {
        if (typeof published === 'string') {
          draft.state = { ...state, fault: published };
          return;
        }
        try {
          onPublished();
        } finally {
          await deleteUploads(uploadsIn(content));
          draft.state = { phase: 'published', published };
        }
      });
    },

    async discard(draft) {
      if (draft.state.phase === 'publishing')
        throw new InputError('This draft is being published. Wait for that to end.');
      await discard(draft);
    },

    async close() {
      clearInterval(sweeper);
      const running = [...jobs];
      for (const [{ state }, { stop }] of running) if (state.phase !== 'publishing') stop.abort();
      const timer = setTimeout(() => running.map(([, { stop }]) => stop.abort()), STOP_WAIT_MS);
      await Promise.all(running.map(([, { ended }]) => ended));
      clearTimeout(timer);
      await Promise.all([...drafts.values()].map(discard));
    },
  };
}
