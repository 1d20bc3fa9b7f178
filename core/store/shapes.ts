/** Readers of the columns that hold JSON. */
import { z } from 'zod';
import { LANGUAGES } from '../../sandboxes/sandbox.js';
import { anyList, LEVELS, type Reply, storedJson } from '../common/index.js';
import { type Ladder, OUTCOMES, type Request, type Values } from '../hints/index.js';
import type { Listing, Problem, SubmittedFiles, Test } from '../problem/index.js';

const words = z.array(z.string());
const reply = z.array(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('text'), parts: z.array(z.union([z.string(), z.object({ code: z.string() })])) }),
    z.object({ kind: z.literal('code'), language: z.string(), text: z.string() }),
  ]),
);
const names = z.object({ id: z.string(), aliases: words, title: z.string(), language: z.enum(LANGUAGES) });
const problem = names.extend({ statement: z.string(), forbid: words, tests: anyList<Test>() });
const rungs = z.array(z.object({ level: z.enum(LEVELS), reply }));
const request = z.object({ kind: z.enum(['message', 'form', 'command', 'button', 'reply']) });
const setting = z.union([z.string(), z.number(), z.literal(true), z.object({ from: z.number(), until: z.number() })]);

export const parseNotes = storedJson<Reply>('draft', reply);
export const parseBlocks = storedJson<{ files: SubmittedFiles; notes: Reply } | null>(
  'draft',
  z.object({ notes: reply }).nullable(),
);
export const parseListing = storedJson<Listing>('listing', names.extend({ functions: words }));
export const parseProblem = storedJson<Problem>('problem', problem);
export const parseLadder = storedJson<Ladder>('rehearsal', z.object({ outcome: z.enum(OUTCOMES), rungs }));
export const parseRequest = storedJson<Request | null>('request', request.nullable());
export const parseAddress = storedJson<z.core.util.JSONType>('address', z.json());
export const parseSetting = storedJson<Values[keyof Values] | null>('setting', setting.nullable());
export const parseTestKeys = storedJson<string[] | null>('suite', words.nullable());
export const parseJournal = storedJson<string[]>('list of unfinished copies', words);
