/**
 * A synthetic class for the example course, so that the web pages have something to show. Who asks, when, and how they
 * rate a hint is made up. Each program goes through the real tutor, so every mask and hint is one that was run.
 */
import { readFileSync } from 'node:fs';
import { hashOf, type Random, seededRandom } from '../common/index.js';
import { EXAMPLE_COURSE, exampleProblems, readCourse, wrongPrograms } from '../course/index.js';
import type { Answer, Asker } from '../hints/index.js';
import { type Attempt, passesAll } from '../problem/index.js';
import {
  deleteThread,
  enrolStudent,
  replaceHistory,
  type Store,
  type StoredProblem,
  selectChanges,
  selectClosedIds,
  selectHistory,
  selectNamedProblems,
  selectPendingIds,
  selectProblem,
  transaction,
  upsertProblem,
} from '../store/index.js';
import { setLevel } from './staff/rules.js';
import { openTutor, type Tutor } from './tutor.js';

const MINUTE_MS = 60_000;
/** The class ends now, and fits in the overview's default period. */
const TERM_MS = 13 * 24 * 60 * MINUTE_MS;
/** The quickest first, so that the pages fill soon. */
const LANGUAGE_ORDER = ['python', 'c', 'java', 'cpp'];
const HELPFUL_SHARE = 0.7;
const CAPPED_CHANNEL = 'exam-prep';
const CHANNELS = ['help', 'help', 'lab', 'dm', CAPPED_CHANNEL];

interface Stage {
  tutor: Tutor;
  store: Store;
  random: Random;
  clock: { now: number };
  stopped: AbortSignal;
}

/** What one student sends to one problem. */
interface Part {
  student: string;
  programs: string[];
  /** Whether it is also the problem's imported history. */
  past: boolean;
}

export interface ExampleClass {
  /** In problems. Nothing once it has ended. */
  progress(): { done: number; total: number } | undefined;
  /** Waits for the request in hand. */
  stop(): Promise<void>;
}

/** The history's students, and one more who works through the programs to try, the worst first, and gets stuck. */
function partsFor(problem: string, index: number): Part[] {
  const { history } = readCourse(EXAMPLE_COURSE, { problems: [problem], history: true });
  const past = [...new Set(history.map(({ student }) => student as string))].map((student) => ({
    student,
    programs: history.filter((row) => row.student === student).map(({ code }) => code),
    past: true,
  }));
  const wrong = wrongPrograms().filter((program) => program.problem === problem);
  const programs = wrong.toReversed().map(({ path }) => readFileSync(path, 'utf8'));
  return [...past, { student: `synthetic-${11 + index}`, programs: [...programs, ...programs.slice(-1)], past: false }];
}

async function rate({ tutor, store, random }: Stage, asker: Asker, { buttons }: Answer): Promise<void> {
  const action = random.chance(HELPFUL_SHARE) ? 'helpful' : 'unhelpful';
  const button = buttons.find((each) => each.action === action);
  if (button) await tutor.queue.ask(store, asker, { kind: 'button', action, id: button.id }, { deliver() {} });
}

/** Hands a program in, climbs some of the ladder, rates the last hint, and returns the mask. */
async function ask(stage: Stage, asker: Asker, problem: string, code: string): Promise<Answer['mask']> {
  const { tutor, random, clock, stopped } = stage;
  const answers: Answer[] = [];
  const delivery = { deliver: (answer: Answer) => void answers.push(answer) };
  stopped.throwIfAborted();
  await tutor.submit(asker, { problem, code }, delivery);
  const graded = answers.find(({ level }) => level !== null);
  if (!graded) throw new Error(`The example class got no hint on ${problem}.`);
  for (let rungs = random.integer(0, 3); rungs > 0 && !passesAll(graded.mask); rungs--) {
    clock.now += random.integer(1, 4) * MINUTE_MS;
    await tutor.ask(asker, 'more', delivery);
  }
  await rate(stage, asker, answers.at(-1) ?? graded);
  return graded.mask;
}

/** Whether the instructor has published to it, or closed it, since it was read. */
function isTakenOver(store: Store, { problemId, contentHash }: StoredProblem): boolean {
  const isChanged = selectProblem(store, problemId).contentHash !== contentHash;
  return isChanged || selectPendingIds(store).includes(problemId) || selectClosedIds(store).has(problemId);
}

async function playProblem(stage: Stage, stored: StoredProblem, index: number, from: number, length: number) {
  const { store, random, clock } = stage;
  const { problem, problemId } = stored;
  const history: Attempt[] = [];
  for (const { student, programs, past } of partsFor(problem.id, index)) {
    // What an earlier run began, and was stopped in.
    deleteThread(store, { studentId: enrolStudent(store, student), problemId });
    const asker = { student, channel: random.pick(CHANNELS) };
    clock.now = from + random.integer(0, 0.7 * length);
    for (const [order, code] of programs.entries()) {
      if (isTakenOver(store, stored)) return;
      const mask = await ask(stage, asker, problem.id, code);
      if (past) history.push({ code, mask, student, order });
      clock.now += random.integer(5, 120) * MINUTE_MS;
    }
  }
  // Only now, so that nobody was hinted from their own later attempt.
  transaction(store, () => {
    if (isTakenOver(store, stored)) return;
    replaceHistory(store, problemId, history);
    upsertProblem(store, { ...stored, contentHash: hashOf(problem, history) });
  });
}

/** Plays, in the background, each problem of the example course in `data` that has no history yet. */
export function playExampleClass(data: string, onFault: (error: unknown) => void): ExampleClass {
  const began = Date.now() - TERM_MS;
  const clock = { now: began };
  const tutor = openTutor({ data, waitSeconds: 0, oneRequest: true, now: () => clock.now, onFault, warn() {} });
  const store = tutor.store();
  const stopping = new AbortController();
  const examples = exampleProblems().map(({ id }) => id);
  const problems = selectNamedProblems(store, [])
    .filter(({ problem }) => examples.includes(problem.id))
    .sort((a, b) => LANGUAGE_ORDER.indexOf(a.problem.language) - LANGUAGE_ORDER.indexOf(b.problem.language));
  const isPlayed = ({ problemId }: StoredProblem) => selectHistory(store, problemId).length > 0;
  let progress = problems.every(isPlayed) ? undefined : { done: 0, total: problems.length };

  async function play(): Promise<void> {
    const desk = { store, by: 'synthetic-ta', role: 'ta' as const, defaults: tutor.defaults, now: () => began };
    if (selectChanges(store, 1).length === 0) setLevel(desk, 'location', { channel: CAPPED_CHANNEL });
    const length = TERM_MS / problems.length;
    for (const [index, stored] of problems.entries()) {
      if (isPlayed(stored)) continue;
      progress = { done: index, total: problems.length };
      const stage = { tutor, store, clock, random: seededRandom(index), stopped: stopping.signal };
      await playProblem(stage, stored, index, began + index * length, length);
    }
  }

  const playing = play()
    .catch((error) => stopping.signal.aborted || onFault(error))
    .finally(() => {
      progress = undefined;
      return tutor.close();
    });
  return {
    progress: () => progress,
    async stop() {
      stopping.abort();
      await playing;
    },
  };
}
