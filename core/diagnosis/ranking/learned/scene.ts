/** A shortlist with its programs parsed, and with what the course's correct programs and networks say of them. */
import type { Transition } from '../../../problem/index.js';
import { type Program, parse, statementAt } from '../../../program/index.js';
import type { Models } from '../../proposers/models.js';
import type { RepairIndex } from '../../search/repair-index.js';
import { type Revision, revisionOf } from '../revision.js';
import { Usualness } from '../usualness.js';
import { type Bearing, bearingsOnFixes, bearingsOnPeers } from './bearings.js';
import { type Nearness, nearnessOf } from './nearness.js';
import type { Shortlist } from './shortlist.js';
import { type Surprise, surpriseAt } from './surprise.js';

/** The networks take about a millisecond for ten tokens of each program that they read. */
const MAX_READ_TOKENS = 1500;
/** Correct programs. Fewer are one or two authors' taste, and are given weights of their own. */
const MIN_PEERS = 4;

export interface Scene extends Shortlist {
  program: Program;
  /** For each contender: its change, and the numbers of the student's statements that it touches. */
  revisions: Revision[];
  touched: number[][];
  bearings: Record<'peers' | 'fixes', Bearing[]>;
  usualness: Usualness;
  /** Whether there are enough correct programs for usualness to mean much. */
  hasPeers: boolean;
  transitions: Transition[];
  surprise: Surprise | null;
  nearness: Nearness[] | null;
}

/** An insertion between two statements counts for both. */
export function statementsChanged({ before, swaps }: Revision): number[] {
  const tokens = swaps.flatMap(({ gone, at }) =>
    gone.length > 0 ? gone : before.tokens.slice(Math.max(0, at.before - 1), at.before + 1),
  );
  const changed = new Set(tokens.map((token) => statementAt(before, token)));
  return before.statements.flatMap((statement, number) => (changed.has(statement) ? number : []));
}

export async function sceneOf(
  shortlist: Shortlist,
  program: Program,
  index: RepairIndex,
  models: Pick<Models, 'ccm' | 'embedding'>,
): Promise<Scene> {
  const changed = shortlist.contenders.map(({ code }) => parse(program.language, code));
  const revisions = changed.map((after) => revisionOf(program, after));
  const isRead = program.tokens.length <= MAX_READ_TOKENS;
  return {
    ...shortlist,
    program,
    revisions,
    touched: revisions.map(statementsChanged),
    bearings: {
      peers: bearingsOnPeers(index.library, program, revisions),
      fixes: bearingsOnFixes(shortlist.contenders, revisions),
    },
    usualness: new Usualness(index.library, program),
    hasPeers: index.library.programs.length >= MIN_PEERS,
    transitions: index.transitions,
    surprise: isRead ? await models.ccm((model) => surpriseAt(model, program, changed)) : null,
    nearness: isRead ? await models.embedding((model) => nearnessOf(model, program, shortlist.mask, changed)) : null,
  };
}
