/** What the service and its workers say to each other through Redis. */
import { createRequire } from 'node:module';
import { z } from 'zod';
import { ModelFile } from '../../../models/files.js';
import { Provenance } from '../../../models/list.js';
import { LANGUAGES } from '../../../sandboxes/sandbox.js';
import { MODELS, type SearchOptions } from '../../common/index.js';
import { INDEX_VERSION } from '../../diagnosis/index.js';
import type { SubmittedFiles } from '../../problem/index.js';
import type { Graded } from '../machine.js';

/** Raised whenever the shape or meaning of a job, a problem, a grade or a diagnosis changes. */
const WIRE_VERSION = 7;
const { version } = createRequire(import.meta.url)('#root/package.json') as { version: string };
export const VERSION = `${version} (jobs ${WIRE_VERSION}, indexes ${INDEX_VERSION})`;

export const BEAT_MS = 1000;
/** Each is deleted as it is read. This is for one whose reader has died. */
export const MESSAGE_SECONDS = 30;

/** Channels are shared by all of a server's databases, and keys are not. */
export const beatChannel = (database = 0) => `rung:beats:${database}`;
/** A BullMQ job is only an id, since BullMQ's keys never expire. What it stands for is under these, which do. */
export const orderKey = (job: string) => `rung:order:${job}`;
export const answerKey = (job: string) => `rung:answer:${job}`;
export const QUEUE_PREFIX = 'rung:queue';

/** The part of a beat that every version can read. */
export const Greeting = z.object({ id: z.uuid(), name: z.string().max(300), version: z.string().max(100) });

/** What a worker publishes each second, and as it finishes a job. */
export const Beat = Greeting.extend({
  threads: z.int().positive(),
  languages: z.array(z.enum(LANGUAGES)),
  /** The hosted language model to which it would send students' code. */
  hostedModel: z.string().nullable(),
  draining: z.boolean(),
  held: z.array(z.string()),
  answered: z.string().optional(),
});
export type Beat = z.infer<typeof Beat>;

const ContentName = z.string().regex(/^[0-9a-f]{32,64}$/);

/** The trained networks that a search may use, and the files that they need. */
export const ModelSet = z.array(
  z.object({ kind: z.enum(MODELS), networks: z.array(Provenance.loose()), files: z.array(ModelFile) }),
);
export type ModelSet = z.infer<typeof ModelSet>;

// Both ends are of one version, so what only passes through here is taken as it comes.
export const Order = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('grade'), problem: ContentName, files: z.custom<SubmittedFiles>() }),
  z.object({
    kind: z.literal('search'),
    problem: ContentName,
    index: ContentName,
    models: ModelSet,
    files: z.custom<SubmittedFiles>(),
    options: z.custom<SearchOptions>(),
    graded: z.custom<Graded>().optional(),
  }),
]);
export type Order = z.infer<typeof Order>;

export const Answer = z.union([
  z.object({ fault: z.string() }),
  z.object({
    value: z.looseObject({ grade: z.looseObject({}), seconds: z.number() }),
    modelFaults: z.array(z.string()),
  }),
]);

/** Undefined for text that is not of this shape. */
export function readMessage<T>(schema: z.ZodType<T>, text: string | null): T | undefined {
  try {
    return schema.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}
