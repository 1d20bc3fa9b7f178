/** A tutor with no chat platform in front of it. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import type { Answer, Asker, Request } from '../hints/exchange.js';
import type { Desk } from '../tutor/staff/desk.js';
import { openTutor, type Tutor, type TutorOptions } from '../tutor/tutor.js';
import { AMPLE_SECONDS, type Files } from './course.js';
import { copyImported } from './imported.js';

export function deskAt({ store, defaults, now }: Tutor): Desk {
  return { store: store(), by: 'ta', role: 'instructor', defaults, now, confirmed: true };
}

export async function answerOf(tutor: Tutor, asker: Asker, request: Request): Promise<Answer> {
  let answer: Answer | undefined;
  const deliver = (delivered: Answer) => {
    answer = delivered;
  };
  await tutor.queue.ask(tutor.store(), asker, request, { deliver });
  return answer as Answer;
}

/** For the tests of one file. A fault of Rung's own fails the test that meets it. */
export function withTutor(course: Files, options: Partial<TutorOptions> = {}): () => Tutor {
  const data = mkdtempSync(join(tmpdir(), 'rung-test-'));
  let tutor: Tutor;
  beforeAll(async () => {
    await copyImported(data, course);
    const onFault = (error: unknown) => void Promise.reject(error);
    tutor = openTutor({ data, budgetSeconds: AMPLE_SECONDS, onFault, ...options });
  });
  afterAll(async () => {
    await tutor.close();
    rmSync(data, { recursive: true });
  });
  return () => tutor;
}
